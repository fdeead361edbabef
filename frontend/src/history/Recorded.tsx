import { ArrowLeft, Pencil, Trash2 } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useQuery } from '../bridge/useQuery';
import { useCorrections } from '../orders/MarkOrder';
import { Recording } from '../replay/Recording';
import { useLive } from '../session/live';
import { Text } from '../session/Text';
import { show, showSession } from '../shell/navigation';
import { Button } from '../ui/Button';
import { Confirm } from '../ui/Confirm';
import { dateAndTime } from '../ui/format';
import { LineEditor } from '../ui/LineEditor';
import { Failure, Notice } from '../ui/Notice';
import { Export } from './Export';
import { nameOf } from './SessionList';

/** A long session opens on its end. */
const firstEvents = 2000;

/** One stored session, with what can be done to it. `onChange` tells the list that its line has changed. */
export function Recorded({ id, onChange }: { id: string; onChange: () => void }) {
  const serving = useLive((live) => live.state.serving);
  const busy = useLive((live) => live.state.busy && live.view.id === id);
  const corrections = useCorrections();
  const line = useQuery(() => go.Session(id), [busy, corrections]);
  const [most, setMost] = useState(firstEvents);
  const events = useQuery(() => go.Events(id, most), [busy, most, corrections]);
  const [renaming, setRenaming] = useState(false);
  const title = useRef<HTMLHeadingElement>(null);
  const session = line.data;
  const loaded = Boolean(session);
  useLayoutEffect(() => {
    // In a narrow window the list has just gone, and with it the focus.
    if (loaded && !renaming && !document.activeElement?.closest('.history')?.querySelector('ul')?.offsetParent) {
      title.current?.focus();
    }
  }, [loaded, renaming]);

  const rename = async (name: string) => {
    const renamed = await line.change(go.Rename(id, name));
    setRenaming(!renamed);
    onChange();
    return renamed;
  };
  const remove = async () => {
    if (await attempt(go.Delete(id))) showSession(undefined);
    onChange();
  };
  const resume = async () => (await attempt(go.Continue(id))) && show('task');

  return (
    <>
      <div className="recorded-bar row">
        <Button
          className="back"
          look="quiet"
          icon={ArrowLeft}
          label="All sessions"
          onClick={() => showSession(undefined)}
        />
        {session && (
          <>
            <div className="grow recorded-name">
              {renaming ? (
                <LineEditor
                  label="Name"
                  action="Save"
                  initial={session.title}
                  onSave={rename}
                  onCancel={() => setRenaming(false)}
                />
              ) : (
                <>
                  <h2 ref={title} tabIndex={-1}>
                    <Text inControl>{nameOf(session)}</Text>
                  </h2>
                  <p className="muted small">{dateAndTime(session.started)}</p>
                </>
              )}
            </div>
            <Button look="quiet" icon={Pencil} label="Rename" onClick={() => setRenaming(true)} />
            <Confirm
              trigger={<Button look="quiet" icon={Trash2} label="Delete" />}
              title="Delete this session?"
              action="Delete"
              onConfirm={remove}
            >
              Its steps, receipts and pictures are erased from this computer for good, and its orders leave the list of
              orders. Nothing changes at the shop.
            </Confirm>
            <Export id={id} />
            {session.mode === 'task' && !serving && <Button onClick={resume}>Continue</Button>}
          </>
        )}
      </div>
      <div className="recorded-notes stack">
        <Failure error={line.error ?? events.error} />
        {session?.unknown && (
          <Notice tone="warn">It is not known how an order in this session ended. Check with the shop.</Notice>
        )}
      </div>
      {events.data && (
        <Recording
          id={id}
          events={events.data}
          onEarlier={(all) => setMost(all ? Number.MAX_SAFE_INTEGER : most * 5)}
        />
      )}
    </>
  );
}
