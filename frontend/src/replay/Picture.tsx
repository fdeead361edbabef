import { useRef } from 'react';
import { go } from '../bridge/go';
import { useQuery } from '../bridge/useQuery';
import { Button } from '../ui/Button';
import type { Pictured } from './moments';

interface Props {
  pictured?: Pictured;
  caption: string;
  /** Is shown in place of a picture that is not there. Without it, nothing is. */
  missing?: string;
}

/** The whole page as it was pictured. A click shows it larger. */
export function Picture({ pictured, caption, missing }: Props) {
  const taken = pictured?.taken;
  const { data } = useQuery(
    async () => ({ taken, source: taken && (await go.Picture(taken.session, taken.seq)) }),
    [taken?.session, taken?.seq],
  );
  // The query keeps its last answer while it fetches the next, and that is another step's picture.
  const source = data?.taken?.seq === taken?.seq ? data?.source : undefined;
  const larger = useRef<HTMLDialogElement>(null);
  if (!source && !missing) return null;
  const label = source && pictured?.older ? `${caption} (from an earlier step)` : caption;
  return (
    <figure className="picture">
      <figcaption className="muted small">{label}</figcaption>
      {source ? (
        <>
          <button type="button" aria-label="Show the picture larger" onClick={() => larger.current?.showModal()}>
            <img src={source} alt="What the browser showed" />
          </button>
          <dialog
            ref={larger}
            className="dialog panel picture-larger"
            aria-label={label}
            // Esc closes this, and must not also deny a card behind it.
            onKeyDown={(event) => event.stopPropagation()}
            onClick={() => larger.current?.close()}
          >
            <img src={source} alt="" />
            <Button>Close</Button>
          </dialog>
        </>
      ) : (
        <p className="muted small">{missing}</p>
      )}
    </figure>
  );
}
