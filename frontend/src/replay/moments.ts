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
  const unseen = new Set<string>();
  let growing = false;
  for (const [i, event] of events.entries()) {
    if (event.type === 'call.started' && !isShownCall(event)) unseen.add(event.call);
    const last = moments.at(-1);
    if (stops(event, unseen)) {
      moments.push({ event, end: i + 1 });
      growing = true;
    } else if (['call.started', 'approval.answered', 'question.answered', 'session.ended'].includes(event.type)) {
      growing = false;
    } else if (last && growing) {
      last.end = i + 1;
    }
  }
  return moments;
}

function stops(event: JournalEvent, unseen: Set<string>): boolean {
  switch (event.type) {
    case 'model.replied':
      return Boolean(event.text?.trim());
    case 'page.opened':
      return !event.call;
    case 'call.ended':
      return !unseen.has(event.call);
    case 'task.ended':
      return event.ending !== 'done';
    default:
      return always.includes(event.type);
  }
}

const always: JournalEvent['type'][] = [
  'task.started',
  'task.instructed',
  'task.paused',
  'approval.asked',
  'question.asked',
  'call.waiting',
  'session.reduced',
];

const stride = 2000;

/** Gives the view after any number of events. It keeps some views on the way, so that scrubbing a long session is quick. */
export function viewsOf(events: readonly JournalEvent[]): (end: number) => SessionView {
  const kept = [emptyView];
  return (end) => {
    const nearest = Math.floor(end / stride);
    for (let i = kept.length; i <= nearest; i++) {
      kept.push(fold(events.slice((i - 1) * stride, i * stride), kept[i - 1]));
    }
    return fold(events.slice(nearest * stride, end), kept[nearest]);
  };
}

/** The call that a moment is about, as it stands in the view. */
export function callOf({ event }: Moment, view: SessionView): Call | undefined {
  const id = event.type !== 'page.opened' && 'call' in event ? event.call : undefined;
  const item = view.items.findLast((other) => other.kind === 'call' && other.started.call === id);
  return item?.kind === 'call' ? item : undefined;
}

/** The last picture among the events, unless the page has moved on since. */
export function pictureIn(events: readonly JournalEvent[], end: number): EventOf<'picture.taken'> | undefined {
  for (let i = end - 1; i >= 0; i--) {
    const event = events[i];
    if (event?.type === 'picture.taken') return event;
    if (event?.type === 'page.opened') break;
  }
  return undefined;
}
