import { create } from 'zustand';
import type { Json } from '../bridge/types';
import { type Live, useLive } from '../session/live';
import { everything, type Filter } from './filter';
import { Log, type Row } from './log';

/** What the detail pane shows. A tool is chosen by its place, so that it stays chosen when it is registered again. */
export type Chosen = { kind: 'row'; row: Row } | { kind: 'tool'; key: string } | { kind: 'frame'; key: string };

interface Inspecting {
  log: Log;
  /** Grows when `log` has changed. */
  version: number;
  filter: Filter;
  chosen?: Chosen;
  /** What the person has entered for each tool, by its key. It stays while they look at something else. */
  drafts: Record<string, Draft | undefined>;
}

/** The input of a call by hand. */
export interface Draft {
  text: string;
  /** The logged input that it began as, if any. */
  start?: Json;
  asJson?: boolean;
  unchecked?: boolean;
}

export const useInspect = create<Inspecting>(() => ({ log: new Log(), version: 0, filter: everything, drafts: {} }));

export function choose(chosen: Chosen) {
  useInspect.setState({ chosen });
}

export function setDraft(key: string, draft: Draft) {
  useInspect.setState(({ drafts }) => ({ drafts: { ...drafts, [key]: draft } }));
}

/** Opens a tool's form on a logged input. */
export function editInput(key: string, start: Json = {}) {
  setDraft(key, { text: typeof start === 'string' ? start : JSON.stringify(start, null, 2), start });
  choose({ kind: 'tool', key });
}

/** However fast events come, the log is drawn at most once in this many milliseconds. */
const drawEvery = 50;
let due = false;

/** Go keeps only a long session's newer events, so the log follows them from the start, whichever view is open. */
function follow({ cursor, events, view }: Live, before: Live) {
  if (events === before.events) return;
  const replaced = cursor.epoch !== before.cursor.epoch;
  if (view.id !== useInspect.getState().log.session || (replaced && events[0]?.type === 'session.started')) {
    useInspect.setState({ log: new Log(view.id), chosen: undefined, filter: everything, drafts: {} });
  }
  const { log } = useInspect.getState();
  for (const event of events.slice(replaced ? 0 : before.events.length)) log.add(event);
  if (due) return;
  due = true;
  setTimeout(() => {
    due = false;
    useInspect.setState(({ version }) => ({ version: version + 1 }));
  }, drawEvery);
}

useLive.subscribe(follow);
