import type { Caller, Outcome } from '../bridge/types';
import type { Tone } from '../ui/Badge';
import type { CallRow, Row } from './log';

export type Status = Outcome | 'waiting' | 'running' | 'off schema';

export const tones: Record<Status, Tone> = {
  ok: 'good',
  error: 'bad',
  'off schema': 'bad',
  invalid: 'bad',
  denied: 'plain',
  cancelled: 'plain',
  unknown: 'warn',
  waiting: 'warn',
  running: 'plain',
};

export const callers: Record<Caller, string> = {
  model: 'model',
  hand: 'hand',
  mcp: 'MCP',
  page: 'page',
  replay: 'replay',
  eval: 'eval',
  gate: 'card',
};

export function statusOf({ ended, phases }: CallRow): Status {
  if (ended) return ended.brokeSchema ? 'off schema' : ended.outcome;
  const last = phases.at(-1);
  return last?.kind === 'person' && last.to === undefined ? 'waiting' : 'running';
}

export interface Filter {
  text: string;
  status: string;
  caller: string;
  /** Rows up to this `seq` have been cleared from view. */
  after: number;
}

export const everything: Filter = { text: '', status: '', caller: '', after: 0 };

/** The rows that hold every word of the text, and none that is written with a minus before it. */
export function filtered(rows: readonly Row[], { text, status, caller, after }: Filter): readonly Row[] {
  const tests = (text.toLowerCase().match(/\S+/g) ?? []).map((word) =>
    /^-./.test(word) ? (row: Row) => !row.text.includes(word.slice(1)) : (row: Row) => row.text.includes(word),
  );
  if (status) tests.unshift((row) => row.kind === 'call' && statusOf(row) === status);
  if (caller) tests.unshift((row) => row.kind === 'call' && row.started.caller === caller);
  if (tests.length === 0 && after === 0) return rows;
  return rows.filter((row) => row.seq > after && tests.every((passes) => passes(row)));
}
