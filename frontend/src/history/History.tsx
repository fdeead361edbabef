import { History as Clock, FileUp, ReceiptText, SearchX } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { StorageOrder } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';
import { useCorrections } from '../orders/MarkOrder';
import { Orders } from '../orders/Orders';
import { useLive } from '../session/live';
import { siteName } from '../session/site';
import { show, showSession, useNavigation } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { count } from '../ui/format';
import { Failure } from '../ui/Notice';
import { Recorded } from './Recorded';
import { SessionList } from './SessionList';
import './history.css';

const outcomes = {
  '': 'Any outcome',
  purchase: 'Bought something',
  unknown: 'Order to check',
  done: 'Done',
  stopped: 'Stopped',
  gave_up: 'Gave up',
  failed: 'Failed',
};

/** A long list shows its first sessions at once, and gets the rest when the person has stopped typing. */
const firstSessions = 200;
const restMillis = 400;

const everything = { search: '', site: '', outcome: '', kind: 'own', limit: firstSessions, offset: 0 };

/** Past sessions, beside the orders or the session that is open. */
export function History() {
  const [filter, setFilter] = useState(everything);
  const opened = useNavigation((navigation) => navigation.opened);
  const busy = useLive((live) => live.state.busy);
  const corrections = useCorrections();
  const query = useQuery(() => go.Sessions(filter), [filter, busy, opened, corrections]);
  const sites = useQuery(go.Sites, [busy]).data ?? [];
  const sessions = query.data ?? [];
  const partial = sessions.length === firstSessions && (filter.limit > 0 || query.loading);
  const filtered = Boolean(filter.search || filter.site || filter.outcome || filter.kind !== everything.kind);
  const ledger = useQuery(go.Orders, [busy, corrections]);
  const orders = useMemo(() => {
    const found = new Set(query.data?.map(({ id }) => id));
    const matches = ({ session, origin }: StorageOrder) =>
      found.has(session) && (!filter.site || origin === filter.site);
    return (ledger.data ?? []).filter((order) => !filtered || matches(order));
  }, [ledger.data, query.data, filtered, filter.site]);
  // Beside the list, the orders show whenever no session does. In one column they have to be chosen.
  const [ordersChosen, setOrdersChosen] = useState(false);
  const chooseOrders = () => {
    setOrdersChosen(true);
    showSession(undefined);
  };
  useEffect(() => {
    if (!partial || filter.limit === 0) return;
    const timer = setTimeout(() => setFilter({ ...filter, limit: 0 }), restMillis);
    return () => clearTimeout(timer);
  }, [partial, filter]);
  const reload = () => {
    query.reload();
    ledger.reload();
  };
  const toCheck = ledger.data?.filter(({ state }) => state === 'unknown').length ?? 0;
  const bind = (key: 'search' | 'site' | 'outcome' | 'kind') => ({
    className: 'input',
    value: filter[key],
    onChange: (event: { target: { value: string } }) =>
      setFilter({ ...filter, limit: firstSessions, [key]: event.target.value }),
  });

  return (
    <div className="history" data-open={Boolean(opened) || ordersChosen}>
      <div className="history-list">
        <button type="button" className="history-orders row" aria-current={!opened} onClick={chooseOrders}>
          <ReceiptText aria-hidden />
          <span className="grow session-name">Orders</span>
          {toCheck > 0 && <Badge tone="warn">{toCheck} to check</Badge>}
        </button>
        <search className="stack">
          <input
            id="search"
            type="search"
            aria-label="Search history"
            placeholder="Search history"
            {...bind('search')}
          />
          <div className="row choices small">
            <select aria-label="Site" {...bind('site')}>
              <option value="">Any site</option>
              {sites.map((site) => (
                <option key={site} value={site}>
                  {siteName(site)}
                </option>
              ))}
            </select>
            <select aria-label="Outcome" {...bind('outcome')}>
              {Object.entries(outcomes).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
            <select aria-label="Kind" {...bind('kind')}>
              <option value="own">My sessions</option>
              <option value="tests">Replays and evals</option>
            </select>
          </div>
          <Failure error={query.error ?? ledger.error} />
        </search>
        {sessions.length > 0 ? (
          <SessionList sessions={sessions} opened={opened} />
        ) : query.data === undefined ? null : filtered ? (
          <Empty icon={SearchX} title="Nothing matches">
            <Button onClick={() => setFilter(everything)}>Show all sessions</Button>
          </Empty>
        ) : (
          <Empty icon={Clock} title="No sessions yet">
            <p>Each task is kept here, with its steps and receipts.</p>
            <Button onClick={() => show('task')}>Start a task</Button>
          </Empty>
        )}
        <div className="history-sum">
          <p className="grow muted small" role="status">
            {partial || (query.data === undefined && query.loading) ? 'Loading…' : count(sessions.length, 'session')}
          </p>
          <Button
            look="quiet"
            icon={FileUp}
            label="Import a recording"
            onClick={() => attempt(go.Import().then((id) => id && showSession(id)))}
          />
        </div>
      </div>
      <div className="history-session">
        {opened ? (
          <Recorded key={opened} id={opened} onChange={reload} />
        ) : (
          !(ledger.loading && ledger.data === undefined) && (
            <Orders orders={orders} filtered={filtered} onBack={() => setOrdersChosen(false)} />
          )
        )}
      </div>
    </div>
  );
}
