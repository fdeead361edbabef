import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

export const views = ['task', 'inspect', 'history', 'memory', 'settings'] as const;
export type View = (typeof views)[number];

interface Place {
  view?: View;
  /** The session that History has open. */
  opened?: string;
  /** What the person has typed and not yet sent. */
  typed: string;
}

/** Where the person is. It outlives a reload of the view, and is never written to disk. */
export const usePlace = create<Place>()(
  persist(() => ({ typed: '' }), { name: 'place', storage: createJSONStorage(() => sessionStorage) }),
);

export function show(view: View) {
  usePlace.setState({ view });
}

/** Opens a stored session in History. */
export function showSession(id: string | undefined) {
  usePlace.setState({ view: 'history', opened: id });
}
