import type { QuestionAsked } from '../bridge/types';
import { Host } from '../session/Host';
import { Text } from '../session/Text';
import { Button } from '../ui/Button';
import { LineEditor } from '../ui/LineEditor';
import { Frame } from './Frame';
import { doneInPage } from './wording';

interface Props {
  question: QuestionAsked;
  /** Without it the question is a record. */
  onAnswer?: (answer: string) => Promise<boolean>;
}

/** A question from the model or the page, or a request to act in the page. */
export function Question({ question: { text, origin, choices = [], handOver }, onAnswer }: Props) {
  const heading = handOver ? 'Your turn in the page' : origin ? 'The site asks' : 'The assistant asks';
  return (
    <Frame heading={heading} tone={handOver ? 'warn' : 'good'} waits={Boolean(onAnswer) && !handOver}>
      {origin && (
        <p className="muted small">
          on <Host origin={origin} />
        </p>
      )}
      <p>
        <Text>{text}</Text>
      </p>
      {handOver && <p className="muted small">Nothing in the page is read or pictured until you continue.</p>}
      {onAnswer && handOver && (
        <Button large look="primary" onClick={() => onAnswer(doneInPage)}>
          I’m done, continue
        </Button>
      )}
      {onAnswer && !handOver && (
        <>
          {choices.length > 0 && (
            <div className="row">
              {[...new Set(choices)].map((choice) => (
                <Button key={choice} large onClick={() => onAnswer(choice)}>
                  <Text inControl>{choice}</Text>
                </Button>
              ))}
            </div>
          )}
          <LineEditor label="Your answer" placeholder="Type an answer…" action="Answer" onSave={onAnswer} />
        </>
      )}
    </Frame>
  );
}
