import { Pause, Play, StepForward } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { create } from 'zustand';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { JournalEvent } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';
import { waitsForPerson } from '../cards/Pending';
import { readInput } from '../inspect/formValue';
import { useLive } from '../session/live';
import { useNavigation } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Notice';
import { plain } from '../ui/text';
import { VerdictBadge } from './Differences';
import { StepDetail } from './StepDetail';
import { sitesOf, tally, verdictsIn } from './verdicts';

/** A long recording lists this many steps on each side of the one that is shown. */
const around = 150;

async function handToModel() {
  useNavigation.setState({ typed: await go.HandToModel(), view: 'task' });
}

/** The inputs that the person has changed, by the run's session and the step. They outlast a visit to another view. */
const useEdits = create<Record<string, string | undefined>>(() => ({}));

/** The run that repeats a recording: its controls, each step's verdict, and one step side by side. */
export function Comparison({ id, events }: { id: string; events: JournalEvent[] }) {
  const { replay, busy, model } = useLive((live) => live.state);
  const now = useLive((live) => live.events);
  const asks = useLive((live) => waitsForPerson(live.view));
  const plan = useQuery(() => go.Plan(id), [id]);
  const steps = plan.data?.steps ?? [];
  const taken = replay?.taken ?? 0;
  const verdicts = useMemo(() => verdictsIn(now), [now]);
  const session = useLive((live) => live.view.id);
  const edits = useEdits();
  const editKey = (number: number) => `${session} ${number}`;
  const [chosen, setChosen] = useState<number>();
  const firstFailed = [...verdicts.values()].find(({ verdict }) => verdict === 'different' || verdict === 'blocked');
  const done = taken === steps.length;
  const shown = chosen ?? (busy ? taken + 1 : (done && firstFailed?.step) || taken || 1);
  const step = steps[Math.min(shown, steps.length) - 1];
  const run = (first: number, last: number) => {
    const edited = edits[editKey(first)];
    // A step whose input is mistyped is shown with its problem, and nothing is sent.
    const mistyped = edited !== undefined && readInput(edited).problem;
    setChosen(mistyped ? first : undefined);
    if (!mistyped) attempt(go.ReplayTo(first, last, edited ?? ''));
  };
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The button that started the run has gone, and so does each card when it is answered.
    if (!asks && document.activeElement === document.body) bar.current?.querySelector('button')?.focus();
  }, [asks]);

  return (
    <>
      <div className="replay-bar row" ref={bar}>
        <Button
          className="play"
          icon={busy ? Pause : Play}
          aria-disabled={done && !busy}
          onClick={() => (busy ? go.PauseReplay() : done || run(taken + 1, steps.length))}
        >
          {busy ? 'Pause' : 'Go on'}
        </Button>
        <Button
          icon={StepForward}
          aria-disabled={done || busy}
          onClick={() => done || busy || run(taken + 1, taken + 1)}
        >
          Step
        </Button>
        <p className="grow small figures" role="status">
          {plan.data && [`${verdicts.size} of ${steps.length} steps`, tally(verdicts)].filter(Boolean).join(': ')}
        </p>
        {model && (
          <Button disabled={busy} onClick={() => attempt(handToModel())}>
            Let the model continue
          </Button>
        )}
        <Button onClick={() => attempt(go.EndReplay())}>End the run</Button>
      </div>
      <Failure error={plan.error} />
      <div className="comparison">
        <div className="comparison-steps">
          <p className="muted small">Run again on {sitesOf(replay?.sites)}, no model</p>
          <ol aria-label="Steps">
            {steps.slice(Math.max(0, shown - around), shown + around).map(({ number, tool, skip, obstacle }) => {
              const compared = verdicts.get(number);
              const running = busy && number === taken + 1;
              return (
                <li key={number}>
                  <button type="button" aria-current={number === step?.number} onClick={() => setChosen(number)}>
                    <span className="muted figures">{number}</span> <code className="grow">{plain(tool)}</code>
                    {running && <Badge tone={asks ? 'warn' : 'plain'}>{asks ? 'asks again' : 'running'}</Badge>}
                    {!running && compared && <VerdictBadge compared={compared} />}
                    {!running && !compared && (skip || obstacle) && <Badge>{skip ? 'to skip' : 'cannot run'}</Badge>}
                  </button>
                </li>
              );
            })}
          </ol>
        </div>
        {step && (
          <StepDetail
            key={step.number}
            step={step}
            until={steps[step.number]?.seq}
            compared={verdicts.get(step.number)}
            recorded={events}
            onUntil={!busy && step.number > taken + 1 ? () => run(taken + 1, step.number) : undefined}
            edited={edits[editKey(step.number)]}
            onEdit={(input) => useEdits.setState({ [editKey(step.number)]: input })}
            onRun={
              !busy && !step.skip && (step.number === taken || step.number === taken + 1)
                ? () => run(step.number, step.number)
                : undefined
            }
          />
        )}
      </div>
    </>
  );
}
