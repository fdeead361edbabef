import { memo, useState } from 'react';
import type { CallStarted } from '../bridge/types';
import { doneInPage, headingOf } from '../cards/wording';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { Ending } from './Ending';
import type { Item, SessionView } from './fold';
import { HandleScope } from './handles';
import { Markdown } from './Markdown';
import { Receipt } from './Receipt';
import { Step, StepLine } from './Step';
import { siteName } from './site';
import { Text } from './Text';
import { decisionOf, titleOf } from './wording';
import './session.css';

const page = 200;

/** Leaves out what has its own place: the gate's look at the cart is on the card, and a question is an item. */
function isShown(item: Item): boolean {
  if (item.kind === 'question' || item.kind === 'decision') return Boolean(item.answered);
  return item.kind !== 'call' || isShownCall(item.started);
}

export function isShownCall({ caller, toolId, tool }: CallStarted): boolean {
  return caller !== 'gate' && (Boolean(toolId) || (tool !== 'ask_user' && tool !== 'hand_over'));
}

interface Props {
  view: SessionView;
  /** Given when the view lacks the session's beginning, to fetch more of it. */
  onEarlier?: () => void;
}

/** A session in plain words, live or recorded. A long one shows its end, and the rest on request. */
export function Conversation({ view, onEarlier }: Props) {
  const [most, setMost] = useState(page);
  const items = view.items.filter(isShown);
  const showEarlier = () => {
    setMost(most + 5 * page);
    if (items.length < most + 5 * page) onEarlier?.();
  };
  return (
    <HandleScope session={view.id} labels={view.handleLabels}>
      {(items.length > most || onEarlier) && <Button onClick={showEarlier}>Show earlier steps</Button>}
      <ol className="conversation" aria-label="Conversation">
        {items.slice(-most).map((item) => (
          <Entry key={`${view.id} ${item.seq}`} item={item} />
        ))}
      </ol>
    </HandleScope>
  );
}

const Entry = memo(({ item }: { item: Item }) => (
  <li data-kind={item.kind} data-seq={item.seq}>
    {contentOf(item)}
  </li>
));

function contentOf(item: Item) {
  switch (item.kind) {
    case 'person':
      return <Said text={item.text} />;
    case 'assistant':
      return <Markdown>{item.text}</Markdown>;
    case 'call':
      return <Step call={item} />;
    case 'decision': {
      const tone = item.answered?.answer === 'deny' ? 'plain' : 'good';
      return (
        <StepLine status={{ text: item.answered ? decisionOf(item.answered) : '', tone }}>
          {headingOf(item.asked)}
        </StepLine>
      );
    }
    case 'question': {
      const answer = item.answered?.answer;
      const byButton = item.asked.handOver && answer === doneInPage;
      return (
        <>
          <p>
            <Text>{item.asked.text}</Text>
          </p>
          {answer && !byButton && <Said text={answer} />}
        </>
      );
    }
    case 'paused':
      return <p className="interlude">You took over</p>;
    case 'resumed':
      return <p className="interlude">Resumed</p>;
    case 'ending':
      return <Ending ended={item.ended} />;
    case 'order':
      return <Receipt order={item.order} />;
    case 'reduced': {
      const tool = `“${titleOf(item.reduced)}” on ${siteName(item.reduced.origin)}`;
      const cause =
        item.reduced.cause === 'share' ? `shared ${tool} with the assistant` : `marked ${tool} as sensitive`;
      return <Notice tone="secret">You {cause}, so from here on History keeps only an outline of this session.</Notice>;
    }
  }
}

function Said({ text }: { text: string }) {
  return (
    <p className="said">
      <span className="unseen">You: </span>
      <Text>{text}</Text>
    </p>
  );
}
