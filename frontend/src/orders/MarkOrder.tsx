import { useState } from 'react';
import { create } from 'zustand';
import { go } from '../bridge/go';
import type { Order, OrderState } from '../bridge/types';
import { useAction } from '../bridge/useAction';
import { Button } from '../ui/Button';
import { TextField } from '../ui/Field';
import { Failure } from '../ui/Notice';
import { Popover } from '../ui/Popover';

/** Counts the person's corrections, so that whatever shows stored orders can ask for them again. */
export const useCorrections = create<number>(() => 0);

interface Props {
  session: string;
  order: Order;
}

/** Lets the person settle an order whose outcome is not known, or correct any other. */
export function MarkOrder({ session, order }: Props) {
  const unknown = order.state === 'unknown';
  const trigger = <Button look={unknown ? 'primary' : 'quiet'}>{unknown ? 'Say how it ended' : 'Correct'}</Button>;
  return (
    <Popover label="How the order ended" trigger={trigger}>
      {(close) => <Choices session={session} order={order} onMarked={close} />}
    </Popover>
  );
}

function Choices({ session, order, onMarked }: Props & { onMarked: () => void }) {
  const [charged, setCharged] = useState('');
  const { error, run } = useAction();
  const mark = (state: OrderState, total = '') =>
    run(async () => {
      await go.MarkOrder(session, order.key, state, total);
      useCorrections.setState((n) => n + 1);
      onMarked();
    });
  return (
    <>
      <h2>Was this order placed?</h2>
      <p className="muted small">
        Look in your account at the shop, or for its e-mail. Your answer changes nothing at the shop.
      </p>
      <TextField
        label="Amount charged, if it differs"
        placeholder={order.total ? `${order.total.amount} ${order.total.currency ?? ''}` : '250 EUR'}
        value={charged}
        onChange={(event) => setCharged(event.target.value)}
      />
      <Failure error={error} />
      <div className="row choices">
        <Button onClick={() => mark('not_placed')}>It was not placed</Button>
        <Button onClick={() => mark('placed', charged.trim())}>It was placed</Button>
      </div>
    </>
  );
}
