import { fireEvent, render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { fakeGo, showLive } from '../testing/window';
import { CurrentModel } from './CurrentModel';
import { ModelChoices } from './ModelChoices';

const field = (label: string) => screen.getByLabelText<HTMLInputElement>(label);

test('a key that is gone is asked for again, with the address kept, and only the newest error shows', async () => {
  fakeGo({
    Models: () => Promise.reject('the list is closed'),
    UseModel: () => Promise.reject('the key is wrong'),
  });
  showLive([], { model: { name: 'big-1', baseUrl: 'https://models.example/v1', keyGone: true } });
  render(
    <>
      <CurrentModel />
      <ModelChoices />
    </>,
  );
  expect(screen.queryByText(/Using/)).toBeNull();
  screen.getByText(/API key for big-1 was not kept/);
  expect([field('Address').value, field('Model').value]).toEqual(['https://models.example/v1', 'big-1']);

  fireEvent.click(screen.getByRole('button', { name: 'List models' }));
  await screen.findByText(/list is closed/);
  fireEvent.click(screen.getByRole('button', { name: 'Test and use' }));
  await screen.findByText(/key is wrong/);
  expect(screen.queryByText(/list is closed/)).toBeNull();
});
