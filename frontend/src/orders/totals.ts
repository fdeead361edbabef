import type { Money } from '../bridge/types';

/** Adds amounts exactly, one sum per currency. Nothing is converted. */
export function sumByCurrency(amounts: Money[]): Money[] {
  const sums = new Map<string, { units: bigint; scale: number }>();
  for (const { amount, currency = '' } of amounts) {
    const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(amount) ?? [];
    if (whole === undefined) continue;
    const sum = sums.get(currency) ?? { units: 0n, scale: 0 };
    const scale = Math.max(sum.scale, fraction.length);
    const units = sum.units * 10n ** BigInt(scale - sum.scale) + BigInt(whole + fraction.padEnd(scale, '0'));
    sums.set(currency, { units, scale });
  }
  return [...sums].map(([currency, { units, scale }]) => {
    const digits = units.toString().padStart(scale + 1, '0');
    return { currency, amount: scale ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits };
  });
}
