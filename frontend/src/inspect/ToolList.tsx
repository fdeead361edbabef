import { CircleAlert, EyeOff, TriangleAlert } from 'lucide-react';
import { useMemo, useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { Class, LintFinding, Tool } from '../bridge/types';
import { isDerived } from '../session/derived';
import { useLive } from '../session/live';
import { siteName } from '../session/site';
import { Badge, type Tone } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Form } from '../ui/Form';
import { count } from '../ui/format';
import { plain, sentence } from '../ui/text';
import { choose, useInspect } from './store';
import { frameKey, toolKey } from './tools';
import { VirtualList } from './VirtualList';

export const classTones: Record<Class, Tone> = { read: 'good', change: 'plain', consequential: 'warn' };

interface Entry {
  kind: 'frame' | 'tool';
  key: string;
  tool: Tool;
}

/** Each frame, followed by those of its tools that hold the text. */
function entriesOf(tools: Tool[], text: string): Entry[] {
  const frames = new Map<string, Entry[]>();
  for (const tool of tools) {
    if (!`${tool.name} ${tool.title} ${tool.class}`.toLowerCase().includes(text.trim().toLowerCase())) continue;
    const key = frameKey(tool);
    const entries = frames.get(key) ?? [{ kind: 'frame', key, tool }];
    entries.push({ kind: 'tool', key: toolKey(tool), tool });
    frames.set(key, entries);
  }
  return [...frames.values()].flat();
}

/** The current page's tools, by origin and frame. */
export function ToolList({ findings, note }: { findings: ReadonlyMap<string, LintFinding[]>; note?: string }) {
  const tools = useLive((live) => live.view.tools);
  const { log, chosen } = useInspect();
  const [text, setText] = useState('');
  const entries = useMemo(() => entriesOf(tools, text), [tools, text]);
  return (
    <section className="inspect-tools" aria-label="Tools">
      <Address />
      <div className="inspect-bar">
        <input
          type="search"
          className="input"
          aria-label="Filter tools"
          placeholder="Filter tools"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </div>
      {entries.length > 0 && (
        <VirtualList
          label="The page’s tools"
          items={entries}
          chosen={entries.findIndex(({ kind, key }) => kind === chosen?.kind && key === chosen.key)}
          onChoose={({ kind, key }) => choose({ kind, key })}
        >
          {({ kind, tool }) =>
            kind === 'frame' ? (
              <span className="cut muted">
                {tool.frame && `Frame ${tool.frameNumber ?? ''} · `}
                {siteName(tool.origin)}
              </span>
            ) : (
              <>
                <code className="cut">{plain(tool.name)}</code>
                <FindingsMark findings={findings.get(tool.id) ?? []} />
                {tool.sensitive && <EyeOff role="img" aria-label="sensitive" data-tone="secret" />}
                {isDerived(tool) && <Badge>derived</Badge>}
                <Badge tone={classTones[tool.class]}>{tool.class}</Badge>
                <span className="figures tally">
                  {log.callsOf(tool).toLocaleString()}
                  <span className="unseen"> calls</span>
                </span>
              </>
            )
          }
        </VirtualList>
      )}
      {note && <p className="inspect-note muted small">{sentence(plain(note))}</p>}
      <p className="inspect-sum muted small">{count(tools.length, 'tool')}</p>
    </section>
  );
}

function FindingsMark({ findings }: { findings: LintFinding[] }) {
  if (findings.length === 0) return null;
  const label = count(findings.length, 'finding');
  return findings[0]?.severity === 'error' ? (
    <CircleAlert role="img" aria-label={`${label}, with errors`} data-tone="bad" />
  ) : (
    <TriangleAlert role="img" aria-label={label} data-tone="warn" />
  );
}

function Address() {
  const url = useLive((live) => live.view.page?.url ?? '');
  const opening = useLive((live) => live.state.opening);
  const [typed, setTyped] = useState<string>();
  const open = async () => (await attempt(go.OpenOrReload(typed ?? url))) && setTyped(undefined);
  return (
    <Form className="inspect-bar" onSend={open}>
      <input
        className="input"
        aria-label="Address of the page"
        placeholder="localhost:3000"
        spellCheck={false}
        value={typed ?? plain(url)}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Button type="submit" busy={opening}>
        Open
      </Button>
    </Form>
  );
}
