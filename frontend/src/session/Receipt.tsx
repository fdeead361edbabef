import type { CallEnded, Receipt as Yes } from '../bridge/types';
import { Badge, type Tone } from '../ui/Badge';
import { Disclosure } from '../ui/Disclosure';
import { dateAndTime } from '../ui/format';
import { Notice } from '../ui/Notice';
import { Host } from './Host';
import { Order } from './Order';
import { Rows } from './Rows';
import { Text } from './Secret';
import { answererOf, rowsOf } from './wording';

function verdictOf({ outcome, status }: CallEnded): [string, Tone] {
  if (outcome === 'unknown') return ['Outcome unknown', 'warn'];
  return outcome === 'ok' && !status ? ['Done', 'good'] : ['Not done', 'plain'];
}

/** What was shown, who said yes and when, and what the page replied. */
export function Receipt({ ended, yes }: { ended: CallEnded; yes: Yes }) {
  const [verdict, tone] = verdictOf(ended);
  const reply = rowsOf(ended.result);
  return (
    <div className="panel stack receipt">
      <div className="row">
        <h2 className="grow">Receipt</h2>
        <Badge tone={tone}>{verdict}</Badge>
      </div>
      <p className="muted small">
        on <Host origin={yes.origin} /> · approved by {answererOf(yes.by)}, {dateAndTime(yes.at)}
      </p>
      {ended.outcome === 'unknown' && (
        <Notice tone="warn">
          This was sent, but no answer came back. It may have gone through: check with the site before you try again.
        </Notice>
      )}
      {yes.shown && <Order preview={{ ...yes.shown, budget: undefined }} />}
      {(reply.length > 0 || ended.error) && (
        <Disclosure summary="What the site replied">
          {ended.error && <Text>{ended.error}</Text>}
          <Rows rows={reply} />
        </Disclosure>
      )}
    </div>
  );
}
