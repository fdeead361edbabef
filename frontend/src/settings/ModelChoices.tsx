import { useState } from 'react';
import { useLive } from '../session/live';
import { Button } from '../ui/Button';
import { HostedModel } from './HostedModel';
import { LocalServers } from './LocalServers';
import { OwnModel } from './OwnModel';

/** The three ways to a model: one that Chaperone runs, a provider, or a server that already runs here. */
export function ModelChoices() {
  const keyGone = useLive((live) => live.state.model?.keyGone);
  const [hosted, setHosted] = useState(Boolean(keyGone));
  return (
    <ul className="divided">
      <OwnModel />
      <li className="stack">
        <div className="row">
          <p className="grow">A hosted model, with your key</p>
          <Button aria-expanded={hosted} onClick={() => setHosted(!hosted)}>
            {hosted ? 'Close' : 'Set up'}
          </Button>
        </div>
        {hosted && <HostedModel onDone={() => setHosted(false)} />}
      </li>
      <LocalServers />
    </ul>
  );
}
