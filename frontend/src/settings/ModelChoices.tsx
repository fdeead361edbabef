import { useState } from 'react';
import { Button } from '../ui/Button';
import { HostedModel } from './HostedModel';
import { LocalServers } from './LocalServers';
import { OwnModel } from './OwnModel';

/** The three ways to a model: a provider, a server that already runs here, or one that Chaperone runs. */
export function ModelChoices() {
  const [hosted, setHosted] = useState(false);
  return (
    <ul className="divided">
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
      <OwnModel />
    </ul>
  );
}
