import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { ApprovalAsked } from '../bridge/types';
import { PresenceBar } from '../shell/PresenceBar';
import { journal } from '../testing/events';
import { fakeGo, showLive } from '../testing/window';
import { Task } from './Task';

const origin = 'https://shop.example';
const started = { type: 'task.started', text: 'A tent' } as const;
const card: ApprovalAsked = { id: 'a', kind: 'change', origin, tool: 'add_to_cart', answers: ['allow', 'deny'] };
const field = () => document.getElementById('message') as HTMLTextAreaElement;
const button = (name: string | RegExp) => screen.findByRole('button', { name });

test('the budget chip and the site box do not send the task that is being written', async () => {
  const go = fakeGo();
  showLive(journal({ type: 'page.opened', url: `${origin}/` }));
  render(<Task />);
  await userEvent.type(field(), 'A tent');
  await userEvent.click(await button('No budget'));
  await userEvent.type(screen.getByRole('textbox', { name: 'Budget' }), '200 EUR');
  await userEvent.click(await button('Set'));
  await userEvent.click(await button('shop.example'));
  await userEvent.type(screen.getByRole('textbox', { name: 'Address of a site' }), 'other.example{Enter}');
  expect(go.SetBudget.mock.calls).toEqual([['200 EUR', 'A tent']]);
  expect(go.OpenPage.mock.calls).toEqual([['other.example']]);
  expect(go.Send).not.toHaveBeenCalled();
  expect(field().value).toBe('A tent');
});

test('the chip shows Go’s budget when the view comes back, and can be edited during a task', async () => {
  const budget = { amount: '200.00', currency: 'EUR' };
  const go = fakeGo({ BudgetFor: async () => budget });
  showLive(journal(started), { budget });
  render(<Task />).unmount();
  render(<Task />);
  await userEvent.click(await button('Budget €200'));
  await userEvent.click(await button('No budget'));
  expect(go.SetBudget.mock.calls).toEqual([['', '']]);
});

test('the chip keeps a budget’s own sign, and forgets an error when it is closed', async () => {
  const budget = { amount: '3000', symbol: 'kr' };
  fakeGo({ BudgetFor: async () => budget, SetBudget: () => Promise.reject('cannot read the budget') });
  showLive(journal(started), { budget });
  render(<Task />);
  await userEvent.click(await button('Budget 3,000 kr'));
  await userEvent.click(await button('Set'));
  await screen.findByText(/cannot read the budget/i);
  await userEvent.keyboard('{Escape}');
  await userEvent.click(await button('Budget 3,000 kr'));
  await button('Set');
  expect(screen.queryByText(/cannot read the budget/i)).toBeNull();
});

test('a card that arrives mid-sentence leaves the focus in the field', async () => {
  const go = fakeGo();
  showLive(journal(started));
  render(<Task />);
  await userEvent.type(field(), 'Make it ');
  showLive(journal(started, { type: 'approval.asked', ...card }));
  await button('Allow once');
  await userEvent.keyboard('green{Enter}');
  expect(go.Send.mock.calls).toEqual([['Make it green']]);
  expect(go.Answer).not.toHaveBeenCalled();
});

test('a card takes the focus from an empty field', () => {
  fakeGo();
  showLive(journal(started));
  render(<Task />);
  field().focus();
  showLive(journal(started, { type: 'approval.asked', ...card }));
  expect(document.activeElement).toBe(screen.getByRole('heading', { name: 'Add to cart?' }));
});

test('a closed browser is named, and the task can go on', async () => {
  const go = fakeGo();
  showLive(journal(started, { type: 'task.ended', ending: 'failed', error: 'the browser was closed' }), {
    browserClosed: true,
  });
  const { container } = render(<Task />);
  expect(container.textContent).toContain('The browser was closed');
  await userEvent.click(await button('Open the browser and try again'));
  expect(go.Resume).toHaveBeenCalled();
});

test('Take over and Resume are in the bar while the shop’s own sheet is open', async () => {
  const go = fakeGo();
  const call = { type: 'call.started', call: '1', caller: 'model', tool: 'checkout' } as const;
  const waiting = { type: 'call.waiting', call: '1', reason: 'confirm it' } as const;
  showLive(journal(started, call, waiting));
  render(<PresenceBar />);
  await userEvent.click(await button('Take over'));
  showLive(journal(started, call, waiting, { type: 'task.paused' }));
  await userEvent.click(await button('Resume'));
  expect([go.TakeOver.mock.calls.length, go.Resume.mock.calls.length]).toEqual([1, 1]);
});
