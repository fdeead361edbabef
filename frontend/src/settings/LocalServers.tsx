import { useState } from 'react';
import { go } from '../bridge/go';
import type { ModelFound } from '../bridge/types';
import { useAction } from '../bridge/useAction';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Notice';

/** Looks for model servers that already run on this computer, and offers each one found. */
export function LocalServers() {
  const [found, setFound] = useState<ModelFound[]>();
  const { busy, error, run } = useAction();
  return (
    <li className="stack">
      <div className="row">
        <p className="grow">Ollama, LM Studio or llama.cpp</p>
        <Button busy={busy} onClick={() => run(async () => setFound((await go.Discover()) ?? []))}>
          Look for it
        </Button>
      </div>
      <Failure error={error} />
      {found?.length === 0 && !busy && (
        <p className="muted small" role="status">
          None of them runs on this computer. Start one, and look again.
        </p>
      )}
      {found?.map((server) => (
        <Server key={server.baseUrl} server={server} />
      ))}
    </li>
  );
}

function Server({ server: { name, baseUrl, models } }: { server: ModelFound }) {
  const [chosen, setChosen] = useState<string>();
  const { busy, error, run } = useAction();
  const model = chosen ?? models?.[0];
  return (
    <>
      <p role="status">
        <strong>{name}</strong> on this computer <Badge tone="good">Found</Badge>
      </p>
      {model === undefined ? (
        <p className="muted small">It has no model yet. Add one there, and look again.</p>
      ) : (
        <div className="row">
          <select
            className="input grow"
            aria-label={`Model of ${name}`}
            value={model}
            onChange={(event) => setChosen(event.target.value)}
          >
            {models?.map((one) => (
              <option key={one}>{one}</option>
            ))}
          </select>
          <Button look="primary" busy={busy} onClick={() => run(() => go.UseModel(baseUrl, '', model))}>
            {busy ? 'Testing…' : 'Use'}
          </Button>
        </div>
      )}
      <Failure error={error} />
    </>
  );
}
