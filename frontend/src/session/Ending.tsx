import type { Ending as How, TaskEnded } from '../bridge/types';
import type { Tone } from '../ui/Badge';
import { Notice } from '../ui/Notice';
import { fullSentence } from '../ui/text';
import { withSiteNames } from './site';
import { Text } from './Text';

const endings: Record<How, [string, Tone]> = {
  done: ['', 'plain'],
  stopped: ['Stopped. Nothing more was sent.', 'plain'],
  gave_up: ['The assistant gave up.', 'warn'],
  failed: ['The task could not go on.', 'bad'],
};

/** A task's last line. It is Chaperone's own, and what it says of orders is the ledger's, whatever the model has said. */
export function Ending({ ended: { ending, error, closing } }: { ended: TaskEnded }) {
  const [text, tone] = endings[ending];
  return (
    <Notice tone={tone}>
      {text && (
        <p>
          {text} {error && ending !== 'stopped' && <Text>{fullSentence(error)}</Text>}
        </p>
      )}
      {closing && (
        <p>
          <strong>Chaperone’s record:</strong> <Text>{withSiteNames(closing)}</Text>
        </p>
      )}
    </Notice>
  );
}
