import { useLive } from '../session/live';
import { Notice } from '../ui/Notice';
import { host, plain } from '../ui/text';

/** The model in use, and what the person should know of how it was set. */
export function CurrentModel() {
  const model = useLive((live) => live.state.model);
  return (
    <div className="stack" role="status">
      {model && !model.keyGone && (
        <Notice tone="good">
          <p>
            Using <strong>{plain(model.name)}</strong>{' '}
            {model.baseUrl ? `at ${host(model.baseUrl)}` : 'on this computer'}.
            {model.fromEnvironment && ' The environment sets it, and wins over a choice here.'}
          </p>
        </Notice>
      )}
      {!model && <Notice tone="warn">No model is set up yet. Choose one below.</Notice>}
      <KeyNotice />
    </div>
  );
}

/** What it means for the API key that this computer has no keyring. */
export function KeyNotice() {
  const model = useLive((live) => live.state.model);
  if (model?.keyGone) {
    return (
      <Notice tone="warn">
        This computer has no keyring, so the API key for {plain(model.name)} was not kept. Enter it again in Settings.
      </Notice>
    );
  }
  if (!model?.keyForThisRun) return null;
  return <Notice tone="warn">This computer has no keyring, so your API key is kept only until you quit.</Notice>;
}
