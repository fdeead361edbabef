import { act, fireEvent, render, screen } from '@testing-library/react';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { ApprovalAsked, Json } from '../bridge/types';
import { fakeGo } from '../testing/window';
import { armingMillis, Card } from './Card';
import { inputRows } from './wording';

const order: ApprovalAsked = {
  id: '1',
  kind: 'consequential',
  origin: 'https://shop.example',
  tool: 'checkout',
  answers: ['allow', 'deny'],
  spends: true,
  preview: { reader: 'get_cart', total: { amount: '253.90', currency: 'EUR' } },
};
const yes = () => screen.getByRole('button', { name: /^Order for/ });

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a purchase takes focus at its heading, and its yes arms late, and again for a changed card', () => {
  const onAnswer = vi.fn();
  const { rerender } = render(<Card key="1" card={order} onAnswer={onAnswer} />);
  expect(document.activeElement).toBe(screen.getByRole('heading'));
  act(() => vi.advanceTimersByTime(armingMillis - 1));
  fireEvent.click(yes());
  act(() => vi.advanceTimersByTime(1));
  rerender(<Card key="2" card={{ ...order, id: '2' }} onAnswer={onAnswer} />);
  fireEvent.click(yes());
  expect(onAnswer).not.toHaveBeenCalled();
  act(() => vi.advanceTimersByTime(armingMillis));
  fireEvent.click(yes());
  expect(onAnswer.mock.calls).toEqual([['allow']]);
});

test('Esc denies at once, but not while it is held down', () => {
  const onAnswer = vi.fn();
  render(<Card card={order} onAnswer={onAnswer} />);
  fireEvent.keyDown(window, { key: 'Escape', repeat: true });
  fireEvent.keyDown(window, { key: 'Escape' });
  expect(onAnswer.mock.calls).toEqual([['deny']]);
});

test('a card offers only the answers that the gate takes', () => {
  render(<Card card={{ ...order, kind: 'sensitive', answers: ['share', 'deny'] }} onAnswer={() => {}} />);
  expect(screen.getAllByRole('button').map((button) => button.textContent)).toEqual([
    'Don’t allow',
    'Share with the assistant',
  ]);
});

test('a look-alike host is spelled out and flagged', () => {
  const { container } = render(<Card card={{ ...order, origin: 'https://xn--shp-ted.example' }} />);
  expect(container.textContent).toContain('on xn--shp-ted.example');
  expect(container.textContent).toContain('letters that can pass for others');
});

test('the yes to a derived checkout does not claim to order', () => {
  render(<Card card={{ ...order, derived: true, reason: 'You place the order.' }} onAnswer={() => {}} />);
  expect(screen.getAllByRole('button').map((button) => button.textContent)).toEqual([
    'Don’t order',
    'Go to the checkout',
  ]);
  expect(screen.getByText('You place the order.')).toBeTruthy();
});

test('the details for a checkout are listed once, as Settings names them', () => {
  fakeGo();
  const fields = ['address-level2', 'address-line1', 'email', 'family-name', 'given-name', 'name', 'street-address'];
  const input = Object.fromEntries(fields.map((field) => [field, `{{secret:my.${field}}}`]));
  render(<Card card={{ ...order, kind: 'disclosure', derived: true, preview: undefined, input }} />);
  expect(screen.getAllByRole('term').map((term) => term.parentElement?.textContent)).toEqual([
    'First namemy first name',
    'Last namemy last name',
    'E-mailmy e-mail',
    'Street and numbermy street and number',
    'Townmy town',
  ]);
});

test.each<[Json, string[]]>([
  [{ cart: { line_items: [{ id: 'a1', quantity: 2 }] } }, ['Item: Tent (a1)', 'Item › Quantity: 2']],
  [{ cart: { line_items: [{ id: 'a1' }, { id: 'b2' }] } }, ['Item 1: Tent (a1)', 'Item 2 › Id: b2']],
  [{ checkout: { methods: [{ destinations: [{ city: 'Leeds' }] }] } }, ['Destinations › City: Leeds']],
  [
    { billing: { address: { city: 'Leeds' } }, shipping: { address: { city: 'York' } } },
    ['Billing › Address › City: Leeds', 'Shipping › Address › City: York'],
  ],
  [{ skus: ['b2', 'c3'], gift: false, tags: [] }, ['Skus 1: b2', 'Skus 2: c3', 'Gift: no', 'Tags: none']],
])('a nested input gets short labels that tell its fields apart: %j', (input, rows) => {
  const names = new Map([['a1', 'Tent']]);
  expect(inputRows(input, names).map(({ label, value }) => `${label}: ${value}`)).toEqual(rows);
});
