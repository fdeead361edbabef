import type { JournalEvent, Tool } from '../bridge/types';
import type { EventOf } from '../session/fold';
import { toolKey } from './tools';

/** One request to the model and its reply. The request of `next` holds what the model was told of its calls. */
export interface Exchange {
  asked: EventOf<'model.asked'>;
  replied?: EventOf<'model.replied'>;
  next?: EventOf<'model.asked'>;
  calls: number;
}

export interface Decision {
  asked: EventOf<'approval.asked'>;
  answered?: EventOf<'approval.answered'>;
}

/** A stretch of a call's time, in milliseconds since 1970. The last has no end while the call is open. */
export interface Phase {
  kind: 'person' | 'running';
  from: number;
  to?: number;
}

interface Dated {
  seq: number;
  at: number;
  /** What the filter searches, in lower case. */
  text: string;
}

export interface CallRow extends Dated {
  kind: 'call';
  started: EventOf<'call.started'>;
  ended?: EventOf<'call.ended'>;
  sent: boolean;
  tool?: Tool;
  decisions: Decision[];
  phases: Phase[];
  /** The characters of its result. */
  size: number;
  /** The reply that asked for it, and which of that reply's calls it is. */
  exchange?: { of: Exchange; index: number };
}

export interface ToolsRow extends Dated {
  kind: 'tools';
  appeared: Tool[];
  changed: { before: Tool; after: Tool }[];
  went: Tool[];
}

export interface PageRow extends Dated {
  kind: 'page';
  url: string;
}

export type Row = CallRow | ToolsRow | PageRow;

/** The oldest rows go when the log passes one of these. History keeps all. */
const mostRows = 200_000;
const mostCharacters = 100_000_000;
const searchedCharacters = 300;
/** Tools that appear within this many milliseconds share a row. */
const burst = 1000;

const countedAs = (origin: string | undefined, name: string) => `${origin} ${name}`;

/** A session's events as rows. It changes in place, so that an event costs the same however long the log is. */
export class Log {
  rows: Row[] = [];
  /** How many of the oldest rows have gone. */
  dropped = 0;
  seq = 0;
  private characters = 0;
  private readonly tools = new Map<string, Tool>();
  private readonly counts = new Map<string, number>();
  private readonly open = new Map<string, CallRow>();
  private readonly cards = new Map<string, { row: CallRow; decision?: Decision }>();
  private lastCall?: CallRow;
  private exchange?: Exchange;

  constructor(readonly session = '') {}

  get busy(): boolean {
    return this.open.size > 0;
  }

  callsOf(tool: Tool): number {
    return this.counts.get(countedAs(tool.origin, tool.name)) ?? 0;
  }

  /** Passes over an event that it has had. */
  add(event: JournalEvent) {
    if (event.seq <= this.seq) return;
    this.seq = event.seq;
    const at = Date.parse(event.time);
    switch (event.type) {
      case 'page.opened':
        return this.push({ kind: 'page', seq: event.seq, at, text: event.url.toLowerCase(), url: event.url });
      case 'tools.changed':
        return this.toolsChanged(event, at);
      case 'call.started':
        return this.callStarted(event, at);
      case 'call.sent':
      case 'call.waiting':
      case 'call.ended':
        return this.callWentOn(event, at);
      case 'approval.asked':
      case 'question.asked':
        return this.asked(event, at);
      case 'approval.answered':
      case 'question.answered':
        return this.answered(event, at);
      case 'model.asked':
        if (this.exchange) this.exchange.next = event;
        this.exchange = { asked: event, calls: 0 };
        return;
      case 'model.replied':
        if (this.exchange) this.exchange.replied = event;
        return;
      case 'task.ended':
        this.exchange = undefined;
        return;
      case 'session.ended':
        this.tools.clear();
        this.open.clear();
    }
  }

  private push(row: Row) {
    this.rows.push(row);
    if (this.rows.length <= mostRows && this.characters <= mostCharacters) return;
    const gone = this.rows.splice(0, Math.ceil(this.rows.length / 4));
    this.dropped += gone.length;
    for (const old of gone) if (old.kind === 'call') this.characters -= old.size;
  }

  private toolsChanged({ seq, removed = [], added = [] }: EventOf<'tools.changed'>, at: number) {
    const went = new Map(removed.flatMap((id) => this.tools.get(id) ?? []).map((tool) => [toolKey(tool), tool]));
    const row: ToolsRow = { kind: 'tools', seq, at, text: '', appeared: [], changed: [], went: [] };
    for (const id of removed) this.tools.delete(id);
    for (const after of added) {
      const before = went.get(toolKey(after));
      went.delete(toolKey(after));
      this.tools.set(after.id, after);
      if (!before) row.appeared.push(after);
      else if (differences(before, after).length > 0) row.changed.push({ before, after });
    }
    row.went = [...went.values()];
    const all = [...row.appeared, ...row.changed.map(({ after }) => after), ...row.went];
    row.text = all.map(({ name }) => name.toLowerCase()).join(' ');
    const last = this.rows.at(-1);
    if (last?.kind === 'tools' && at - last.at < burst && all.length === row.appeared.length) {
      last.appeared = last.appeared.concat(row.appeared);
      last.text += ` ${row.text}`;
    } else if (all.length > 0) this.push(row);
  }

  private callStarted(started: EventOf<'call.started'>, at: number) {
    const input = JSON.stringify(started.input) ?? '';
    const row: CallRow = {
      kind: 'call',
      seq: started.seq,
      at,
      text: `${started.tool} ${started.origin ?? ''} ${input.slice(0, searchedCharacters)}`.toLowerCase(),
      started,
      sent: false,
      tool: this.tools.get(started.toolId ?? ''),
      decisions: [],
      phases: [],
      size: 0,
    };
    if (this.exchange && ['model', 'eval'].includes(started.caller)) {
      row.exchange = { of: this.exchange, index: this.exchange.calls++ };
    }
    const key = countedAs(started.origin, started.tool);
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    this.open.set(started.call, row);
    if (started.caller !== 'gate' && started.caller !== 'page') this.lastCall = row;
    this.push(row);
  }

  private callWentOn(event: EventOf<'call.sent' | 'call.waiting' | 'call.ended'>, at: number) {
    const row = this.open.get(event.call);
    if (!row) return;
    if (event.type !== 'call.ended') {
      row.sent = true;
      return enter(row, at, event.type === 'call.sent' ? 'running' : 'person');
    }
    enter(row, at);
    const result = typeof event.result === 'string' ? event.result : (JSON.stringify(event.result) ?? '');
    Object.assign(row, { ended: event, size: result.length });
    row.text += ` ${event.error ?? ''} ${result.slice(0, searchedCharacters)}`.toLowerCase();
    this.characters += row.size;
    this.open.delete(event.call);
  }

  /** A request that is held just after its call has ended still belongs to that call. */
  private asked(event: EventOf<'approval.asked' | 'question.asked'>, at: number) {
    const row = event.call === this.lastCall?.started.call ? this.lastCall : this.open.get(event.call ?? '');
    if (!row) return;
    const decision = event.type === 'approval.asked' ? { asked: event } : undefined;
    if (decision) row.decisions.push(decision);
    this.cards.set(event.id, { row, decision });
    if (!row.ended) enter(row, at, 'person');
  }

  private answered(event: EventOf<'approval.answered' | 'question.answered'>, at: number) {
    const { row, decision } = this.cards.get(event.id) ?? {};
    this.cards.delete(event.id);
    if (decision && event.type === 'approval.answered') decision.answered = event;
    if (!row || row.ended) return;
    if (event.by === 'auto-approve' && row.phases.at(-1)?.kind === 'person') row.phases.pop();
    enter(row, at, row.sent ? 'running' : undefined);
  }
}

function enter(row: CallRow, at: number, kind?: Phase['kind']) {
  const last = row.phases.at(-1);
  if (last) last.to ??= at;
  if (kind) row.phases.push({ kind, from: at });
}

const definition = ['title', 'description', 'class', 'sensitive', 'hints', 'inputSchema', 'outputSchema'] as const;

/** The parts of a tool's definition that differ between two registrations. */
export function differences(before: Tool, after: Tool) {
  return definition.filter((part) => JSON.stringify(before[part]) !== JSON.stringify(after[part]));
}

/** The text that the model was given as a call's result, once it has been sent. */
export function toldToModel({ exchange }: CallRow): string | undefined {
  return exchange?.of.next?.messages?.filter(({ role }) => role === 'tool')[exchange.index]?.text;
}
