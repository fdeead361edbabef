import type { JournalEvent } from '../bridge/types';

export type EventOf<T extends JournalEvent['type']> = Extract<JournalEvent, { type: T }>;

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

/** One call, from its start to its end. The conversation and the Inspect log each add their own fields to it. */
export interface CallState {
  started: EventOf<'call.started'>;
  decisions: Decision[];
  phases: Phase[];
  /** Whether it has passed the gate. */
  sent: boolean;
  /** Why the page waits for the person. */
  waiting?: string;
  /** What the person should know before they finish in the page. */
  warning?: string;
  ended?: EventOf<'call.ended'>;
}

export function startCall(started: EventOf<'call.started'>): CallState {
  return { started, decisions: [], phases: [], sent: false };
}

/** The fields of a call that one of its events changes. */
export function changesTo(call: CallState, event: JournalEvent): Partial<CallState> {
  const enter = (kind?: Phase['kind'], phases = call.phases) =>
    call.ended ? call.phases : nextPhase(phases, Date.parse(event.time), kind);
  switch (event.type) {
    case 'call.sent':
      return { sent: true, phases: enter('running') };
    case 'call.waiting':
      return { sent: true, waiting: event.reason, warning: event.warning, phases: enter('person') };
    case 'call.ended':
      return { ended: event, phases: enter() };
    case 'approval.asked':
      return { decisions: [...call.decisions, { asked: event }], phases: enter('person') };
    case 'question.asked':
      return { phases: enter('person') };
    case 'approval.answered':
    case 'question.answered': {
      const nobodyWaited = event.by === 'auto-approve' && call.phases.at(-1)?.kind === 'person';
      const answer = (d: Decision) =>
        event.type === 'approval.answered' && d.asked.id === event.id ? { ...d, answered: event } : d;
      return {
        decisions: call.decisions.map(answer),
        phases: enter(call.sent ? 'running' : undefined, nobodyWaited ? call.phases.slice(0, -1) : call.phases),
      };
    }
    default:
      return {};
  }
}

function nextPhase(phases: Phase[], at: number, kind?: Phase['kind']): Phase[] {
  const closed = phases.map((phase) => (phase.to === undefined ? { ...phase, to: at } : phase));
  return kind ? [...closed, { kind, from: at }] : closed;
}

/** The calls that events can still change. A `Place` is a view's way to find one: its position, or its row. */
export interface CallIndex<Place> {
  /** By the call's id, until it ends. */
  open: Map<string, Place>;
  /** By the id of the call's card or question, until that is answered, which may be after the call has ended. */
  asking: Map<string, Place>;
}

/**
 * Finds the call that an event belongs to, and keeps `index` up to date. A card that comes after its call has ended
 * belongs to `late`, if that is given.
 */
export function findCall<Place>(index: CallIndex<Place>, event: JournalEvent, late?: Place): Place | undefined {
  const take = (from: Map<string, Place>, id: string) => {
    const place = from.get(id);
    from.delete(id);
    return place;
  };
  switch (event.type) {
    case 'call.sent':
    case 'call.waiting':
      return index.open.get(event.call);
    case 'call.ended':
      return take(index.open, event.call);
    case 'approval.asked':
    case 'question.asked': {
      const place = index.open.get(event.call ?? '') ?? late;
      if (place !== undefined) index.asking.set(event.id, place);
      return place;
    }
    case 'approval.answered':
    case 'question.answered':
      return take(index.asking, event.id);
    case 'session.ended':
      index.open.clear();
      index.asking.clear();
      return undefined;
    default:
      return undefined;
  }
}
