import { render } from '@testing-library/react';
import { expect, test } from 'vitest';
import type { Order, OrderState } from '../bridge/types';
import { Card } from '../cards/Card';
import { journal } from '../testing/events';
import { fakeGo } from '../testing/window';
import { Conversation } from './Conversation';
import { fold } from './fold';

const origin = 'https://shop.example';
const time = '2027-01-03T12:00:00Z';
const euros = (amount: string) => ({ amount, currency: 'EUR' });

/** The text of a purchase whose call ended well, with what the ledger then says of it. */
function purchase(state: OrderState, more: Partial<Order> = {}) {
  fakeGo();
  const order: Order = {
    key: '1',
    call: '1',
    origin,
    time,
    state: 'unknown',
    reason: '',
    number: '',
    total: euros('249.00'),
  };
  const receipt = { origin, by: 'window', at: time, shown: { total: euros('249.00') } } as const;
  const events = journal(
    { type: 'call.started', call: '1', caller: 'model', tool: 'checkout', toolId: 't', origin },
    { type: 'order.changed', order },
    { type: 'call.ended', call: '1', tool: 'checkout', outcome: 'ok', receipt },
    { type: 'model.replied', text: 'All done!', ms: 1 },
    { type: 'order.changed', order: { ...order, state, ...more } },
    { type: 'task.ended', ending: 'done', closing: 'Nothing was bought.' },
  );
  return render(<Conversation view={fold(events)} />).container.textContent;
}

test.each([
  ['placed', 'ReceiptOrdered'],
  ['not_placed', 'ReceiptNot ordered'],
  ['unknown', 'ReceiptCheck order'],
] as const)('a receipt has the ledger’s state, %s, whatever the call’s outcome', (state, text) => {
  expect(purchase(state)).toContain(text);
});

test('a receipt points out a charge that differs from the card', () => {
  const text = purchase('placed', { number: 'A-7', total: euros('260.00'), cardTotal: euros('249.00') });
  expect(text).toContain('No. A-7');
  expect(text).toContain('The charge is €260.00, but the card showed €249.00.');
});

test('the last line is Chaperone’s, after the model’s', () => {
  expect(purchase('not_placed')).toMatch(/All done!Chaperone’s record: Nothing was bought\.$/);
});

test('a card says where its total came from, and lists the other figures', () => {
  const preview = {
    total: euros('260.00'),
    source: 'The total was read from the page.',
    figures: [{ name: 'Subtotal', price: euros('249.00') }],
  };
  const { container } = render(
    <Card card={{ id: '1', kind: 'consequential', origin, tool: 'pay', answers: [], preview }} />,
  );
  expect(container.textContent).toMatch(/Total€260\.00The total was read from the page\..*Subtotal€249\.00/);
});

test('a card that was withdrawn says why', () => {
  const events = journal(
    { type: 'call.started', call: '1', caller: 'model', tool: 'checkout', toolId: 't', origin },
    { type: 'approval.asked', id: 'a', call: '1', kind: 'consequential', origin, tool: 'checkout', answers: [] },
    { type: 'approval.answered', id: 'a', answer: 'deny', by: 'withdrawn' },
    { type: 'call.ended', call: '1', tool: 'checkout', outcome: 'cancelled', error: 'the page changed' },
  );
  expect(render(<Conversation view={fold(events)} />).container.textContent).toBe('CheckoutwithdrawnThe page changed.');
});

test('a product is called by its name, however deep in the input its id is', () => {
  const call = { caller: 'model', toolId: 't', origin } as const;
  const events = journal(
    { type: 'call.started', call: '1', tool: 'search', ...call },
    {
      type: 'call.ended',
      call: '1',
      tool: 'search',
      outcome: 'ok',
      result: { products: [{ id: 'fg-1', title: 'Fjell 2' }] },
    },
    { type: 'call.started', call: '2', tool: 'add', input: { cart: { line_items: [{ id: 'fg-1' }] } }, ...call },
  );
  expect(render(<Conversation view={fold(events)} />).container.textContent).toContain('Add · Fjell 2');
});

test.each([
  ['done', 'Sign in.'],
  ['Order as a guest', 'Sign in.You: Order as a guest'],
])('a hand-over that ends with “%s” reads “%s”', (answer, text) => {
  const events = journal(
    { type: 'question.asked', id: 'q', text: 'Sign in.', handOver: true },
    { type: 'question.answered', id: 'q', answer, by: 'window' },
  );
  expect(render(<Conversation view={fold(events)} />).container.textContent).toBe(text);
});
