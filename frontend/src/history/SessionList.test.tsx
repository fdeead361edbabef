import { render, screen } from '@testing-library/react';
import { afterEach, expect, test, vi } from 'vitest';
import type { StorageSession } from '../bridge/types';
import { fakeGo } from '../testing/window';
import { SessionList } from './SessionList';

afterEach(() => vi.restoreAllMocks());

test('rows of different heights close up when one of them is deleted', () => {
  fakeGo();
  // jsdom has no layout, so a row's title says how high it is.
  vi.spyOn(HTMLElement.prototype, 'offsetHeight', 'get').mockImplementation(function (this: HTMLElement) {
    return Number(this.querySelector('.session-name')?.textContent);
  });
  vi.spyOn(Element.prototype, 'clientHeight', 'get').mockReturnValue(800);
  const sessions = (...titles: string[]) =>
    titles.map(
      (title) => ({ id: title, title, started: '2027-01-03T12:00:00Z', site: '', calls: 0 }) as StorageSession,
    );
  const { rerender } = render(<SessionList sessions={sessions('90', '50', '70', '60')} />);
  rerender(<SessionList sessions={sessions('90', '70', '60')} />);
  expect(screen.getAllByRole('listitem').map((row) => row.style.top)).toEqual(['0px', '90px', '160px']);
});
