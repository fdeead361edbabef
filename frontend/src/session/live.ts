import { create } from 'zustand';
import { go, messageOf } from '../bridge/go';
import { useProblem } from '../bridge/problem';
import type { Cursor, JournalEvent, State, Update } from '../bridge/types';
import { emptyView, fold, type SessionView } from './fold';

export interface Live {
  cursor: Cursor;
  /** The current session's events. The list only grows, until `cursor.epoch` changes. */
  events: readonly JournalEvent[];
  view: SessionView;
  /** The model's reply so far. */
  draft: string;
  /** Go's state. The shell shows no view before it has come. */
  state: State;
}

export const useLive = create<Live>(() => ({
  cursor: { epoch: 0, events: 0, version: 0 },
  events: [],
  view: emptyView,
  draft: '',
  state: {} as State,
}));

export function applyUpdate(live: Live, { cursor, events = [], draft, state }: Update): Live {
  const before: Pick<Live, 'events' | 'view'> =
    cursor.epoch === live.cursor.epoch ? live : { events: [], view: emptyView };
  return {
    cursor,
    events: events.length > 0 ? before.events.concat(events) : before.events,
    view: fold(events, before.view),
    draft,
    // Most updates leave the state as it was, and then need not render what shows it.
    state: JSON.stringify(state) === JSON.stringify(live.state) ? live.state : state,
  };
}

/** Follows Go for as long as the window is open. */
export async function follow() {
  try {
    for (;;) {
      const update = await go.Watch(useLive.getState().cursor);
      useLive.setState((live) => applyUpdate(live, update));
    }
  } catch (error) {
    useProblem.setState({ problem: messageOf(error) });
  }
}
