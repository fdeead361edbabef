import { useState } from 'react';
import type { Json } from '../bridge/types';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { splitHandles } from '../ui/text';
import { useHandle } from './handles';

const firstHandles = 6;

/** The distinct handles in a result, in order. */
export function handlesIn(result: Json | undefined): string[] {
  return [...new Set(splitHandles(JSON.stringify(result ?? null)).filter((_, i) => i % 2))];
}

/** What only the person can see, beside what the model got in its place. */
export function KeptBack({ handles }: { handles: string[] }) {
  const [most, setMost] = useState(firstHandles);
  return (
    <div className="panel framed stack" data-tone="secret">
      <div className="row">
        <h2 className="grow">Kept from the assistant</h2>
        <Badge tone="secret">Not stored</Badge>
      </div>
      <table className="kept">
        <thead>
          <tr>
            <th scope="col">Only you see</th>
            <th scope="col">The assistant got</th>
          </tr>
        </thead>
        <tbody>
          {handles.slice(0, most).map((handle) => (
            <Kept key={handle} handle={handle} />
          ))}
        </tbody>
      </table>
      {most < handles.length && (
        <Button look="quiet" onClick={() => setMost(most + 50)}>
          Show more ({handles.length - most})
        </Button>
      )}
    </div>
  );
}

function Kept({ handle }: { handle: string }) {
  const { held, label, value, toggle } = useHandle(handle);
  const action = value === undefined ? 'Reveal' : 'Hide';
  return (
    <tr>
      <td>
        {held ? (
          <>
            {value === undefined ? <span aria-hidden>••••••••</span> : <bdi>{value}</bdi>}{' '}
            <button type="button" className="link" aria-label={`${action} ${label}`} onClick={toggle}>
              {action}
            </button>
          </>
        ) : (
          <span className="muted">No longer held</span>
        )}
      </td>
      <td>
        <Badge tone="secret">{label}</Badge>
      </td>
    </tr>
  );
}
