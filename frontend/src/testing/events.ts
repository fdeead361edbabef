import type { JournalEvent } from '../bridge/types';

type Body<E = JournalEvent> = E extends JournalEvent ? Omit<E, 'seq' | 'time' | 'session'> : never;

/** Numbers bodies as a journal would. */
export function journal(...bodies: Body[]): JournalEvent[] {
  return bodies.map((body, i) => ({ seq: i + 1, time: '2027-01-03T12:00:00Z', session: 's', ...body }));
}
