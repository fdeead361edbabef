import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import type { Tool } from '../bridge/types';
import { journal } from '../testing/events';
import { fakeGo, showLive } from '../testing/window';
import { Rules } from './Rules';

const origin = 'https://shop.example';
const tool = (name: string, more: Partial<Tool> = {}) => ({ id: name, name, origin, class: 'change', ...more }) as Tool;

test('“Always allow” is offered only where it would skip a card', async () => {
  fakeGo({ Rules: async () => [{ origin, tool: 'marked', action: 'sensitive' }] });
  const added = [
    tool('add'),
    tool('marked'),
    tool('hinted', { sensitive: true }),
    tool('pay', { class: 'consequential' }),
  ];
  showLive(journal({ type: 'tools.changed', added }));
  render(<Rules />);
  await screen.findByRole('button', { name: /^Unmark/ });
  const offering = screen.getAllByRole('option', { name: 'Always allow' });
  expect(offering.map((option) => option.parentElement?.ariaLabel)).toEqual(['Rule for Add']);
});
