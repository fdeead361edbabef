import { useEffect, useState } from 'react';
import type { Answer, ApprovalAsked } from '../bridge/types';
import { Host } from '../session/Host';
import { Order } from '../session/Order';
import { Rows } from '../session/Rows';
import { Text } from '../session/Text';
import { type Details, detailRows } from '../settings/detailFields';
import { Button } from '../ui/Button';
import { Disclosure } from '../ui/Disclosure';
import { JsonText } from '../ui/JsonText';
import { Notice } from '../ui/Notice';
import { clip } from '../ui/text';
import { Frame } from './Frame';
import { headingOf, inputRows, labelOf, layoutOf, needsArming, wordingOf } from './wording';
import './cards.css';

/** A yes that cannot be taken back is "armed", and so takes a click, only after this long. */
export const armingMillis = 800;

interface Props {
  card: ApprovalAsked;
  /** What the site calls the ids in the input. Each is shown with its id, never in its place. */
  names?: ReadonlyMap<string, string>;
  /** Without it the card is a record: it has no buttons and takes no focus. */
  onAnswer?: (answer: Answer) => void;
}

/** Asks for a yes to one call. Give it the card's id as its key: a changed card is a new one, and arms afresh. */
export function Card({ card, names, onAnswer }: Props) {
  const { badge, tone } = wordingOf(card);
  const { origin, preview, reason, warnings = [], covers = [] } = card;
  const lookAlike = /(\/|\.)xn--/.test(origin);
  const fillsCheckout = card.kind === 'disclosure' && card.derived && card.tool === 'checkout';
  return (
    <Frame heading={headingOf(card)} badge={badge} tone={tone} waits={Boolean(onAnswer)}>
      {origin && (
        <p className="muted small">
          on <Host origin={origin} />
          {card.derived && ', with a derived tool'}
        </p>
      )}
      {lookAlike && <Notice tone="warn">This site’s name has letters that can pass for others. Check it.</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          <Text>{warning}</Text>
        </Notice>
      ))}
      {reason && (card.derived || !preview?.total) && (
        <p>
          <Text>{reason}</Text>
        </p>
      )}
      {preview && <Order preview={preview} />}
      <Rows rows={fillsCheckout ? detailRows((card.input ?? {}) as Details) : inputRows(card.input, names)} />
      {covers.length > 0 && (
        <p className="muted small">
          “For this task” covers <Text>{covers.map((title) => clip(title, 60)).join(', ')}</Text>. A purchase always
          asks.
        </p>
      )}
      {card.answers?.includes('share') && (
        <p className="muted small">Sharing sends it to your model’s provider. History then keeps only an outline.</p>
      )}
      {onAnswer && <Answers card={card} onAnswer={onAnswer} />}
      <div className="card-foot">
        {preview?.reader && <p className="muted small">If the cart changes, you are asked again.</p>}
        <Disclosure summary="Exact call">
          <JsonText value={{ origin, tool: card.tool, input: card.input ?? null }} />
        </Disclosure>
      </div>
    </Frame>
  );
}

function Answers({ card, onAnswer }: Required<Omit<Props, 'names'>>) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), armingMillis);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    // A dialog or a list that closes on Esc has prevented the default by now.
    const deny = (event: KeyboardEvent) => {
      if (event.key === 'Escape' && !event.defaultPrevented && !event.repeat) onAnswer('deny');
    };
    window.addEventListener('keydown', deny);
    return () => window.removeEventListener('keydown', deny);
  }, [onAnswer]);

  const button = (answer: Answer, look?: 'primary' | 'quiet') => {
    const ready = armed || !needsArming(card, answer);
    return (
      <Button
        key={answer}
        large={look !== 'quiet'}
        look={look}
        aria-disabled={!ready}
        onClick={() => ready && onAnswer(answer)}
      >
        {labelOf(card, answer)}
      </Button>
    );
  };
  const { yes, others } = layoutOf(card);
  return (
    <>
      <div className="row choices">
        {button('deny')}
        {yes && button(yes, 'primary')}
      </div>
      {others.length > 0 && <div className="row choices others">{others.map((answer) => button(answer, 'quiet'))}</div>}
    </>
  );
}
