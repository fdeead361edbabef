import type { JournalEvent } from '../bridge/types';
import { isShownCall } from '../session/Conversation';
import type { EventOf } from '../session/calls';
import { type Call, emptyView, fold, type SessionView } from '../session/fold';

/** A place at which the timeline stops. */
export interface Moment {
  /** What happens in it. */
  event: JournalEvent;
  /** How many events are behind it, with those that only follow from it. */
  end: number;
}

/** Finds what a person would call a step: something said, opened, asked or answered by the page. */
export function momentsOf(events: readonly JournalEvent[]): Moment[] {
  const moments: Moment[] = [];
  const hiddenCalls = new Set<string>();
  let extendsLast = false;
  for (const [i, event] of events.entries()) {
    if (event.type === 'call.started' && !isShownCall(event)) hiddenCalls.add(event.call);
    const last = moments.at(-1);
    if (isStop(event, hiddenCalls)) {
      moments.push({ event, end: i + 1 });
      extendsLast = true;
    } else if (['call.started', 'approval.answered', 'question.answered', 'session.ended'].includes(event.type)) {
      extendsLast = false;
    } else if (last && extendsLast) {
      last.end = i + 1;
    }
  }
  return moments;
}

function isStop(event: JournalEvent, hiddenCalls: Set<string>): boolean {
  switch (event.type) {
    case 'model.replied':
      return Boolean(event.text?.trim());
    case 'page.opened':
      return !event.call;
    case 'call.ended':
      return !hiddenCalls.has(event.call);
    case 'task.ended':
      return event.ending !== 'done';
    default:
      return alwaysStops.includes(event.type);
  }
}

const alwaysStops: JournalEvent['type'][] = [
  'task.started',
  'task.instructed',
  'task.paused',
  'approval.asked',
  'question.asked',
  'call.waiting',
  'session.reduced',
];

const eventsPerKeptView = 2000;

/** Gives the view after any number of events. It keeps some views on the way, so that scrubbing a long session is quick. */
export function viewsOf(events: readonly JournalEvent[]): (end: number) => SessionView {
  const kept = [emptyView];
  return (end) => {
    const nearest = Math.floor(end / eventsPerKeptView);
    for (let i = kept.length; i <= nearest; i++) {
      kept.push(fold(events.slice((i - 1) * eventsPerKeptView, i * eventsPerKeptView), kept[i - 1]));
    }
    return fold(events.slice(nearest * eventsPerKeptView, end), kept[nearest]);
  };
}

/** The call that a moment is about, as it stands in the view. */
export function callOf({ event }: Moment, view: SessionView): Call | undefined {
  const id = event.type !== 'page.opened' && 'call' in event ? event.call : undefined;
  const item = view.items.findLast((other) => other.kind === 'call' && other.started.call === id);
  return item?.kind === 'call' ? item : undefined;
}

/** A picture for a step. One is taken only in a quiet moment, so it may be of an earlier step. */
export interface Pictured {
  taken: EventOf<'picture.taken'>;
  older: boolean;
}

/** The picture that was taken after a call, if any was. */
export function pictureAfter(events: readonly JournalEvent[], call: string | undefined): Pictured | undefined {
  const taken = call && events.findLast((event) => event.type === 'picture.taken' && event.call === call);
  return taken && taken.type === 'picture.taken' ? { taken, older: false } : undefined;
}

/** The last picture among the first `end` events, unless the page has moved on since. */
export function pictureIn(events: readonly JournalEvent[], end: number): Pictured | undefined {
  const cartReads = new Set(events.flatMap((e) => (e.type === 'call.started' && e.caller === 'gate' ? e.call : [])));
  const lastCall = events.slice(0, end).findLast((e) => e.type === 'call.sent' && !cartReads.has(e.call));
  for (let i = end - 1; i >= 0; i--) {
    const event = events[i];
    if (event?.type === 'page.opened') break;
    if (event?.type !== 'picture.taken') continue;
    const pictured = lastCall?.type !== 'call.sent' || lastCall.call === event.call;
    return { taken: event, older: !pictured && (lastCall.seq > event.seq || Boolean(event.call)) };
  }
  return undefined;
}
