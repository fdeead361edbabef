import * as Tabs from '@radix-ui/react-tabs';
import { X } from 'lucide-react';
import { type ComponentType, useEffect, useState } from 'react';
import { go, onCommand } from '../bridge/go';
import { useProblem } from '../bridge/problem';
import { Pending, waitsForPerson } from '../cards/Pending';
import { History } from '../history/History';
import { Inspect } from '../inspect/Inspect';
import { Memory } from '../memory/Memory';
import { useLive } from '../session/live';
import { Settings } from '../settings/Settings';
import { Task } from '../task/Task';
import { Button } from '../ui/Button';
import { Confirm } from '../ui/Confirm';
import { Failure, Notice } from '../ui/Notice';
import { plain, sentence, words } from '../ui/text';
import { Boundary } from './Boundary';
import { runCommand } from './commands';
import { show, useNavigation, type View, views } from './navigation';
import { PresenceBar } from './PresenceBar';
import './shell.css';

const contents: Record<View, ComponentType> = {
  task: Task,
  inspect: Inspect,
  history: History,
  memory: Memory,
  settings: Settings,
};

export function App() {
  return useLive((live) => live.cursor.version > 0) ? <Shell /> : <Problem />;
}

function Shell() {
  const serving = useLive((live) => live.state.serving);
  const view = useNavigation((navigation) => navigation.view) ?? (serving ? 'inspect' : 'task');
  const Content = contents[view];
  useWindow(view);
  return (
    <Tabs.Root className="shell" value={view} onValueChange={(next) => show(next as View)} activationMode="manual">
      <header>
        <Tabs.List className="tabs" aria-label="Views">
          {views.map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {words(name)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <PresenceBar />
      </header>
      <main>
        <h1 className="unseen">{words(view)}</h1>
        <Problem />
        <FolderNotice />
        <div className="columns">
          <Tabs.Content className="view" value={view} tabIndex={-1}>
            <Boundary key={view}>
              <Content />
            </Boundary>
          </Tabs.Content>
          {view !== 'task' && <Dock />}
        </div>
      </main>
      <Commands />
    </Tabs.Root>
  );
}

/** Keeps the native window in step: its width with the view, its look with the settings, its place with the cards. */
function useWindow(view: View) {
  const { theme, textSize } = useLive((live) => live.state.look);
  const asked = useLive((live) => live.view.pending[0]);
  const wide = view === 'inspect' || view === 'history';
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
    document.documentElement.style.fontSize = `${textSize}%`;
  }, [theme, textSize]);
  useEffect(() => void go.Widen(wide), [wide]);
  useEffect(() => {
    // In a hand-over it is the page that must be in front.
    if (asked && !('handOver' in asked) && !document.hasFocus()) go.Attend();
  }, [asked]);
}

/** Holds the cards while a view other than Task is open. */
function Dock() {
  const view = useLive((live) => live.view);
  if (!waitsForPerson(view)) return null;
  return (
    <section className="dock" aria-label="Waiting for you">
      <Pending view={view} live />
    </section>
  );
}

function Problem() {
  const { problem, saved } = useProblem();
  if (!problem && !saved) return null;
  return (
    <div className="problem" data-tone={problem ? 'bad' : 'good'} role={problem ? undefined : 'status'}>
      {problem ? <Failure error={problem} /> : <Notice tone="good">Saved as {plain(saved ?? '')}</Notice>}
      <Button look="quiet" icon={X} label="Dismiss" onClick={() => useProblem.setState({}, true)} />
    </div>
  );
}

function FolderNotice() {
  const notice = useLive((live) => live.state.notice);
  const [read, setRead] = useState(false);
  if (!notice || read) return null;
  return (
    <div className="problem" data-tone="warn" role="alert">
      <Notice tone="warn">{sentence(notice)}</Notice>
      <Button look="quiet" icon={X} label="Dismiss" onClick={() => setRead(true)} />
    </div>
  );
}

function Commands() {
  const [quitting, setQuitting] = useState(false);
  useEffect(() => onCommand((command) => (command === 'confirm-quit' ? setQuitting(true) : runCommand(command))), []);
  return (
    <Confirm
      open={quitting}
      onOpenChange={setQuitting}
      title="Quit in the middle of a purchase?"
      action="Quit"
      onConfirm={() => go.Quit()}
    >
      The browser closes too. If the order has already been sent, Chaperone will not learn whether it went through.
    </Confirm>
  );
}
