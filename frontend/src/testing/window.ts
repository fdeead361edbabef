import { act } from '@testing-library/react';
import { type Mock, vi } from 'vitest';
import type { Intents, JournalEvent, State } from '../bridge/types';
import { fold } from '../session/fold';
import { useLive } from '../session/live';
import { useNavigation } from '../shell/navigation';

/** Stands in for Go behind the bridge. Each intent is recorded, and gives null unless `answers` has it. */
export function fakeGo(answers: Partial<Intents> = {}): Record<keyof Intents, Mock> {
  const made: Record<string, Mock> = {};
  const intents = new Proxy({} as Record<keyof Intents, Mock>, {
    get(_, name: keyof Intents) {
      made[name] ??= vi.fn(answers[name] ?? (async () => null));
      return made[name];
    },
  });
  window.go = { companion: { Companion: intents } };
  useNavigation.setState(useNavigation.getInitialState(), true);
  return intents;
}

/** Makes these the live session's events, as an update from Go would. */
export function showLive(events: JournalEvent[], state: Partial<State> = {}) {
  const view = fold(events);
  const running = view.task !== 'none';
  const usual = { activity: running ? 'task' : 'idle', busy: running, model: { name: 'A model' }, shops: [] };
  act(() => useLive.setState({ events, view, state: { ...usual, ...state } as State }));
}
