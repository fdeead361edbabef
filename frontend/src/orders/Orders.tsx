import { ArrowLeft, ReceiptText, Repeat } from 'lucide-react';
import { useMemo, useState } from 'react';
import { go } from '../bridge/go';
import { attempt, attemptSave } from '../bridge/problem';
import type { StorageOrder } from '../bridge/types';
import { Host } from '../session/Host';
import { HandleScope } from '../session/handles';
import { useLive } from '../session/live';
import { LineName } from '../session/Order';
import { practiceShopAt } from '../session/site';
import { Text } from '../session/Text';
import { show, showSession } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { CheckField } from '../ui/Field';
import { count, day, money, timeOfDay } from '../ui/format';
import { Scroller } from '../ui/Scroller';
import { MarkOrder } from './MarkOrder';
import { Outcome } from './Outcome';
import { states, sumsOf } from './wording';
import './orders.css';

const firstOrders = 50;
const firstLines = 5;

interface Props {
  /** Newest first. */
  orders: StorageOrder[];
  /** Whether History's search and filters have left some out. */
  filtered: boolean;
  onBack: () => void;
}

/** The ledger, by the day on which each order was placed. */
export function Orders({ orders, filtered, onBack }: Props) {
  const [most, setMost] = useState(firstOrders);
  const [wantsPractice, setWantsPractice] = useState(false);
  const real = useMemo(() => orders.filter(({ practice }) => !practice), [orders]);
  const listed = wantsPractice || real.length === 0 ? orders : real;
  const days = useMemo(() => byDay(listed), [listed]);
  const sums = useMemo(() => sumsOf(listed), [listed]);
  const shown = new Set(listed.slice(0, most));
  return (
    <>
      <div className="recorded-bar row">
        <Button className="back" look="quiet" icon={ArrowLeft} label="All sessions" onClick={onBack} />
        <div className="grow">
          <h2>{filtered ? 'Orders that match' : 'Orders'}</h2>
          <p className="muted small figures">{sums || 'Nothing spent'}</p>
        </div>
        {real.length > 0 && real.length < orders.length && (
          <CheckField
            label="Practice orders"
            checked={wantsPractice}
            onChange={() => setWantsPractice(!wantsPractice)}
          />
        )}
        {orders.length > 0 && (
          <Button onClick={() => attemptSave(go.ExportOrders(listed.map(({ id }) => id)))}>Save as CSV</Button>
        )}
      </div>
      <Scroller className="page orders">
        {orders.length === 0 && (
          <Empty icon={ReceiptText} title={filtered ? 'No order matches' : 'No orders yet'}>
            Each order that you say yes to is listed here, with how it ended.
          </Empty>
        )}
        {days.map((ofDay) => {
          const [first] = ofDay;
          if (!first || !shown.has(first)) return null;
          return (
            <section key={first.id} className="stack">
              <div className="row muted small">
                <h3 className="grow">{day(first.time)}</h3>
                <p className="figures">{sumsOf(ofDay)}</p>
              </div>
              <ul className="panel divided">
                {ofDay.map((order) => shown.has(order) && <Entry key={order.id} order={order} />)}
              </ul>
            </section>
          );
        })}
        {most < listed.length && <Button onClick={() => setMost(most + 4 * firstOrders)}>Show earlier orders</Button>}
      </Scroller>
    </>
  );
}

function byDay(orders: StorageOrder[]): StorageOrder[][] {
  const days = new Map<string, StorageOrder[]>();
  for (const order of orders) {
    const date = new Date(order.time).toDateString();
    const ofDay = days.get(date) ?? [];
    ofDay.push(order);
    days.set(date, ofDay);
  }
  return [...days.values()];
}

function Entry({ order }: { order: StorageOrder }) {
  const canStart = useLive(({ state }) => !state.serving && !state.busy);
  const { lines = [], total, number, state } = order;
  const buyAgain = () => {
    show('task');
    attempt(go.BuyAgain(order.id));
  };
  return (
    <HandleScope session={order.session}>
      <li className="stack" data-state={state}>
        <div className="row">
          <p className="grow">
            <Host origin={order.origin} />
            <span className="muted small">
              {' · '}
              {timeOfDay(order.time)}
              {number && <Text>{` · No. ${number}`}</Text>}
            </span>
          </p>
          {order.practice && !practiceShopAt(order.origin) && <Badge>Practice</Badge>}
          <Badge tone={states[state].tone}>{states[state].text}</Badge>
          <strong className="order-total figures">{total ? money(total) : 'Total not known'}</strong>
        </div>
        {lines.length > 0 && (
          <ul className="small">
            {lines.slice(0, firstLines).map((line, i) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: lines may repeat, and never move
              <li key={i}>
                <LineName line={line} />
              </li>
            ))}
            {lines.length > firstLines && (
              <li className="muted">and {count(lines.length - firstLines, 'more line')}</li>
            )}
          </ul>
        )}
        <Outcome order={order} />
        <div className="row">
          {lines.length > 0 && state !== 'unknown' && (
            <Button icon={Repeat} disabled={!canStart} onClick={buyAgain}>
              Buy again
            </Button>
          )}
          <MarkOrder session={order.session} order={order} />
          <Button look="quiet" onClick={() => showSession(order.session)}>
            Show session
          </Button>
        </div>
      </li>
    </HandleScope>
  );
}
