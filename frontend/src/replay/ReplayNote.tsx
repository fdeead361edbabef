import { RotateCcw } from 'lucide-react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useAction } from '../bridge/useAction';
import { useLive } from '../session/live';
import { showSession } from '../shell/navigation';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { sitesOf } from './verdicts';
import './replay.css';

/** Starts the tour, which needs no model. */
export function PlayTour() {
  const action = useAction();
  return (
    <Button large look="primary" busy={action.busy} onClick={() => action.run(() => attempt(go.PlayTour()))}>
      Play the tour
    </Button>
  );
}

/** Says above the conversation that it is a recording, and offers the way out. */
export function ReplayNote() {
  const { replay, busy } = useLive((live) => live.state);
  if (!replay) return null;
  const { recording, sites, withModel } = replay;
  return (
    <div className="replay-bar row small">
      {!withModel && <Badge tone="secret">Recording</Badge>}
      <p className="replay-note">
        {!recording && 'No model is at work. The calls are real.'}
        {recording && (withModel ? 'The model goes on from a replay.' : `Run again on ${sitesOf(sites)}.`)}
      </p>
      {!recording && !busy && <Button icon={RotateCcw} label="Play again" onClick={() => attempt(go.PlayTour())} />}
      {recording && !withModel && <Button onClick={() => showSession(recording)}>Compare</Button>}
      <Button onClick={() => attempt(go.EndReplay())}>{recording ? 'End the run' : 'Leave the tour'}</Button>
    </div>
  );
}
