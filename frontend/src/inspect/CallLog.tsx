import { Eraser, Radio } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { count } from '../ui/format';
import { clip, plain } from '../ui/text';
import { callers, everything, filtered, statusOf, tones } from './filter';
import type { CallRow, Row } from './log';
import { choose, useInspect } from './store';
import { VirtualList } from './VirtualList';
import { clock, summaryOf, timeOf } from './wording';

/** Every call by anyone, between the pages and tools that came and went. */
export function CallLog() {
  const { log, version, filter, chosen } = useInspect();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the log changes in place, and `version` says when
  const { rows, totals } = useMemo(() => {
    const rows = filtered(log.rows, filter);
    return { rows, totals: totalsOf(rows) };
  }, [log, version, filter]);
  const at = chosen?.kind === 'row' ? rows.lastIndexOf(chosen.row) : -1;
  const now = useNow(log.busy);
  const bind = (key: 'text' | 'status' | 'caller') => ({
    className: 'input',
    value: filter[key],
    onChange: (event: { target: { value: string } }) =>
      useInspect.setState({ filter: { ...filter, [key]: event.target.value } }),
  });
  return (
    <section className="inspect-log" aria-label="Log">
      <div className="inspect-bar">
        <input id="search" type="search" aria-label="Filter calls" placeholder="Filter calls" {...bind('text')} />
        <select aria-label="Outcome" {...bind('status')}>
          <option value="">Any outcome</option>
          {Object.keys(tones).map((status) => (
            <option key={status}>{status}</option>
          ))}
        </select>
        <select aria-label="Caller" {...bind('caller')}>
          <option value="">Any caller</option>
          {Object.entries(callers).map(([caller, label]) => (
            <option key={caller} value={caller}>
              {label}
            </option>
          ))}
        </select>
        <Button
          look="quiet"
          icon={Eraser}
          label="Hide the rows so far"
          onClick={() => useInspect.setState({ filter: { ...filter, after: log.seq } })}
        />
      </div>
      {rows.length > 0 ? (
        <VirtualList label="Calls" items={rows} chosen={at} onChoose={(row) => choose({ kind: 'row', row })} follows>
          {(row, inView) => <Line row={row} inView={inView} now={now} />}
        </VirtualList>
      ) : (
        <Empty icon={Radio} title={log.rows.length > 0 ? 'No rows to show' : 'No calls yet'}>
          {log.rows.length > 0 ? (
            <Button onClick={() => useInspect.setState({ filter: everything })}>Show all rows</Button>
          ) : (
            'Open a page. Each call of its tools shows here, whoever makes it.'
          )}
        </Empty>
      )}
      <p className="inspect-sum muted small figures">
        <span>
          {count(totals.calls, 'call')}
          {totals.failed > 0 && `, ${totals.failed.toLocaleString()} failed`}
          {log.dropped > 0 && `, after ${count(log.dropped, 'older row')}`}
        </span>
        <span className="legend">
          <i data-phase="person" /> waiting for you <i data-phase="running" /> running
        </span>
      </p>
    </section>
  );
}

function totalsOf(rows: readonly Row[]) {
  const totals = { calls: 0, failed: 0 };
  for (const row of rows) {
    if (row.kind !== 'call') continue;
    totals.calls++;
    if (tones[statusOf(row)] === 'bad') totals.failed++;
  }
  return totals;
}

/** The time, which draws the log again now and then while a call is open. */
function useNow(ticking: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => tick((n) => n + 1), 250);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

function Line({ row, inView, now }: { row: Row; inView: readonly Row[]; now: number }) {
  const time = <span className="muted figures clock">{clock(row.at)}</span>;
  if (row.kind !== 'call') {
    return (
      <>
        {time}
        <span className="cut muted">{plain(clip(summaryOf(row), 200))}</span>
      </>
    );
  }
  const status = statusOf(row);
  return (
    <>
      {time}
      <code className="cut">{plain(row.started.tool)}</code>
      <span className="muted caller">{callers[row.started.caller]}</span>
      <span className="status">
        <Badge tone={tones[status]}>{status}</Badge>
      </span>
      <Waterfall row={row} inView={inView} now={now} />
      <span className="figures took">{timeOf(row, now)}</span>
    </>
  );
}

/** A call's phases, on an axis that spans the calls in view. */
function Waterfall({ row, inView, now }: { row: CallRow; inView: readonly Row[]; now: number }) {
  const calls = inView.filter((other) => other.kind === 'call');
  const start = Math.min(...calls.map(({ at }) => at));
  const end = Math.max(start + 1, ...calls.map(({ at, phases, ended }) => (ended ? (phases.at(-1)?.to ?? at) : now)));
  const share = (millis: number) => `${(100 * millis) / (end - start)}%`;
  return (
    <span className="waterfall" aria-hidden>
      {row.phases.length === 0 && <i style={{ left: share(row.at - start) }} />}
      {row.phases.map(({ kind, from, to = now }, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: phases never move
        <i key={i} data-phase={kind} style={{ left: share(from - start), width: share(to - from) }} />
      ))}
    </span>
  );
}
