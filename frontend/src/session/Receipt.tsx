import type { CallEnded, Order as LedgerOrder } from '../bridge/types';
import { MarkOrder } from '../orders/MarkOrder';
import { Outcome } from '../orders/Outcome';
import { states } from '../orders/wording';
import { Badge } from '../ui/Badge';
import { Disclosure } from '../ui/Disclosure';
import { dateAndTime } from '../ui/format';
import { Notice } from '../ui/Notice';
import { Host } from './Host';
import { useShownSession } from './handles';
import { Order } from './Order';
import { Rows } from './Rows';
import { Text } from './Text';
import { rowsOf } from './valueRows';
import { answererOf, type Status } from './wording';

/** For a call that is no order, such as a message. An answer from the site is all that Chaperone knows of it. */
function verdictOf(ended: CallEnded | undefined): Status {
  if (ended?.outcome === 'unknown') return { text: 'Outcome unknown', tone: 'warn' };
  return { text: ended?.outcome === 'ok' && !ended.status ? 'Sent' : 'Not done', tone: 'plain' };
}

/** What was shown, who said yes and when, and what the page replied. Only the ledger says whether it was ordered. */
export function Receipt({ ended, order }: { ended?: CallEnded; order?: LedgerOrder }) {
  const session = useShownSession();
  const yes = ended?.receipt;
  const { text, tone } = order ? states[order.state] : verdictOf(ended);
  const shown = yes?.shown ?? (order && { lines: order.lines, total: order.total ?? undefined });
  const reply = rowsOf(ended?.result);
  return (
    <div className="panel stack receipt">
      <div className="row">
        <h2 className="grow">Receipt</h2>
        <Badge tone={tone}>{text}</Badge>
      </div>
      <p className="muted small">
        on <Host origin={yes?.origin ?? order?.origin ?? ''} />
        {order?.number && <Text>{` · No. ${order.number}`}</Text>}
        {yes && ` · approved by ${answererOf(yes.by)}, ${dateAndTime(yes.at)}`}
      </p>
      {order && <Outcome order={order} />}
      {order?.state === 'unknown' && (
        <div className="row">
          <MarkOrder session={session} order={order} />
        </div>
      )}
      {!order && ended?.outcome === 'unknown' && (
        <Notice tone="warn">
          This was sent, but no answer came back. It may have gone through: check with the site before you try again.
        </Notice>
      )}
      {shown && <Order preview={{ ...shown, budget: undefined }} />}
      {(reply.length > 0 || ended?.error) && (
        <Disclosure summary="What the site replied">
          {ended?.error && <Text>{ended.error}</Text>}
          <Rows rows={reply} />
        </Disclosure>
      )}
    </div>
  );
}
