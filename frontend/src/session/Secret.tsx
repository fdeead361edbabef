import { createContext, useContext, useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useQuery } from '../bridge/useQuery';
import { detailLabel } from '../settings/detailFields';
import { Badge } from '../ui/Badge';
import { plain, splitHandles, words } from '../ui/text';
import { useLive } from './live';

/** The session whose handles are shown below. Go has values only for the one that is live. */
export const HandlesOf = createContext('');

/** What a stored session's handles are called. Without it, the live session's names are used. */
export const PlacesOf = createContext<ReadonlyMap<string, string> | undefined>(undefined);

/** What the person may learn of a handle. The value is fetched when they ask, and dropped when they hide it. */
export function useHandle(handle: string) {
  const session = useContext(HandlesOf);
  const { data: held } = useQuery(() => go.Handle(session, handle), [session, handle]);
  const place = useLive(({ view }) => (view.id === session ? view.places.get(handle) : undefined));
  const stored = useContext(PlacesOf)?.get(handle);
  const [value, setValue] = useState<string>();
  return {
    /** Whether the value is still in the vault. */
    held: Boolean(held),
    shared: held?.shared && plain(held.shared),
    label: plain(detailLabel(handle) || words(place || stored || held?.label || 'private value').toLowerCase()),
    value: held && value !== undefined ? plain(value) : undefined,
    toggle: () => (value === undefined ? attempt(go.Reveal(session, handle).then(setValue)) : setValue(undefined)),
  };
}

function Secret({ handle, still }: { handle: string; still?: boolean }) {
  const { held, shared, label, value, toggle } = useHandle(handle);
  if (shared) return <bdi>{shared}</bdi>;
  if (!held || still) return <Badge tone="secret">{label}</Badge>;
  return (
    <button type="button" className="badge" data-tone="secret" title={value ? 'Hide' : 'Reveal'} onClick={toggle}>
      <bdi>{value ?? label}</bdi>
    </button>
  );
}

/**
 * Text from a page, a model or a person, as text. Each handle in it is a chip that reveals its value,
 * unless it is `still`: inside another control.
 */
export function Text({ children, still }: { children: string; still?: boolean }) {
  return (
    <bdi>
      {splitHandles(plain(children)).map((part, i) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: parts of one text never move
        i % 2 ? <Secret key={i + part} handle={part} still={still} /> : part,
      )}
    </bdi>
  );
}
