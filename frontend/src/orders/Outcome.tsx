import type { Order } from '../bridge/types';
import { Text } from '../session/Text';
import { money } from '../ui/format';
import { Notice } from '../ui/Notice';

/** What the ledger says of an order beyond its state: why it counts so, and a total that differs from the card's. */
export function Outcome({ order: { state, reason, marked, total, cardTotal } }: { order: Order }) {
  return (
    <>
      {state === 'unknown' && (
        <Notice tone="warn">
          <p>
            <Text>{reason}</Text> It may have gone through: check with the shop before you order again.
          </p>
        </Notice>
      )}
      {state !== 'unknown' && (state === 'not_placed' || marked) && (
        <p className="muted small">
          <Text>{reason}</Text>
        </p>
      )}
      {state !== 'not_placed' && total && cardTotal && (
        <Notice tone="warn">
          The charge is {money(total)}, but the card showed {money(cardTotal)}.
        </Notice>
      )}
    </>
  );
}
