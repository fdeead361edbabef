import type { Row } from '../bridge/types';
import { words } from '../ui/text';

/** The person's details, by HTML's autocomplete names. A further address has its name in front: "work.postal-code". */
export type Details = Record<string, string>;

export const contactFields = { 'given-name': 'First name', 'family-name': 'Last name', email: 'E-mail', tel: 'Phone' };

export const addressFields = {
  'address-line1': 'Street and number',
  'address-line2': 'Flat, floor or company',
  'postal-code': 'Postcode',
  'address-level2': 'Town',
  'address-level1': 'State or region',
  country: 'Country',
};

const labels: Record<string, string | undefined> = { ...contactFields, ...addressFields, 'street-address': 'Street' };
const labelOf = (field: string) => labels[field] ?? words(field);

/** What a detail's handle is called, such as "my work postcode". Any other handle gives "". */
export function detailLabel(handle: string): string {
  const [, address = '', field] = /^\{\{secret:my\.(?:([\w-]+)\.)?([\w-]+)\}\}$/.exec(handle) ?? [];
  return field ? ['my', words(address), labelOf(field)].filter(Boolean).join(' ').toLowerCase() : '';
}

/** The details that a checkout gets, named and ordered as in Settings. What is given in parts is listed once. */
export function detailRows(details: Details): Row[] {
  const repeatsItsParts = (field: string) =>
    (field === 'name' && 'given-name' in details) || (field === 'street-address' && 'address-line1' in details);
  return [...new Set(['name', ...Object.keys(labels), ...Object.keys(details)])].flatMap((field) => {
    const value = details[field];
    return typeof value === 'string' && !repeatsItsParts(field) ? [{ label: labelOf(field), value }] : [];
  });
}

/** The names of the further addresses. */
export function addressesIn(details: Details): string[] {
  return [...new Set(Object.keys(details).flatMap((name) => name.split('.').slice(0, -1)))];
}

/** What the person typed as an address's name, in the form that a handle takes. */
export function addressName(typed: string): string {
  const letters = typed.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (letters.match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 24);
}
