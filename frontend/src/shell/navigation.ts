import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

export const views = ['task', 'inspect', 'history', 'memory', 'settings'] as const;
export type View = (typeof views)[number];

interface Navigation {
  view?: View;
  /** The session that History has open. */
  opened?: string;
  /** What the person has typed and not yet sent. */
  typed: string;
}

/** Where the person is. It outlives a reload of the view, and is never written to disk. */
export const useNavigation = create<Navigation>()(
  persist(() => ({ typed: '' }), { name: 'place', storage: createJSONStorage(() => sessionStorage) }),
);

export function show(view: View) {
  useNavigation.setState({ view });
}

/** Opens a stored session in History. */
export function showSession(id: string | undefined) {
  useNavigation.setState({ view: 'history', opened: id });
}
