import { fireEvent, render, screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { fakeGo } from '../testing/window';
import { detailLabel } from './detailFields';
import { MyDetails } from './MyDetails';

test('details are saved with a further address, and the person hears that no keyring took them', async () => {
  let saved: unknown;
  fakeGo({
    Details: async () => ({ email: 'ada@mail.example' }),
    SaveDetails: async (details) => {
      saved = details;
      return false;
    },
  });
  render(<MyDetails />);
  fireEvent.change(await screen.findByLabelText('Name of another address'), { target: { value: 'Mein Büro' } });
  fireEvent.click(screen.getByRole('button', { name: 'Add address' }));
  const office = within(screen.getByRole('group', { name: 'Address “mein-buro”' }));
  fireEvent.change(office.getByLabelText('Street and number'), { target: { value: '4 Quay Lane' } });
  fireEvent.click(screen.getByRole('button', { name: 'Save details' }));
  await screen.findByText(/only until you quit/);
  expect(saved).toEqual({ email: 'ada@mail.example', 'mein-buro.address-line1': '4 Quay Lane' });
});

test('a locked keyring is named, and shows no empty form that could replace the details', async () => {
  fakeGo({ Details: () => Promise.reject('the keyring is locked') });
  render(<MyDetails />);
  await screen.findByText(/keyring is locked/);
  expect(screen.queryByRole('button', { name: 'Save details' })).toBeNull();
});

test('a detail’s handle names itself', () => {
  expect(['{{secret:my.work.postal-code}}', '{{secret:3}}'].map(detailLabel)).toEqual(['my work postcode', '']);
});
