import { expect, test } from 'vitest';
import type { State } from '../bridge/types';
import { journal } from '../testing/events';
import { emptyView, fold, openCalls } from './fold';
import { applyUpdate, useLive } from './live';
import { presenceOf } from './presence';
import { statusOf, subjectOf } from './wording';

const origin = 'https://shop.example';
const purchase = journal(
  { type: 'task.started', text: 'A tent' },
  { type: 'model.waiting', seconds: 2, reason: 'busy' },
  { type: 'model.replied', inputTokens: 100, outputTokens: 20, ms: 1 },
  { type: 'call.started', call: '1', caller: 'model', tool: 'search', origin, class: 'read', input: { query: 'tent' } },
  { type: 'call.ended', call: '1', tool: 'search', outcome: 'ok', result: { hits: [{ id: 'p7', title: 'Ridge 2' }] } },
  { type: 'task.paused' },
  { type: 'task.resumed' },
  { type: 'call.started', call: '2', caller: 'model', tool: 'buy_now', origin, input: { productId: 'p7' } },
  { type: 'approval.asked', id: 'a', call: '2', kind: 'consequential', origin, tool: 'buy_now', answers: ['allow'] },
  { type: 'approval.answered', id: 'a', answer: 'allow', by: 'window' },
  { type: 'call.waiting', call: '2', reason: 'a sheet' },
  { type: 'call.ended', call: '2', tool: 'buy_now', outcome: 'unknown' },
  { type: 'task.ended', ending: 'stopped' },
);

test('presence follows a purchase', () => {
  expect(purchase.map((_, i) => presenceOf(fold(purchase.slice(0, i + 1))).text)).toEqual([
    'Thinking',
    'Waiting for the model',
    'Thinking',
    'Using Search on shop.example',
    'Thinking',
    'Paused: the page is yours',
    'Thinking',
    'Using Buy now on shop.example',
    'Waiting for your decision',
    'Using Buy now on shop.example',
    'The page is waiting for you',
    'Thinking',
    'Idle',
  ]);
});

test('the view is the same wherever the events are split, and an earlier view is left alone', () => {
  for (let at = 0; at <= purchase.length; at++) {
    const before = fold(purchase.slice(0, at));
    expect(fold(purchase.slice(at), before)).toEqual(fold(purchase));
    expect(before).toEqual(fold(purchase.slice(0, at)));
  }
});

test('a session can be folded from any event on', () => {
  for (let at = 0; at < purchase.length; at++) {
    expect(fold(purchase.slice(at)).items.at(-1)?.kind).toBe('ending');
  }
});

test('steps are told in plain words, with a product’s name for its id', () => {
  const calls = fold(purchase).items.filter((item) => item.kind === 'call');
  expect(calls.map((call) => [subjectOf(call), statusOf(call).text])).toEqual([
    ['“tent”', '1 found'],
    ['Ridge 2', 'may have happened'],
  ]);
});

test('a step is not named after the first item of a list', () => {
  const input = { skus: ['p7', 'p8'] };
  const view = fold(journal({ type: 'call.started', call: '1', caller: 'model', tool: 'compare', origin, input }));
  expect(openCalls(view).map(subjectOf)).toEqual(['']);
});

test('one site cannot name another’s products', () => {
  const view = fold(
    journal({
      type: 'call.started',
      call: '3',
      caller: 'model',
      tool: 'add',
      origin: 'https://b.example',
      input: { id: 'p7' },
    }),
    fold(purchase),
  );
  expect(openCalls(view).map(subjectOf)).toEqual(['p7']);
});

test('a session that died leaves no card waiting', () => {
  const view = fold(journal({ type: 'session.ended', recovered: true }), fold(purchase.slice(0, 9)));
  expect(presenceOf(view).state).toBe('idle');
});

test('another session’s events replace the view', () => {
  const update = { draft: '', state: {} as State };
  const first = applyUpdate(useLive.getState(), {
    ...update,
    cursor: { epoch: 1, events: 13, version: 1 },
    events: purchase,
  });
  expect(first.view.tokens).toBe(120);
  expect(applyUpdate(first, { ...update, cursor: { epoch: 2, events: 0, version: 2 } }).view).toEqual(emptyView);
});

test('a handle is named by its place in the result, unless it has several', () => {
  const [home, work, city, phone] = ['{{secret:1}}', '{{secret:2}}', '{{secret:3}}', '{{secret:4}}'];
  const result = { home: { street: home, city }, work: { street: work, city }, people: [{ phone }] };
  const { handleLabels } = fold(
    journal({ type: 'call.ended', call: '1', tool: 'get', outcome: 'ok', sealed: true, result }),
  );
  expect([home, work, city, phone].map((handle) => handleLabels.get(handle))).toEqual([
    'home street',
    'work street',
    '',
    'people 1 phone',
  ]);
});
