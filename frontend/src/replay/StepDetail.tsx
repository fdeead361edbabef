import { useId, useState } from 'react';
import type { JournalEvent, ReplayStep, StepCompared } from '../bridge/types';
import { useLive } from '../session/live';
import { HandlesOf, Text } from '../session/Secret';
import { Button } from '../ui/Button';
import { Disclosure } from '../ui/Disclosure';
import { Form } from '../ui/Form';
import { JsonText } from '../ui/JsonText';
import { plain, sentence } from '../ui/text';
import { Differences } from './Differences';
import { Picture } from './Picture';

interface Props {
  step: ReplayStep;
  /** The event with which the recording's next step begins. */
  until?: number;
  compared?: StepCompared;
  recorded: readonly JournalEvent[];
  /** Runs the steps up to this one. */
  onUntil?: () => void;
  /** Runs this step, with another input unless that is empty. */
  onInput?: (input: string) => void;
}

function endOf(events: readonly JournalEvent[], call: string | undefined) {
  const ended = events.findLast((event) => event.type === 'call.ended' && event.call === call);
  return ended?.type === 'call.ended' ? ended : undefined;
}

/** One step as it was recorded, beside how it went now. */
export function StepDetail({ step, until = Infinity, compared, recorded, onUntil, onInput }: Props) {
  const now = useLive((live) => live.events);
  const session = useLive((live) => live.view.id);
  const then = recorded.findLast(({ type, seq }) => type === 'picture.taken' && seq > step.seq && seq < until);
  const taken = now.findLast((event) => event.type === 'picture.taken' && event.call && event.call === compared?.call);
  const results = { Recorded: endOf(recorded, step.call), Now: endOf(now, compared?.call) };
  const why = step.skip ?? step.obstacle;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
    <section className="moment stack" aria-label={`Step ${step.number}`} tabIndex={0}>
      <HandlesOf value={session}>
        <h3>
          Step {step.number}: <code>{plain(step.tool)}</code>
        </h3>
        {(then || taken) && (
          <div className="sides">
            <Picture taken={then} caption="The page, as recorded" missing="No picture was kept." />
            <Picture taken={taken} caption="The page, now" missing={compared ? 'No picture.' : 'Not run yet.'} />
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
        {onInput ? (
          <Input step={step} again={Boolean(compared)} onInput={onInput} />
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
      </HandlesOf>
    </section>
  );
}

function Input({ step, again, onInput }: { step: ReplayStep; again: boolean; onInput: (input: string) => void }) {
  const id = useId();
  const recorded = JSON.stringify(step.input ?? {}, null, 2);
  const [text, setText] = useState(recorded);
  return (
    <Form className="stack" onSend={() => onInput(text === recorded ? '' : text)}>
      <div className="field">
        <label htmlFor={id}>Input</label>
        <textarea
          id={id}
          className="input step-input"
          spellCheck={false}
          rows={Math.min(10, text.split('\n').length)}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </div>
      <div className="row">
        <Button type="submit">{again ? 'Repeat this step' : 'Run this step'}</Button>
      </div>
    </Form>
  );
}
