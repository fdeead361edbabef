import { render, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { useProblem } from '../bridge/problem';
import type { StorageOrder, StorageSession } from '../bridge/types';
import { useNavigation } from '../shell/navigation';
import { fakeGo, showLive } from '../testing/window';
import { History } from './History';

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

function order(id: number, days: number, cost: string, more: Partial<StorageOrder> = {}): StorageOrder {
  const [amount = '', currency] = cost.split(' ');
  const lines = [{ name: `Tent ${id}`, quantity: '1' }];
  const known = { origin: 'https://a.example', time: daysAgo(days), total: { amount, currency }, lines };
  return {
    id,
    session: 's',
    key: `k${id}`,
    call: '',
    state: 'placed',
    reason: '',
    number: `N-${id}`,
    ...known,
    ...more,
  };
}

const ledger = [
  order(1, 0, '0.10 EUR'),
  order(2, 0, '0.20 EUR', { origin: 'https://b.example' }),
  order(3, 0, '5.00 USD'),
  order(4, 0, '70.00 EUR', { state: 'unknown' }),
  order(5, 0, '800.00 EUR', { state: 'not_placed' }),
  order(6, 0, '900.00 EUR', { practice: true }),
  order(7, 1, '10.00 EUR'),
];

async function open() {
  const go = fakeGo({
    Orders: async () => ledger,
    Sessions: async () => [{ id: 's', started: daysAgo(1), site: 'https://a.example', calls: 0 } as StorageSession],
    Sites: async () => ['https://a.example', 'https://b.example'],
    ExportOrders: async () => '/home/orders.csv',
  });
  showLive([]);
  render(<History />);
  await screen.findByText('Tent 1');
  return { go };
}

const entry = (id: number) => within(screen.getByText(`Tent ${id}`).closest('[data-state]') as HTMLElement);
const sumOn = (day: string) => screen.getByRole('heading', { name: day, level: 3 }).nextElementSibling?.textContent;

test('History opens on the orders, summed by day and currency, and only placed ones are spent', async () => {
  await open();
  expect(sumOn('Today')).toBe('€0.30 + $5.00 spent · €70.00 to check');
  expect(sumOn('Yesterday')).toBe('€10.00 spent');
  expect(screen.queryByText('Tent 6')).toBeNull();
  await userEvent.click(screen.getByRole('checkbox', { name: 'Practice orders' }));
  expect(sumOn('Today')).toBe('€0.30 + $5.00 spent · €70.00 to check · €900.00 in practice');
});

test('an order at a session’s second shop is found by that shop, and saved as it is listed', async () => {
  const { go } = await open();
  await userEvent.selectOptions(screen.getByRole('combobox', { name: 'Site' }), 'b.example');
  await userEvent.click(screen.getByRole('button', { name: 'Save as CSV' }));
  expect(go.ExportOrders.mock.calls).toEqual([[[2]]]);
  expect(useProblem.getState().saved).toBe('/home/orders.csv');
});

test('an unknown order is settled, and a placed one bought again', async () => {
  const { go } = await open();
  expect(entry(4).queryByRole('button', { name: 'Buy again' })).toBeNull();
  await userEvent.click(entry(4).getByRole('button', { name: 'Say how it ended' }));
  await userEvent.type(screen.getByRole('textbox', { name: /^Amount charged/ }), '72,50');
  await userEvent.click(screen.getByRole('button', { name: 'It was placed' }));
  expect(go.MarkOrder.mock.calls).toEqual([['s', 'k4', 'placed', '72,50']]);
  expect(go.Orders).toHaveBeenCalledTimes(2);

  await userEvent.click(entry(7).getByRole('button', { name: 'Buy again' }));
  expect([go.BuyAgain.mock.calls, useNavigation.getState().view]).toEqual([[[7]], 'task']);
});
