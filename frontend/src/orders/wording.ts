import type { Money, Order, OrderState } from '../bridge/types';
import type { Tone } from '../ui/Badge';
import { money } from '../ui/format';
import { sumByCurrency } from './totals';

/** An order's state has the same words and colour wherever it is shown. */
export const states: Record<OrderState, { text: string; tone: Tone }> = {
  placed: { text: 'Ordered', tone: 'good' },
  not_placed: { text: 'Not ordered', tone: 'plain' },
  unknown: { text: 'Check order', tone: 'warn' },
};

/** "€253.90 + $20.00", or nothing for no amounts. */
export function sumOf(amounts: Money[]): string {
  return sumByCurrency(amounts)
    .map((sum) => money(sum))
    .join(' + ');
}

/** What orders add up to. Only those that were placed with real money count as spent. */
export function sumsOf(orders: Order[]): string {
  const sum = (label: string, counts: (order: Order) => boolean) => {
    const counted = orders.filter(counts);
    const parts = [sumOf(counted.flatMap(({ total }) => total ?? []))];
    if (counted.some(({ total }) => !total)) parts.push('an unknown amount');
    return counted.length > 0 ? [`${parts.filter(Boolean).join(' + ')} ${label}`] : [];
  };
  return [
    ...sum('spent', ({ state, practice }) => state === 'placed' && !practice),
    ...sum('to check', ({ state, practice }) => state === 'unknown' && !practice),
    ...sum('in practice', ({ state, practice }) => state === 'placed' && Boolean(practice)),
  ].join(' · ');
}
