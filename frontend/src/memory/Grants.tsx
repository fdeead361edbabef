import { go } from '../bridge/go';
import type { GateGrant } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';
import { Host } from '../session/Host';
import { useLive } from '../session/live';
import { titleOf } from '../session/wording';
import { Button } from '../ui/Button';
import { Popover } from '../ui/Popover';

interface Grants {
  list: GateGrant[];
  revoke: (grant: GateGrant) => void;
}

/** What the person has allowed for the running task. */
export function useGrants(): Grants {
  const steps = useLive((live) => live.view.items.length);
  const cards = useLive((live) => live.view.pending);
  const busy = useLive((live) => live.state.busy);
  const query = useQuery(go.Grants, [steps, cards, busy]);
  return { list: query.data ?? [], revoke: (grant) => query.change(go.Revoke(grant.origin, grant.tool)) };
}

export function GrantList({ list, revoke }: Grants) {
  return (
    <ul className="divided compact">
      {list.map((grant) => (
        <li key={`${grant.origin} ${grant.tool}`} className="row">
          <p className="grow field">
            <bdi>{titleOf(grant)}</bdi>
            <span className="muted small">
              <Host origin={grant.origin} />
            </span>
          </p>
          <Button label={`Take back: ${titleOf(grant)}`} onClick={() => revoke(grant)}>
            Take back
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** The task's grants, within reach of the conversation. */
export function GrantsChip() {
  const grants = useGrants();
  if (grants.list.length === 0) return null;
  const trigger = (
    <button type="button" className="badge" data-tone="plain">
      {grants.list.length} allowed
    </button>
  );
  return (
    <Popover label="Allowed for this task" trigger={trigger}>
      {() => (
        <>
          <h2>Allowed for this task</h2>
          <GrantList {...grants} />
        </>
      )}
    </Popover>
  );
}
