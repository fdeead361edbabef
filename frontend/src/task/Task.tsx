import { useDeferredValue, useEffect } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { Pending, waitsForPerson } from '../cards/Pending';
import { ReplayNote } from '../replay/ReplayNote';
import { Conversation } from '../session/Conversation';
import { HandleScope } from '../session/handles';
import { useLive } from '../session/live';
import { Markdown } from '../session/Markdown';
import { Welcome } from '../settings/Welcome';
import { show } from '../shell/navigation';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Notice';
import { Scroller } from '../ui/Scroller';
import { Composer } from './Composer';
import { RetryWait } from './RetryWait';
import { Start } from './Start';
import { useStickToEnd } from './useStickToEnd';
import './task.css';

/** The conversation with the agent. Until there is a model or something to show, it is the welcome. */
export function Task() {
  const empty = useLive((live) => live.view.items.length === 0);
  const { model, serving, browserError, replay } = useLive((live) => live.state);
  if (empty && !model && !serving && !replay) return <Welcome />;
  return (
    <>
      {browserError && (
        <div className="stack browser-error">
          <Failure error={browserError} />
          <div className="row">
            <Button onClick={() => attempt(go.ShowPage())}>Try again</Button>
            <Button onClick={() => show('settings')}>Open Settings</Button>
          </div>
        </div>
      )}
      <ReplayNote />
      {empty && !replay ? <Start /> : <Thread />}
      {!serving && (!replay || replay.withModel) && <Composer />}
    </>
  );
}

function Thread() {
  const view = useLive((live) => live.view);
  const { activity, browserClosed } = useLive((live) => live.state);
  const box = useStickToEnd();
  const last = view.items.at(-1);
  const waits = waitsForPerson(view);
  useEffect(() => {
    // An answered card takes the focus with it.
    if (!waits && document.activeElement === document.body) document.getElementById('message')?.focus();
  }, [waits]);
  return (
    <Scroller className="page" ref={box}>
      <div className="stack">
        <Conversation view={view} />
        <HandleScope session={view.id}>
          <Draft />
        </HandleScope>
        {last?.kind === 'ending' && last.ended.ending === 'failed' && activity === 'idle' && (
          <div className="row">
            <Button look="primary" onClick={() => attempt(go.Resume())}>
              {browserClosed ? 'Open the browser and try again' : 'Try again'}
            </Button>
            {!browserClosed && <Button onClick={() => show('settings')}>Open Settings</Button>}
          </div>
        )}
        {view.retry && <RetryWait retry={view.retry} />}
        <Pending view={view} live />
        <p className="unseen" aria-live="polite">
          {last?.kind === 'assistant' && 'The assistant has answered.'}
        </p>
      </div>
    </Scroller>
  );
}

function Draft() {
  const draft = useDeferredValue(useLive((live) => live.draft));
  return draft.trim() ? <Markdown>{draft}</Markdown> : null;
}
