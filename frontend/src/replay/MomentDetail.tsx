import type { JournalEvent } from '../bridge/types';
import { classTones } from '../inspect/ToolList';
import { countTools } from '../session/derived';
import type { Call, SessionView } from '../session/fold';
import { HandleScope } from '../session/handles';
import { Text } from '../session/Text';
import { decisionOf } from '../session/wording';
import { Badge } from '../ui/Badge';
import { Disclosure } from '../ui/Disclosure';
import { timeOfDay } from '../ui/format';
import { JsonText } from '../ui/JsonText';
import { Scroller } from '../ui/Scroller';
import { clip, plain, sentence } from '../ui/text';
import { Differences, VerdictBadge } from './Differences';
import { callOf, type Moment, pictureAfter, pictureIn } from './moments';
import { Picture } from './Picture';
import { verdictsIn } from './verdicts';

const mostTools = 200;

interface Props {
  moment: Moment;
  view: SessionView;
  events: readonly JournalEvent[];
}

/** What stood behind the conversation at one moment: the page, its tools, the call and the decision on it. */
export function MomentDetail({ moment, view, events }: Props) {
  const call = callOf(moment, view);
  const compared = [...verdictsIn(events.slice(events.indexOf(moment.event), moment.end)).values()];
  return (
    <Scroller className="moment stack" label="At this step">
      <HandleScope session={view.id} labels={view.handleLabels}>
        <p className="muted small">
          {timeOfDay(moment.event.time)} · <Text>{clip(view.page?.url ?? 'No page is open', 120)}</Text>
        </p>
        <Picture
          pictured={(call?.ended && pictureAfter(events, call.started.call)) ?? pictureIn(events, moment.end)}
          caption="The page"
        />
        {call && <CallFacts call={call} />}
        {compared.map((step) => (
          <div key={step.step} className="stack">
            <h3 className="row">
              Step {step.step} against its recording <VerdictBadge compared={step} />
            </h3>
            <Differences compared={step} />
          </div>
        ))}
        <h3>{countTools(view.tools)} on offer</h3>
        <ul className="row tight">
          {view.tools.slice(0, mostTools).map((tool) => (
            <li key={tool.id} title={plain(clip(tool.description, 300))}>
              <Badge tone={tool.sensitive ? 'secret' : classTones[tool.class]}>
                {plain(clip(tool.name, 60))}
                <span className="unseen">: {tool.sensitive ? 'sensitive' : tool.class}</span>
              </Badge>
            </li>
          ))}
          {view.tools.length > mostTools && <li className="muted small">and {view.tools.length - mostTools} more</li>}
        </ul>
      </HandleScope>
    </Scroller>
  );
}

function CallFacts({ call: { started, decisions, ended } }: { call: Call }) {
  return (
    <div className="stack small">
      <h3 className="row">
        <code>{plain(started.tool)}</code>
        {started.class && <Badge tone={classTones[started.class]}>{started.class}</Badge>}
        {ended && <Badge tone={ended.outcome === 'ok' ? 'good' : 'bad'}>{ended.outcome}</Badge>}
      </h3>
      {decisions.map(({ asked, answered }) => (
        <p key={asked.id}>
          Card, {asked.kind}: {answered ? decisionOf(answered) : 'waits for an answer'}.
        </p>
      ))}
      {started.input !== undefined && <JsonText value={started.input} />}
      {ended?.error && <Text>{sentence(ended.error)}</Text>}
      {ended?.result !== undefined && (
        <Disclosure summary="Result">
          <JsonText value={ended.result} />
        </Disclosure>
      )}
    </div>
  );
}
