import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Json } from '../bridge/types';
import { handlesIn, KeptBack } from '../session/KeptBack';
import { useLive } from '../session/live';
import { siteName } from '../session/site';
import { Text } from '../session/Text';
import { answererOf } from '../session/wording';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { Disclosure } from '../ui/Disclosure';
import { count } from '../ui/format';
import { JsonText } from '../ui/JsonText';
import { Notice } from '../ui/Notice';
import { plain } from '../ui/text';
import { callers, statusOf, tones } from './filter';
import { type CallRow, type Exchange, toldToModel } from './log';
import { editInput } from './store';
import { Definition } from './ToolFacts';
import { toolKey } from './tools';
import { clock, duration, spent, timeOf } from './wording';

/** Chrome's guidance for the size of a result, in characters. */
const resultBudget = 1500;

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="field">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** All that is known of one call. */
export function CallDetail({ row }: { row: CallRow }) {
  const { started, tool, exchange } = row;
  const offered = useLive((live) => tool && live.view.tools.find((other) => toolKey(other) === toolKey(tool)));
  const told = toldToModel(row);
  const waited = spent(row, 'person');
  return (
    <>
      <div className="row">
        <h2 className="grow">
          <code>{plain(started.tool)}</code>
        </h2>
        {offered && (
          <Button icon={Pencil} onClick={() => editInput(toolKey(offered), started.input)}>
            Edit and run
          </Button>
        )}
      </div>
      <p className="muted small">
        {clock(row.at)} · by {callers[started.caller]}
        {started.origin && ` · ${siteName(started.origin)}`}
        {waited > 0 && ` · waited ${duration(waited)} for you`}
        {tool && !offered && ' · the page no longer offers it'}
      </p>
      {started.missed && (
        <Notice tone="warn">{count(started.missed, 'call')} before this one came too fast to be recorded.</Notice>
      )}
      {row.decisions.map(({ asked, answered }) => (
        <p key={asked.id} className="small">
          <Badge tone="warn">{asked.kind}</Badge> <Text>{asked.reason ?? ''}</Text>{' '}
          {answered && `Answer: ${answered.answer}, by ${answererOf(answered.by)}.`}
        </p>
      ))}
      <Part title="Input">
        <JsonText value={started.input} />
      </Part>
      <Result row={row} />
      {told !== undefined && (
        <Disclosure summary="What the model got">
          <JsonText value={told} bare />
        </Disclosure>
      )}
      {exchange && (
        <Disclosure summary="Model exchange">
          <JsonText value={exchanged(exchange.of)} />
        </Disclosure>
      )}
      {tool && <Definition tool={tool} />}
    </>
  );
}

function exchanged({ asked: { messages, tools }, replied }: Exchange): Json {
  const { text, calls, inputTokens, outputTokens, ms } = replied ?? {};
  const sent = { newMessages: messages, newToolList: tools };
  return { sent, received: { text, calls, inputTokens, outputTokens, ms } } as unknown as Json;
}

/** How a call stands, and what came of it. */
export function Result({ row }: { row: CallRow }) {
  const { ended, size } = row;
  const status = statusOf(row);
  const handles = handlesIn([ended?.result ?? null, ended?.error ?? null]);
  return (
    <>
      <div className="field">
        <div className="row" role="status">
          <h3>Result</h3>
          <Badge tone={tones[status]}>{status}</Badge>
          {ended && <span className="muted small figures">{timeOf(row)}</span>}
        </div>
        {ended?.error && (
          <Notice tone={tones[status]}>
            <p>
              <Text>{ended.error.slice(0, 5000)}</Text>
            </p>
          </Notice>
        )}
        {ended?.result !== undefined && <JsonText value={ended.result} bare />}
        {size > resultBudget && (
          <p className="muted small">
            It has {count(size, 'character')}, and Chrome’s budget is {resultBudget.toLocaleString()}.
          </p>
        )}
      </div>
      {ended?.stack && (
        <Part title="Stack">
          <JsonText value={ended.stack} bare />
        </Part>
      )}
      {handles.length > 0 && <KeptBack handles={handles} />}
    </>
  );
}
