import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import type { Preferences } from '../bridge/types';
import { fakeGo, showLive } from '../testing/window';
import { Settings } from './Settings';

test('each question before an erasure says that orders go too', async () => {
  fakeGo({ Preferences: async () => ({ retentionDays: 0, pictures: false, browser: '' }) as Preferences });
  showLive([], { look: { theme: 'system', textSize: 100 } });
  render(<Settings />);
  await userEvent.selectOptions(await screen.findByLabelText('Keep sessions'), 'For 7 days');
  expect(screen.getByText(/^Sessions older than 7 days/).textContent).toContain('with their orders');
  await userEvent.click(screen.getByRole('button', { name: 'Delete everything' }));
  expect(screen.getByText(/^All sessions/).textContent).toMatch(/orders.*My details/);
});
