import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useQuery } from '../bridge/useQuery';
import { useLive } from '../session/live';
import { Button } from '../ui/Button';
import { bytes } from '../ui/format';
import { Failure } from '../ui/Notice';
import { sentence } from '../ui/text';

/** A small model that Chaperone downloads and runs itself. Its size is stated before anything is fetched. */
export function OwnModel() {
  const progress = useLive((live) => live.state.download);
  const error = useLive((live) => live.state.downloadError);
  const offer = useQuery(go.OwnModel, [Boolean(progress)]).data;
  if (!offer) return null;
  const starting = progress && progress.done >= progress.total;
  return (
    <li className="stack">
      <div className="row">
        <p className="grow">A small model, no account</p>
        {progress ? (
          <Button onClick={() => attempt(go.CancelDownload())}>Cancel</Button>
        ) : (
          !offer.missing && (
            <Button onClick={() => attempt(go.DownloadModel())}>
              {offer.downloaded ? 'Use it' : `Download ${bytes(offer.bytes)}`}
            </Button>
          )
        )}
      </div>
      {progress ? (
        <div className="field">
          <progress aria-label="Download" max={progress.total || 1} value={starting ? undefined : progress.done} />
          <p className="muted small figures">
            {starting ? 'Starting and testing the model…' : `${bytes(progress.done)} of ${bytes(progress.total)}`}
          </p>
        </div>
      ) : offer.missing ? (
        <p className="muted small">{sentence(offer.missing)}</p>
      ) : (
        <p className="muted small">
          {offer.name} runs on this computer: private, but slower and less able.{' '}
          <button type="button" className="link" onClick={() => attempt(go.ChooseModelFile())}>
            Use your own GGUF file
          </button>
        </p>
      )}
      <Failure error={error} />
    </li>
  );
}
