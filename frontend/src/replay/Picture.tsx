import { go } from '../bridge/go';
import type { JournalEvent } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';

/** The page as it was pictured with an event. Without a picture it shows `missing`, if that is given. */
export function Picture({ taken, caption, missing }: { taken?: JournalEvent; caption: string; missing?: string }) {
  const { data } = useQuery(
    async () => (taken ? go.Picture(taken.session, taken.seq) : ''),
    [taken?.session, taken?.seq],
  );
  if (!data && !missing) return null;
  return (
    <figure className="picture">
      <figcaption className="muted small">{caption}</figcaption>
      {data ? <img src={data} alt="What the browser showed" /> : <p className="muted small">{missing}</p>}
    </figure>
  );
}
