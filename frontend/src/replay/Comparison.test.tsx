import { act, fireEvent, render, screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { useLive } from '../session/live';
import { journal } from '../testing/events';
import { Comparison } from './Comparison';
import { Recording } from './Recording';

const go = vi.hoisted(() => ({
  Plan: async () => ({ steps: [{ number: 1, seq: 1, call: 'c1', tool: 'add_to_cart', input: { sku: 'a' } }] }),
  ReplayTo: vi.fn(async () => {}),
  Picture: async () => '',
}));
vi.mock('../bridge/go', () => ({ go, messageOf: String }));

const compared = (step: number, verdict: 'same' | 'different') =>
  ({ type: 'step.compared', step, tool: 'add_to_cart', verdict }) as const;

function setRun(taken: number, busy: boolean, events = journal()) {
  const sites = [
    { recorded: 'https://shop.example', now: 'http://localhost:3000' },
    { recorded: 'https://bank.example', now: 'https://bank.example' },
  ];
  const replay = { recording: 'r', sites, taken };
  act(() => useLive.setState(({ state }) => ({ events, state: { ...state, busy, replay } })));
}

test('an edited input outlasts a typing error and a run, and is what a repeat sends', async () => {
  setRun(0, false);
  render(<Comparison id="r" events={[]} />);
  const input = () => screen.getByLabelText<HTMLTextAreaElement>('Input');
  fireEvent.change(await screen.findByLabelText('Input'), { target: { value: '{"sku":"b"' } });
  fireEvent.click(screen.getByRole('button', { name: 'Run this step' }));
  expect([input().value, input().ariaInvalid, go.ReplayTo.mock.calls]).toEqual(['{"sku":"b"', 'true', []]);

  fireEvent.change(input(), { target: { value: '{"sku":"b"}' } });
  fireEvent.click(screen.getByRole('button', { name: 'Step' }));
  setRun(0, true);
  setRun(1, false, journal(compared(1, 'same')));
  fireEvent.click(screen.getByRole('button', { name: 'Repeat this step' }));
  expect(go.ReplayTo.mock.calls).toEqual(Array(2).fill([1, 1, '{"sku":"b"}']));
});

test('a run names every site, and shows both values of what it sets aside', async () => {
  const differences = [{ path: 'result.at', recorded: '12:00', now: '12:01', ignored: 'a time' }];
  setRun(1, false, journal({ ...compared(1, 'same'), differences }));
  render(<Comparison id="r" events={[]} />);
  expect((await screen.findByRole('row', { name: /a time/ })).textContent).toContain('"12:00""12:01"');
  screen.getByText(/localhost:3000 \(for shop.example\), bank.example/);
});

test('a stored run shows its tally, with each step’s last verdict', () => {
  const events = journal(compared(1, 'same'), compared(2, 'same'), compared(2, 'different'));
  render(<Recording id="other" events={events} onEarlier={() => {}} />);
  screen.getByText('Against its recording: 1 same, 1 different');
});
