import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useLive } from '../session/live';
import { presenceOf } from '../session/presence';
import { Button } from '../ui/Button';
import { count } from '../ui/format';

/** What the agent is doing, with Stop. It is above every view, and its text is a live region. */
export function PresenceBar() {
  const view = useLive((live) => live.view);
  const busy = useLive((live) => live.state.activity !== 'idle');
  const recorded = useLive(({ state }) => state.replay && !state.replay.withModel);
  const { state, text, tone } = presenceOf(view);
  const starting = busy && state === 'idle';
  return (
    <div className="presence" data-tone={starting ? 'good' : tone} data-state={state}>
      <p role="status">
        <span className="presence-dot" />
        <bdi>{starting ? 'Working' : recorded && state === 'thinking' ? 'Playing a recording' : text}</bdi>
      </p>
      <div className="row">
        {state === 'idle' && view.tokens > 0 && <span className="small figures">{count(view.tokens, 'token')}</span>}
        {state === 'waiting' && <Button onClick={() => attempt(go.ShowPage())}>Show page</Button>}
        {view.task !== 'none' && !recorded && (
          <Button
            look={view.task === 'paused' ? 'primary' : undefined}
            onClick={() => attempt(view.task === 'paused' ? go.Resume() : go.TakeOver())}
          >
            {view.task === 'paused' ? 'Resume' : 'Take over'}
          </Button>
        )}
        <Button disabled={state === 'idle' && !busy} onClick={() => attempt(go.Stop())}>
          Stop
        </Button>
      </div>
    </div>
  );
}
