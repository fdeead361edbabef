import type {
  JournalEvent,
  Label,
  Order,
  PageOpened,
  QuestionAnswered,
  QuestionAsked,
  SessionReduced,
  TaskEnded,
  Tool,
} from '../bridge/types';
import { type CallIndex, type CallState, changesTo, type Decision, type EventOf, findCall, startCall } from './calls';
import { handleLabelsIn, namesFor } from './names';

export interface Call extends CallState {
  /** What the site calls the ids in its input. */
  names: ReadonlyMap<string, string>;
  /** The order that it tried to place, as the ledger last had it. */
  order?: Order;
}

/** One entry of the conversation. `seq` is that of the event that began it. */
export type Item = { seq: number } & (
  | { kind: 'person'; text: string }
  | { kind: 'assistant'; text: string }
  | ({ kind: 'call' } & Call)
  | ({ kind: 'decision' } & Decision)
  | { kind: 'question'; asked: QuestionAsked; answered?: QuestionAnswered }
  | { kind: 'order'; order: Order }
  | { kind: 'paused' | 'resumed' }
  | { kind: 'ending'; ended: TaskEnded }
  | { kind: 'reduced'; reduced: SessionReduced }
);

/** What a session's events add up to, live or recorded. */
export interface SessionView {
  id: string;
  items: Item[];
  /** The cards and questions that wait for an answer, oldest first. */
  pending: EventOf<'approval.asked' | 'question.asked'>[];
  /** Where in `items` each call that has not ended is, by its id. */
  open: ReadonlyMap<string, number>;
  /** The same for the call of each pending card or question. */
  asking: ReadonlyMap<string, number>;
  task: 'none' | 'running' | 'paused';
  /** Why the model is asked again, while that wait lasts. */
  retry?: EventOf<'model.waiting'>;
  page?: PageOpened;
  tools: Tool[];
  tokens: number;
  /** What each handle is called: where in its sealed result it stood, or else its label. */
  handleLabels: ReadonlyMap<string, string>;
}

export const emptyView: SessionView = {
  id: '',
  items: [],
  pending: [],
  open: new Map(),
  asking: new Map(),
  task: 'none',
  tools: [],
  tokens: 0,
  handleLabels: new Map(),
};

type Draft = SessionView & CallIndex<number>;

/** Returns the view after more events. It changes nothing that it is given, and untouched items keep their identity. */
export function fold(events: readonly JournalEvent[], before = emptyView): SessionView {
  if (events.length === 0) return before;
  const view: Draft = {
    ...before,
    items: [...before.items],
    open: new Map(before.open),
    asking: new Map(before.asking),
  };
  for (const event of events) {
    view.id = event.session;
    foldTask(view, event);
    const ofCall = foldCall(view, event);
    foldAsking(view, event, ofCall);
    if (event.type === 'order.changed') foldOrder(view, event);
    if ('labels' in event && event.labels) view.handleLabels = withLabels(view.handleLabels, event.labels);
  }
  return view;
}

/** Adds the vault's labels for the handles that their path in a result has not named. */
function withLabels(known: SessionView['handleLabels'], labels: readonly Label[]): SessionView['handleLabels'] {
  const unnamed = labels.filter(({ handle }) => !known.get(handle));
  return new Map([...known, ...unnamed.map(({ handle, label }) => [handle, label] as const)]);
}

export function openCalls(view: SessionView): Call[] {
  return [...view.open.values()].map((at) => view.items[at]).filter((item) => item?.kind === 'call');
}

function foldTask(view: Draft, event: JournalEvent) {
  const { seq } = event;
  switch (event.type) {
    case 'task.started':
      view.task = 'running';
      if (event.text) view.items.push({ seq, kind: 'person', text: event.text });
      break;
    case 'task.instructed':
      if (event.text) view.items.push({ seq, kind: 'person', text: event.text });
      break;
    case 'task.paused':
      view.task = 'paused';
      view.items.push({ seq, kind: 'paused' });
      break;
    case 'task.resumed':
      view.task = 'running';
      view.items.push({ seq, kind: 'resumed' });
      break;
    case 'task.ended':
      view.task = 'none';
      view.retry = undefined;
      if (event.ending !== 'done' || event.closing) view.items.push({ seq, kind: 'ending', ended: event });
      break;
    case 'model.waiting':
      view.retry = event;
      break;
    case 'model.replied':
      view.retry = undefined;
      view.tokens += (event.inputTokens ?? 0) + (event.outputTokens ?? 0);
      if (event.text?.trim()) view.items.push({ seq, kind: 'assistant', text: event.text });
      break;
    case 'page.opened':
      view.page = event;
      break;
    case 'tools.changed':
      view.tools = [...view.tools.filter((tool) => !event.removed?.includes(tool.id)), ...(event.added ?? [])];
      break;
    case 'session.reduced':
      view.items.push({ seq, kind: 'reduced', reduced: event });
      break;
    case 'session.ended':
      // A process that died closed nothing, and a continued session starts from a fresh tab.
      Object.assign(view, { task: 'none', retry: undefined, pending: [], tools: [] });
      break;
  }
}

/** Says whether the event changed a call. */
function foldCall(view: Draft, event: JournalEvent): boolean {
  if (event.type === 'call.started') {
    const names = namesFor(event.input, () => recentResults(view, event.origin));
    view.open.set(event.call, view.items.length);
    view.items.push({ seq: event.seq, kind: 'call', ...startCall(event), names });
    return true;
  }
  if (event.type === 'call.ended' && event.sealed)
    view.handleLabels = new Map([...handleLabelsIn(event.result), ...view.handleLabels]);
  const at = findCall(view, event) ?? -1;
  const item = view.items[at];
  if (item?.kind !== 'call') return false;
  view.items[at] = { ...item, ...changesTo(item, event) };
  return true;
}

/** An order stands with its call. It stands alone if it has none, as when the person let a page's own request through. */
function foldOrder(view: Draft, { seq, order }: EventOf<'order.changed'>) {
  const at = view.items.findLastIndex((item) =>
    item.kind === 'call' ? item.started.call === order.call : item.kind === 'order' && item.order.key === order.key,
  );
  const item = view.items[at];
  if (item?.kind === 'call' || item?.kind === 'order') view.items[at] = { ...item, order };
  else view.items.push({ seq, kind: 'order', order });
}

function recentResults(view: Draft, origin: string | undefined) {
  return view.items
    .slice(-40)
    .map((item) => (item.kind === 'call' && item.started.origin === origin ? item.ended?.result : undefined));
}

function foldAsking(view: Draft, event: JournalEvent, ofCall: boolean) {
  switch (event.type) {
    case 'approval.asked':
      view.pending = [...view.pending, event];
      // A card can come after its call, or have none: a request that was held, or a page's dialog.
      if (!ofCall) view.items.push({ seq: event.seq, kind: 'decision', asked: event });
      break;
    case 'question.asked':
      view.pending = [...view.pending, event];
      view.items.push({ seq: event.seq, kind: 'question', asked: event });
      break;
    case 'approval.answered':
    case 'question.answered': {
      view.pending = view.pending.filter(({ id }) => id !== event.id);
      if (ofCall && event.type === 'approval.answered') break;
      const at = view.items.findLastIndex((item) => 'asked' in item && item.asked.id === event.id);
      const item = view.items[at];
      if (item?.kind === 'question' && event.type === 'question.answered')
        view.items[at] = { ...item, answered: event };
      if (item?.kind === 'decision' && event.type === 'approval.answered')
        view.items[at] = { ...item, answered: event };
      break;
    }
  }
}
