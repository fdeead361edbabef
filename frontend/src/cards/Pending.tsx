import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { openCalls, type SessionView } from '../session/fold';
import { HandleScope } from '../session/handles';
import { Text } from '../session/Text';
import { Notice } from '../ui/Notice';
import { fullSentence } from '../ui/text';
import { Card } from './Card';
import { Question } from './Question';

/** Whether Pending has anything to show. */
export function waitsForPerson(view: SessionView): boolean {
  return view.pending.length > 0 || openCalls(view).some((call) => call.waiting !== undefined);
}

/** What waits for the person: the oldest card or question, or else the page itself. Only a `live` one can be answered. */
export function Pending({ view, live }: { view: SessionView; live?: boolean }) {
  const [asked] = view.pending;
  const { waiting, warning } = openCalls(view).find((call) => call.waiting !== undefined) ?? {};
  const onAnswer = live && asked ? (answer: string) => attempt(go.Answer(view.id, asked.id, answer)) : undefined;
  const names = openCalls(view).find(({ started }) => started.call === asked?.call)?.names;
  const key = `${view.id} ${asked?.seq}`;
  return (
    <HandleScope session={view.id}>
      {asked?.type === 'approval.asked' && <Card key={key} card={asked} names={names} onAnswer={onAnswer} />}
      {asked?.type === 'question.asked' && <Question key={key} question={asked} onAnswer={onAnswer} />}
      {!asked && waiting !== undefined && (
        <div className="card panel stack">
          <h2>Finish in the site’s window</h2>
          <p className="muted">
            <Text>{fullSentence(waiting)}</Text> Only you can press its buttons.
          </p>
          {warning && (
            <Notice tone="warn">
              <Text>{warning}</Text>
            </Notice>
          )}
        </div>
      )}
    </HandleScope>
  );
}
