import { expect, test } from 'vitest';
import type { JournalEvent } from '../bridge/types';
import { fold } from '../session/fold';
import { callOf, momentsOf, pictureIn, viewsOf } from './moments';

const numbered = (bodies: object[]) =>
  bodies.map((body, i) => ({ seq: i + 1, time: '2027-01-04T12:00:00Z', session: 's', ...body }) as JournalEvent);

const call = (id: string, tool: string, caller = 'model') => [
  { type: 'call.started', call: id, caller, tool, toolId: tool },
  { type: 'call.ended', call: id, tool, outcome: 'ok' },
];

test('a purchase stops at its card while that still waits, and not at the gate’s look at the cart', () => {
  const [started, ended] = call('1', 'checkout') as [object, object];
  const events = numbered([
    { type: 'page.opened', url: 'https://shop.example/' },
    { type: 'picture.taken' },
    started,
    ...call('2', 'get_cart', 'gate'),
    { type: 'approval.asked', id: 'card', call: '1', kind: 'consequential', answers: ['allow', 'deny'] },
    { type: 'approval.answered', id: 'card', answer: 'allow', by: 'window' },
    { type: 'page.opened', url: 'https://shop.example/thanks', call: '1' },
    ended,
    { type: 'tools.changed', added: [{ id: 't', name: 'track_order' }] },
    { type: 'session.ended' },
  ]);
  const viewAt = viewsOf(events);
  const stops = momentsOf(events).map((moment) => {
    const view = viewAt(moment.end);
    const tool = callOf(moment, view)?.started.tool;
    return [moment.event.type, tool, view.pending.length, view.tools.length, pictureIn(events, moment.end)?.taken.seq];
  });
  expect(stops).toEqual([
    ['page.opened', undefined, 0, 0, 2],
    ['approval.asked', 'checkout', 1, 0, 2],
    ['call.ended', 'checkout', 0, 1, undefined],
  ]);
});

test('a picture is marked as older once another call has been sent', () => {
  const sent = (id: string, caller = 'model') =>
    [call(id, 'tool', caller)[0], { type: 'call.sent', call: id }] as object[];
  const events = numbered([...sent('1'), { type: 'picture.taken', call: '1' }, ...sent('2', 'gate'), ...sent('3')]);
  expect([3, 5, 7].map((end) => pictureIn(events, end)?.older)).toEqual([false, false, true]);
});

test('scrubbing a long session in any order gives the views that folding from its start does', () => {
  const events = numbered(Array.from({ length: 2500 }, (_, i) => call(`${i}`, 'search')).flat());
  const viewAt = viewsOf(events);
  for (const end of [4999, 1, 2000, 4001, 1999, 5000]) {
    const [got, want] = [viewAt(end), fold(events.slice(0, end))];
    expect([got.items.length, got.items.at(-1), got.open]).toEqual([want.items.length, want.items.at(-1), want.open]);
  }
});
