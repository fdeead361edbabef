import type { Money } from '../bridge/types';
import { plain } from './text';

/** An amount in the person's locale, with every digit that the shop gave. An unknown currency gets no sign. */
export function money({ amount, currency }: Money, locale?: string): string {
  const decimals = amount.split('.')[1]?.length ?? 0;
  if (!/^-?\d+(\.\d{1,20})?$/.test(amount) || !/^([A-Z]{3})?$/.test(currency ?? '')) {
    return plain(`${amount} ${currency ?? ''}`.trim());
  }
  // A string is formatted exactly, where a number would be rounded to a double.
  return moneyFormat(locale, currency, decimals).format(amount as Intl.StringNumericLiteral);
}

/** Making a format takes far longer than using it, and a cart can have hundreds of prices. */
const moneyFormats = new Map<string, Intl.NumberFormat>();

function moneyFormat(locale: string | undefined, currency: string | undefined, decimals: number): Intl.NumberFormat {
  const key = [locale, currency, decimals].join();
  const format =
    moneyFormats.get(key) ??
    new Intl.NumberFormat(locale, {
      ...(currency && { style: 'currency', currency }),
      minimumFractionDigits: decimals,
      maximumFractionDigits: 20,
    });
  moneyFormats.set(key, format);
  return format;
}

/** A budget as people say it: a whole amount has no decimals. */
export function budgetAmount(budget: Money): string {
  const amount = money({ ...budget, amount: budget.amount.replace(/\.0+$/, '') });
  return budget.symbol ? `${amount} ${plain(budget.symbol)}` : amount;
}

/** "1 call", "1,200 calls". */
export function count(n: number, noun: string): string {
  return `${n.toLocaleString()} ${noun}${n === 1 ? '' : 's'}`;
}

export function timeOfDay(time: string): string {
  return new Date(time).toLocaleTimeString(undefined, { timeStyle: 'short' });
}

export function dateAndTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** "Today", "Yesterday" or the date. */
export function day(time: string, now = new Date()): string {
  const date = new Date(time);
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (date.toDateString() === now.toDateString()) return 'Today';
  if (date.toDateString() === yesterday.toDateString()) return 'Yesterday';
  return date.toLocaleDateString(undefined, { dateStyle: 'full' });
}

export function bytes(n: number): string {
  const [unit, size] = n >= 1e9 ? ['gigabyte', 1e9] : ['megabyte', 1e6];
  return (n / size).toLocaleString(undefined, { style: 'unit', unit, maximumFractionDigits: n >= 1e9 ? 1 : 0 });
}
