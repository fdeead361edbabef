import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { JournalEvent } from '../bridge/types';
import { Pending } from '../cards/Pending';
import { SessionLint } from '../inspect/SessionLint';
import { Conversation } from '../session/Conversation';
import { useLive } from '../session/live';
import { Scroller } from '../ui/Scroller';
import { Comparison } from './Comparison';
import { MomentDetail } from './MomentDetail';
import { momentsOf, viewsOf } from './moments';
import { RunAgain } from './RunAgain';
import { Timeline } from './Timeline';
import { tally, verdictsIn } from './verdicts';
import './replay.css';

interface Props {
  id: string;
  /** The session's last events. */
  events: JournalEvent[];
  /** Fetches more of them, or with `all` every one. */
  onEarlier: (all?: boolean) => void;
}

/** A stored session: whole, at one moment of its timeline, or beside the run that repeats it. */
export function Recording({ id, events, onEarlier }: Props) {
  const repeated = useLive(({ state }) => state.replay?.recording === id && !state.replay.withModel);
  const partial = (events[0]?.seq ?? 1) > 1;
  const [seq, setSeq] = useState<number>();
  const stepping = seq !== undefined;
  // The tools on offer and the pictures may be anywhere before the part that is shown.
  // biome-ignore lint/correctness/useExhaustiveDependencies: asked once, when they are needed
  useEffect(() => void (partial && (stepping || repeated) && onEarlier(true)), [partial, stepping, repeated]);

  const moments = useMemo(() => momentsOf(events), [events]);
  const verdicts = useMemo(() => verdictsIn(events), [events]);
  const viewAt = useMemo(() => viewsOf(events), [events]);
  const at = stepping ? moments.findLastIndex(({ event }) => event.seq <= seq) + 1 : moments.length;
  const moment = stepping ? moments[at - 1] : undefined;
  const view = useMemo(() => viewAt(moment?.end ?? events.length), [viewAt, moment, events]);
  const move = useCallback((to: number) => setSeq(moments[to - 1]?.event.seq), [moments]);
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (moment && page.current) page.current.scrollTop = page.current.scrollHeight;
  }, [moment]);

  if (repeated) return <Comparison id={id} events={events} />;
  return (
    <>
      {moments.length > 0 && (
        <Timeline at={at} last={moments.length} onMove={move}>
          <SessionLint id={id} label="Lint" />
          <RunAgain id={id} />
        </Timeline>
      )}
      {verdicts.size > 0 && (
        <p className="replay-bar small figures">
          Against its recording{partial && ', in the steps shown'}: {tally(verdicts)}
        </p>
      )}
      <div className="stepped">
        <Scroller className="page" ref={page}>
          <Conversation view={view} onEarlier={partial ? () => onEarlier() : undefined} />
          {moment && <Pending view={view} />}
        </Scroller>
        {moment && <MomentDetail moment={moment} view={view} events={events} />}
      </div>
    </>
  );
}
