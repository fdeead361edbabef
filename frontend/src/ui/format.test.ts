import { expect, test } from 'vitest';
import { sumByCurrency } from '../orders/totals';
import { day, money } from './format';
import { host, plain } from './text';

test.each([
  ['253.90', 'EUR', 'en-GB', '€253.90'],
  ['1253.90', 'EUR', 'de-DE', '1.253,90\u00a0€'],
  ['300', 'EUR', 'en-GB', '€300'],
  ['0.125', 'USD', 'en-US', '$0.125'],
  ['9007199254740993.01', 'USD', 'en-US', '$9,007,199,254,740,993.01'],
  ['12.50', '', 'en-US', '12.50'],
  ['12', 'euro', 'en-US', '12 euro'],
])('%s %s in %s reads %s', (amount, currency, locale, shown) => {
  expect(money({ amount, currency }, locale)).toBe(shown);
});

test('totals are exact, and never mix currencies', () => {
  const amounts = [
    { amount: '0.1', currency: 'EUR' },
    { amount: '500', currency: 'JPY' },
    { amount: '0.20', currency: 'EUR' },
  ];
  expect(sumByCurrency(amounts)).toEqual([
    { amount: '0.30', currency: 'EUR' },
    { amount: '500', currency: 'JPY' },
  ]);
});

test('yesterday reaches across a new year', () => {
  expect(day(new Date(2026, 11, 31, 23).toISOString(), new Date(2027, 0, 1, 1))).toBe('Yesterday');
});

test('a host is shown as the browser would look it up', () => {
  expect(host('https://shоp.example/cart')).toBe('xn--shp-ted.example');
  expect(host('https://shop.example@other.example/')).toBe('other.example');
});

test('text cannot be reordered, and other scripts are left alone', () => {
  expect(plain('a\u202Eb\u2066c\u0007')).toBe('a�b�c�');
  expect(plain('خيمة אוהל 👩‍👩‍👧\n')).toBe('خيمة אוהל 👩‍👩‍👧\n');
});
