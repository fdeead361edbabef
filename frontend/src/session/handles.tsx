import { createContext, type ReactNode, useContext, useMemo, useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useQuery } from '../bridge/useQuery';
import { detailLabel } from '../settings/detailFields';
import { plain, words } from '../ui/text';
import { useLive } from './live';

interface Scope {
  /** Each session numbers its own handles. Go has their values only for the session that is live. */
  session: string;
  /** What a stored session's handles are called. The live session's labels need not be given. */
  labels?: ReadonlyMap<string, string>;
}

const ScopeContext = createContext<Scope>({ session: '' });

/** Says which session the handles below it belong to. */
export function HandleScope({ session, labels, children }: Scope & { children: ReactNode }) {
  const scope = useMemo(() => ({ session, labels }), [session, labels]);
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}

/** The id of the session that is shown here. */
export function useShownSession(): string {
  return useContext(ScopeContext).session;
}

/** What the person may learn of a handle. The value is fetched when they ask, and dropped when they hide it. */
export function useHandle(handle: string) {
  const { session, labels } = useContext(ScopeContext);
  const { data: held } = useQuery(() => go.Handle(session, handle), [session, handle]);
  const liveLabel = useLive(({ view }) => (view.id === session ? view.handleLabels.get(handle) : undefined));
  const [value, setValue] = useState<string>();
  return {
    /** Whether the value is still in the vault. */
    held: Boolean(held),
    shared: held?.shared && plain(held.shared),
    label: plain(
      detailLabel(handle) || words(liveLabel || labels?.get(handle) || held?.label || 'private value').toLowerCase(),
    ),
    value: held && value !== undefined ? plain(value) : undefined,
    toggle: () => (value === undefined ? attempt(go.Reveal(session, handle).then(setValue)) : setValue(undefined)),
  };
}
