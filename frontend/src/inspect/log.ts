import type { JournalEvent, Tool } from '../bridge/types';
import { type CallIndex, type CallState, changesTo, type EventOf, findCall, startCall } from '../session/calls';
import { toolKey } from './tools';

/** One request to the model and its reply. The request of `next` holds what the model was told of its calls. */
export interface Exchange {
  asked: EventOf<'model.asked'>;
  replied?: EventOf<'model.replied'>;
  next?: EventOf<'model.asked'>;
  calls: number;
}

interface Dated {
  seq: number;
  at: number;
  /** What the filter searches, in lower case. */
  text: string;
}

export interface CallRow extends Dated, CallState {
  kind: 'call';
  tool?: Tool;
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
const burstMillis = 1000;
/** A tool that is back within this many milliseconds, as after a reload, has not gone. */
const returnMillis = 10_000;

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
  private readonly calls: CallIndex<CallRow> = { open: new Map(), asking: new Map() };
  /** The tools that have gone since the last call, by key, with the rows that say so. */
  private readonly gone = new Map<string, { tool: Tool; row: ToolsRow }>();
  private lastCall?: CallRow;
  private exchange?: Exchange;

  constructor(readonly session = '') {}

  get busy(): boolean {
    return this.calls.open.size > 0;
  }

  callsOf(tool: Tool): number {
    return this.counts.get(countedAs(tool.origin, tool.name)) ?? 0;
  }

  /** Ignores an event that it has seen before. */
  add(event: JournalEvent) {
    if (event.seq <= this.seq) return;
    this.seq = event.seq;
    const at = Date.parse(event.time);
    this.updateCall(event);
    switch (event.type) {
      case 'page.opened':
        return this.push({ kind: 'page', seq: event.seq, at, text: event.url.toLowerCase(), url: event.url });
      case 'tools.changed':
        return this.toolsChanged(event, at);
      case 'call.started':
        return this.callStarted(event, at);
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
      const before = went.get(toolKey(after)) ?? this.takeBack(toolKey(after), at);
      went.delete(toolKey(after));
      this.tools.set(after.id, after);
      if (!before) row.appeared.push(after);
      else if (differences(before, after).length > 0) row.changed.push({ before, after });
    }
    row.went = [...went.values()];
    for (const [key, tool] of went) this.gone.set(key, { tool, row });
    const all = toolsOf(row);
    row.text = searchText(all);
    const last = this.rows.at(-1);
    if (last?.kind === 'tools' && at - last.at < burstMillis && all.length === row.appeared.length) {
      last.appeared = last.appeared.concat(row.appeared);
      last.text += ` ${row.text}`;
    } else if (all.length > 0) this.push(row);
  }

  /** Takes a tool that is back out of the row that said it had gone, and gives it as it was. */
  private takeBack(key: string, at: number): Tool | undefined {
    const gone = this.gone.get(key);
    this.gone.delete(key);
    if (!gone || at - gone.row.at > returnMillis) return undefined;
    const { tool, row } = gone;
    row.went = row.went.filter((other) => other !== tool);
    row.text = searchText(toolsOf(row));
    if (row.text === '' && this.rows.includes(row)) this.rows.splice(this.rows.lastIndexOf(row), 1);
    return tool;
  }

  private callStarted(started: EventOf<'call.started'>, at: number) {
    this.gone.clear();
    const input = JSON.stringify(started.input) ?? '';
    const row: CallRow = {
      kind: 'call',
      seq: started.seq,
      at,
      text: `${started.tool} ${started.origin ?? ''} ${input.slice(0, searchedCharacters)}`.toLowerCase(),
      ...startCall(started),
      tool: this.tools.get(started.toolId ?? ''),
      size: 0,
    };
    if (this.exchange && ['model', 'eval'].includes(started.caller)) {
      row.exchange = { of: this.exchange, index: this.exchange.calls++ };
    }
    const key = countedAs(started.origin, started.tool);
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    this.calls.open.set(started.call, row);
    if (started.caller !== 'gate' && started.caller !== 'page') this.lastCall = row;
    this.push(row);
  }

  private updateCall(event: JournalEvent) {
    // A request that is held just after its call has ended still belongs to that call.
    const late = 'call' in event && event.call === this.lastCall?.started.call ? this.lastCall : undefined;
    const row = findCall(this.calls, event, late);
    if (!row) return;
    Object.assign(row, changesTo(row, event));
    if (event.type !== 'call.ended') return;
    const result = typeof event.result === 'string' ? event.result : (JSON.stringify(event.result) ?? '');
    row.size = result.length;
    row.text += ` ${event.error ?? ''} ${result.slice(0, searchedCharacters)}`.toLowerCase();
    this.characters += row.size;
  }
}

const toolsOf = (row: ToolsRow) => [...row.appeared, ...row.changed.map(({ after }) => after), ...row.went];

const searchText = (tools: Tool[]) => tools.map(({ name }) => name.toLowerCase()).join(' ');

const definition = ['title', 'description', 'class', 'sensitive', 'hints', 'inputSchema', 'outputSchema'] as const;

/** The parts of a tool's definition that differ between two registrations. */
export function differences(before: Tool, after: Tool) {
  return definition.filter((part) => JSON.stringify(before[part]) !== JSON.stringify(after[part]));
}

/** The text that the model was given as a call's result, once it has been sent. */
export function toldToModel({ exchange }: CallRow): string | undefined {
  return exchange?.of.next?.messages?.filter(({ role }) => role === 'tool')[exchange.index]?.text;
}
