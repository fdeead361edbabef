import type { Difference, Json, StepCompared } from '../bridge/types';
import { Text } from '../session/Text';
import { Badge, type Tone } from '../ui/Badge';
import { count } from '../ui/format';
import { plain, sentence } from '../ui/text';

function counted({ differences = [] }: StepCompared): Difference[] {
  return differences.filter(({ ignored }) => !ignored);
}

/** A step's verdict in a word or two. */
export function VerdictBadge({ compared }: { compared: StepCompared }) {
  const n = counted(compared).length;
  const words: Record<StepCompared['verdict'], [string, Tone]> = {
    same: compared.note ? [compared.note, 'plain'] : ['same', 'good'],
    different: [n > 0 ? count(n, 'difference') : 'different', 'bad'],
    skipped: ['skipped', 'plain'],
    blocked: ['could not run', 'warn'],
  };
  const [text, tone] = words[compared.verdict];
  return <Badge tone={tone}>{plain(text)}</Badge>;
}

/** Lets a long path wrap between its steps. */
function breakable(path: string) {
  const parts = plain(path).split(/(?=\.)/);
  // biome-ignore lint/suspicious/noArrayIndexKey: parts of one text never move
  return parts.flatMap((part, i) => [<wbr key={i} />, part]);
}

function Side({ value, tone }: { value: Json | undefined; tone: Tone }) {
  return (
    <td data-tone={value === undefined ? 'plain' : tone}>
      {value === undefined ? 'absent' : <Text>{JSON.stringify(value)}</Text>}
    </td>
  );
}

/** Each place where a step differs from its recording, side by side. Those that do not count come last. */
export function Differences({ compared }: { compared: StepCompared }) {
  const { note, verdict, differences = [] } = compared;
  return (
    <>
      {note && verdict !== 'same' && (
        <p>
          <Text>{sentence(note)}</Text>
        </p>
      )}
      {verdict === 'same' && <p className="muted">The same as recorded.</p>}
      {differences.length > 0 && (
        <table className="differences">
          <thead>
            <tr>
              <th scope="col">Path</th>
              <th scope="col">Recorded</th>
              <th scope="col">Now</th>
            </tr>
          </thead>
          <tbody>
            {[...counted(compared), ...differences.filter(({ ignored }) => ignored)].map((difference) => (
              <tr key={`${difference.path} ${JSON.stringify(difference.now)}`}>
                <th scope="row">
                  {breakable(difference.path)}
                  {difference.ignored && <p className="muted">{plain(difference.ignored)}: does not count</p>}
                </th>
                {difference.recorded === undefined && difference.now === undefined ? (
                  <td colSpan={2} data-tone="plain">
                    private
                  </td>
                ) : (
                  <>
                    <Side value={difference.recorded} tone={difference.ignored ? 'plain' : 'bad'} />
                    <Side value={difference.now} tone={difference.ignored ? 'plain' : 'good'} />
                  </>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
