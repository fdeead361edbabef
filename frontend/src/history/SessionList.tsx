import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useMemo, useRef } from 'react';
import type { StorageSession } from '../bridge/types';
import { sumOf } from '../orders/wording';
import { siteName } from '../session/site';
import { Text } from '../session/Text';
import { showSession } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { count, day, timeOfDay } from '../ui/format';
import { clip } from '../ui/text';

const untitled: Record<string, string> = {
  call: 'Calls by hand',
  watch: 'Watching a page',
  replay: 'A replay',
  eval: 'An eval',
  mcp: 'An MCP client’s session',
};

export function nameOf(session: StorageSession): string {
  return session.title || untitled[session.mode] || 'A session without a task';
}

/** Sessions under their days. Only the rows in view are rendered. */
export function SessionList({ sessions, opened }: { sessions: StorageSession[]; opened?: string }) {
  const box = useRef<HTMLDivElement>(null);
  const dates = useMemo(() => sessions.map((session) => new Date(session.started).toDateString()), [sessions]);
  // A row's measured height must follow its session when a search or a deletion moves it.
  const getItemKey = useCallback((index: number) => sessions[index]?.id ?? index, [sessions]);
  const list = useVirtualizer({
    count: sessions.length,
    getItemKey,
    getScrollElement: () => box.current,
    estimateSize: () => 58,
    overscan: 10,
  });
  return (
    <div className="sessions" ref={box}>
      <ul aria-label="Sessions" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const session = sessions[index] as StorageSession;
          return (
            <li key={session.id} ref={list.measureElement} data-index={index} style={{ top: start }}>
              {dates[index] !== dates[index - 1] && <h2 className="muted">{day(session.started)}</h2>}
              <SessionRow session={session} opened={session.id === opened} />
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function SessionRow({ session, opened }: { session: StorageSession; opened: boolean }) {
  const total = sumOf(session.totals ?? []);
  const sites = new Set([session.site, ...(session.used ?? [])].map((site) => siteName(site)));
  const facts = [
    clip([...sites].filter(Boolean).join(', '), 80),
    count(session.calls, 'call'),
    timeOfDay(session.started),
  ];
  return (
    <button type="button" aria-current={opened} onClick={() => showSession(session.id)}>
      <span className="field grow">
        <span className="session-name">
          <Text inControl>{clip(nameOf(session), 90)}</Text>
        </span>
        <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
      </span>
      <span className="field session-flags">
        {session.unknown && <Badge tone="warn">Check order</Badge>}
        {total && <Badge tone="good">{total}</Badge>}
        {session.ending === 'failed' && <Badge tone="bad">Failed</Badge>}
        {session.ending === 'stopped' && !session.unknown && <Badge>Stopped</Badge>}
        {session.ending === 'gave_up' && <Badge>Gave up</Badge>}
        {session.reduced && <Badge tone="secret">Outline</Badge>}
      </span>
    </button>
  );
}
