import { Check, Circle, LoaderCircle, type LucideIcon, Minus, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { MarkTool } from '../memory/MarkTool';
import type { Tone } from '../ui/Badge';
import { Disclosure } from '../ui/Disclosure';
import { JsonText } from '../ui/JsonText';
import { fullSentence, host, plain, sentence } from '../ui/text';
import type { Call } from './fold';
import { handlesIn, KeptBack } from './KeptBack';
import { Receipt } from './Receipt';
import { Text } from './Text';
import { type Status, statusOf, subjectOf, titleOf } from './wording';

const marks: Record<Tone, LucideIcon> = { good: Check, secret: Check, plain: Minus, warn: TriangleAlert, bad: X };

/** The one line of a step: a mark, what happened, and how it stands. */
export function StepLine({ status, open, children }: { status: Status; open?: boolean; children: ReactNode }) {
  const waits = status.tone === 'warn';
  const Mark = open ? (waits ? Circle : LoaderCircle) : marks[status.tone];
  return (
    <span className="step-line" data-tone={status.tone}>
      <Mark aria-hidden className={open ? (waits ? 'dot' : 'spin') : undefined} />
      <span className="step-what">{children}</span>
      <span className="step-status">{status.text}</span>
    </span>
  );
}

/** A call in plain words. Its JSON shows only when the person opens it. */
export function Step({ call }: { call: Call }) {
  const { started, ended, order } = call;
  const subject = subjectOf(call);
  const handles = handlesIn(ended?.result);
  const line = (
    <StepLine status={statusOf(call)} open={!ended}>
      <bdi>{titleOf(started)}</bdi>
      {subject && (
        <>
          {' · '}
          <Text inControl>{subject}</Text>
        </>
      )}
    </StepLine>
  );
  const shared = call.decisions.some((d) => d.answered?.answer === 'share');
  // The person's own no needs no explaining; a refusal by budget or rule does, and so does a card that went away.
  const last = call.decisions.at(-1)?.answered;
  const unexplained = last?.by === 'withdrawn' || (ended?.outcome === 'denied' && last?.answer !== 'deny');
  return (
    <>
      <Disclosure className="step" summary={line}>
        <div className="stack small">
          <p className="muted">
            <code>{plain(started.tool)}</code>
            {started.origin && ` on ${host(started.origin)}`}
          </p>
          {started.input !== undefined && <JsonText value={started.input} />}
          {ended?.error && <Text>{sentence(ended.error)}</Text>}
          {ended?.result !== undefined && <JsonText value={ended.result} />}
          {started.toolId && started.origin && ended?.result !== undefined && !ended.sealed && (
            <div className="row">
              <MarkTool origin={started.origin} tool={started.tool} title={started.title} />
            </div>
          )}
        </div>
      </Disclosure>
      {unexplained && ended?.error && (
        <p className="step-note muted small">
          <Text>{fullSentence(ended.error)}</Text>
        </p>
      )}
      {ended && (order || ended.receipt) ? (
        <Receipt ended={ended} order={order} />
      ) : (
        // A result that is sealed only because its input held a handle has no news in it.
        handles.length > 0 &&
        handlesIn(started.input).length === 0 &&
        ended?.sealed &&
        !shared && <KeptBack handles={handles} />
      )}
    </>
  );
}
