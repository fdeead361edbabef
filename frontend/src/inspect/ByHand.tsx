import { Play } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { go } from '../bridge/go';
import { isObject } from '../bridge/json';
import type { Json, Tool } from '../bridge/types';
import { useAction } from '../bridge/useAction';
import { Boundary } from '../shell/Boundary';
import { Button } from '../ui/Button';
import { CheckField } from '../ui/Field';
import { Failure } from '../ui/Notice';
import { Result } from './CallDetail';
import { readInput, startingValue, withoutUndone } from './formValue';
import type { CallRow, Row } from './log';
import { type Draft, setDraft, useInspect } from './store';
import { toolKey } from './tools';

const SchemaForm = lazy(() => import('./SchemaForm'));

/** A larger schema or input is edited as JSON, since its form would take too long to draw. */
const mostCharacters = 50_000;

const toText = (value: Json) => JSON.stringify(value, null, 2);

/** Calls a tool with an input from a form or from JSON. The form only edits the JSON text, which is sent as it is. */
export function ByHand({ tool }: { tool: Tool }) {
  const { log, drafts } = useInspect();
  const schema = isObject(tool.inputSchema) ? tool.inputSchema : {};
  const draft = drafts[toolKey(tool)] ?? { text: toText(startingValue(schema)) };
  const { text, start, asJson = false, unchecked = false } = draft;
  const change = (part: Partial<Draft>) => setDraft(toolKey(tool), { ...draft, ...part });
  const [after, setAfter] = useState<number>();
  const action = useAction();
  const { value, problem } = readInput(text);
  const canUseForm = !tool.schemaError && !problem && JSON.stringify(schema).length + text.length < mostCharacters;
  const showsForm = canUseForm && !asJson;

  const run = () => {
    if (action.busy) return;
    setAfter(log.seq);
    action.run(() => go.Call(tool.id, text, unchecked));
  };
  const row = after === undefined ? undefined : lastByHand(log.rows, tool, after);

  return (
    <>
      <div className="row">
        <h3 className="grow">Call by hand</h3>
        <div className="row tight switcher">
          <Button
            look="quiet"
            aria-pressed={showsForm}
            disabled={!canUseForm}
            onClick={() => change({ asJson: false })}
          >
            Form
          </Button>
          <Button look="quiet" aria-pressed={!showsForm} onClick={() => change({ asJson: true })}>
            JSON
          </Button>
        </div>
      </div>
      {showsForm ? (
        <Boundary>
          <Suspense>
            <SchemaForm
              schema={schema}
              value={value}
              onChange={(next) => change({ text: toText(withoutUndone(schema, start, value, next)) })}
              onSend={run}
            />
          </Suspense>
        </Boundary>
      ) : (
        <div className="field">
          <textarea
            className="input editor"
            aria-label="Input as JSON"
            aria-invalid={Boolean(problem)}
            spellCheck={false}
            rows={Math.min(16, Math.max(4, text.slice(0, 2000).split('\n').length))}
            value={text}
            onChange={(event) => change({ asJson: true, text: event.target.value })}
            onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run()}
          />
          {problem && <p className="muted small">{problem}</p>}
        </div>
      )}
      <div className="row">
        <Button look="primary" icon={Play} busy={action.busy} onClick={run}>
          Run
        </Button>
        {action.busy && <Button onClick={() => go.CancelCall()}>Cancel</Button>}
        <CheckField
          label="Send invalid input"
          checked={unchecked}
          onChange={(event) => change({ unchecked: event.target.checked })}
        />
      </div>
      <Failure error={action.error} />
      {row && (
        <div key={row.seq} className="stack" ref={row.ended && bringIntoView}>
          <Result row={row} />
        </div>
      )}
    </>
  );
}

function bringIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'nearest' });
}

function lastByHand(rows: Row[], tool: Tool, after: number): CallRow | undefined {
  for (let i = rows.length - 1, row = rows[i]; row && row.seq > after; row = rows[--i]) {
    if (row.kind !== 'call' || row.started.caller !== 'hand') continue;
    if (!row.tool || toolKey(row.tool) === toolKey(tool)) return row;
  }
}
