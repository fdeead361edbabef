import { expect, test } from 'vitest';
import type { JournalEvent, Tool } from '../bridge/types';
import { applyUpdate, useLive } from '../session/live';
import { journal } from '../testing/events';
import { everything, filtered, statusOf } from './filter';
import { type CallRow, Log, toldToModel } from './log';
import { useInspect } from './store';
import { summaryOf, timeOf } from './wording';

const origin = 'https://shop.example';

function tool(id: string, name: string, description = ''): Tool {
  return { id, name, title: '', description, origin, class: 'read', sensitive: false, inputSchema: {} };
}

const started = (call: string, name = 'pay', caller: 'model' | 'page' | 'gate' = 'model') =>
  ({ type: 'call.started', call, caller, tool: name, origin, input: { call } }) as const;
const ended = (call: string, outcome: 'ok' | 'error' = 'ok') =>
  ({ type: 'call.ended', call, tool: '', outcome }) as const;

/** A log of events that come two seconds apart. */
function logOf(events: JournalEvent[]): Log {
  const log = new Log();
  for (const event of events) log.add({ ...event, time: new Date(event.seq * 2000).toISOString() });
  return log;
}

test('tells waiting for the person from running', () => {
  const events = journal(
    started('a'),
    { type: 'approval.asked', id: 'x', call: 'a', kind: 'change', origin, tool: 'pay', answers: [] },
    { type: 'approval.answered', id: 'x', answer: 'allow', by: 'window' },
    { type: 'call.sent', call: 'a' },
    { type: 'call.waiting', call: 'a', reason: 'a dialog' },
    { ...ended('a'), ms: 4000 },
  );
  const after = (n: number) => logOf(events.slice(0, n)).rows[0] as CallRow;
  expect([2, 4, 5, 6].map((n) => statusOf(after(n)))).toEqual(['waiting', 'running', 'waiting', 'ok']);
  expect(after(6).phases).toEqual([
    { kind: 'person', from: 4000, to: 6000 },
    { kind: 'running', from: 8000, to: 10_000 },
    { kind: 'person', from: 10_000, to: 12_000 },
  ]);
  expect(timeOf(after(6))).toBe('2.0 s');
});

test('a tool that is registered again has changed only if its definition has', () => {
  const log = logOf(
    journal(
      { type: 'tools.changed', added: [tool('1', 'a'), tool('2', 'b'), tool('3', 'c')] },
      { type: 'tools.changed', removed: ['1'], added: [tool('4', 'a')] },
      { type: 'tools.changed', removed: ['2', '3'], added: [tool('5', 'b', 'new'), tool('6', 'd')] },
    ),
  );
  expect(log.rows.map((row) => row.kind === 'tools' && summaryOf(row))).toEqual([
    '3 tools appeared',
    'd appeared, b changed, c went',
  ]);
});

test('pairs each of a reply’s calls with what the model was told of it', () => {
  const told = ['first', 'second'].map((text) => ({ role: 'tool', text }));
  const log = logOf(
    journal(
      { type: 'model.asked' },
      { type: 'model.replied', ms: 1 },
      started('a'),
      started('b', 'get_cart', 'gate'),
      started('c'),
      { type: 'model.asked', messages: told },
    ),
  );
  expect(log.rows.map((row) => toldToModel(row as CallRow))).toEqual(['first', undefined, 'second']);
});

test('filters by words, by words left out, by outcome and by caller', () => {
  const { rows } = logOf(journal(started('a'), ended('a'), started('b', 'Search', 'page'), ended('b', 'error')));
  const found = (filter: object) => filtered(rows, { ...everything, ...filter }).map(({ seq }) => seq);
  expect([{ text: 'SEARCH "b"' }, { text: '-search' }, { status: 'error' }, { caller: 'model' }].map(found)).toEqual([
    [3],
    [1],
    [3],
    [1],
  ]);
});

test('keeps its rows when Go shortens the session’s events, and drops them for another session', () => {
  const events = journal(started('a'), ended('a'), started('b'), ended('b'), started('c'));
  const update = (epoch: number, some: JournalEvent[]) => {
    const cursor = { epoch, events: some.length, version: epoch };
    useLive.setState((live) => applyUpdate(live, { cursor, events: some, draft: '', state: live.state }));
    return useInspect.getState().log.rows.map(({ seq }) => seq);
  };
  expect(update(1, events.slice(0, 4))).toEqual([1, 3]);
  expect(update(2, events.slice(2))).toEqual([1, 3, 5]);
  expect(update(3, [{ ...events[0], session: 'other' } as JournalEvent])).toEqual([1]);
});

test('a reload logs only the tools that did not come back', () => {
  const reload = (...back: Tool[]) =>
    logOf(
      journal(
        { type: 'tools.changed', added: [tool('1', 'a'), tool('2', 'b')] },
        { type: 'page.opened', url: origin },
        { type: 'tools.changed', removed: ['1', '2'] },
        ...back.map((one) => ({ type: 'tools.changed' as const, added: [one] })),
      ),
    ).rows.flatMap((row) => (row.kind === 'tools' ? summaryOf(row) : []));
  expect(reload(tool('3', 'a'), tool('4', 'b')).slice(1)).toEqual([]);
  expect(reload(tool('3', 'a', 'new')).slice(1)).toEqual(['b went', 'a changed']);
});
