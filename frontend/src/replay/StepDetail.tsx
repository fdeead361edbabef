import { useId } from 'react';
import type { JournalEvent, ReplayStep, StepCompared } from '../bridge/types';
import { readInput } from '../inspect/formValue';
import { HandleScope } from '../session/handles';
import { useLive } from '../session/live';
import { Text } from '../session/Text';
import { Button } from '../ui/Button';
import { Disclosure } from '../ui/Disclosure';
import { Form } from '../ui/Form';
import { JsonText } from '../ui/JsonText';
import { Scroller } from '../ui/Scroller';
import { plain, sentence } from '../ui/text';
import { Differences } from './Differences';
import { pictureAfter, pictureIn } from './moments';
import { Picture } from './Picture';

interface Props {
  step: ReplayStep;
  /** The event with which the recording's next step begins. */
  until?: number;
  compared?: StepCompared;
  recorded: readonly JournalEvent[];
  /** Runs the steps up to this one. */
  onUntil?: () => void;
  /** Runs this step. It is given only when that can be done. */
  onRun?: () => void;
  /** The input as the person has changed it, if they have. */
  edited?: string;
  onEdit: (input: string | undefined) => void;
}

function endOf(events: readonly JournalEvent[], call: string | undefined) {
  const ended = events.findLast((event) => event.type === 'call.ended' && event.call === call);
  return ended?.type === 'call.ended' ? ended : undefined;
}

/** One step as it was recorded, beside how it went now. */
export function StepDetail({ step, until = Infinity, compared, recorded, onUntil, onRun, edited, onEdit }: Props) {
  const now = useLive((live) => live.events);
  const session = useLive((live) => live.view.id);
  const stepEnd = recorded.findLastIndex(({ seq }) => seq < until) + 1;
  const then = pictureAfter(recorded, step.call) ?? pictureIn(recorded, stepEnd);
  const verdictAt = now.findLastIndex((event) => event.type === 'step.compared' && event.step === step.number);
  const taken = compared && (pictureAfter(now, compared.call) ?? pictureIn(now, verdictAt + 2));
  const results = { Recorded: endOf(recorded, step.call), Now: endOf(now, compared?.call) };
  const why = step.skip ?? step.obstacle;
  return (
    <Scroller className="moment stack" label={`Step ${step.number}`}>
      <HandleScope session={session}>
        <h3>
          Step {step.number}: <code>{plain(step.tool)}</code>
        </h3>
        {(then || taken) && (
          <div className="sides">
            <Picture pictured={then} caption="The page, as recorded" missing="No picture was kept." />
            <Picture pictured={taken} caption="The page, now" missing={compared ? 'No picture.' : 'Not run yet.'} />
          </div>
        )}
        {compared ? <Differences compared={compared} /> : why && <Text>{sentence(why)}</Text>}
        {step.origin && (
          <Disclosure summary="Whole results">
            <div className="sides small">
              {Object.entries(results).map(([side, ended]) => (
                <div key={side} className="stack">
                  <p className="muted">
                    {side}: {ended?.outcome ?? 'not run'}
                  </p>
                  {ended && <JsonText value={ended.result ?? ended.error} />}
                </div>
              ))}
            </div>
          </Disclosure>
        )}
        {onRun || edited !== undefined ? (
          <Input step={step} again={Boolean(compared)} edited={edited} onEdit={onEdit} onRun={onRun} />
        ) : (
          <div className="field">
            <p className="muted small">Recorded input</p>
            <JsonText value={step.input} />
          </div>
        )}
        {onUntil && (
          <div className="row">
            <Button onClick={onUntil}>Run up to this step</Button>
          </div>
        )}
      </HandleScope>
    </Scroller>
  );
}

type InputProps = Pick<Props, 'step' | 'edited' | 'onEdit' | 'onRun'> & { again: boolean };

function Input({ step, again, edited, onEdit, onRun }: InputProps) {
  const id = useId();
  const recorded = JSON.stringify(step.input ?? {}, null, 2);
  const text = edited ?? recorded;
  const problem = edited === undefined ? undefined : readInput(edited).problem;
  return (
    <Form className="stack" onSend={() => onRun?.()}>
      <div className="field">
        <label htmlFor={id}>Input</label>
        <textarea
          id={id}
          className="input step-input"
          aria-invalid={Boolean(problem)}
          spellCheck={false}
          rows={Math.min(10, text.split('\n').length)}
          value={text}
          onChange={({ target }) => onEdit(target.value === recorded ? undefined : target.value)}
        />
        {problem && <p className="muted small">{problem}</p>}
      </div>
      <div className="row">
        <Button type="submit" aria-disabled={!onRun}>
          {again ? 'Repeat this step' : 'Run this step'}
        </Button>
        {edited !== undefined && <Button onClick={() => onEdit(undefined)}>Use the recorded input</Button>}
      </div>
    </Form>
  );
}
