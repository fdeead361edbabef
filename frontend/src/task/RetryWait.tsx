import { useEffect, useState } from 'react';
import type { EventOf } from '../session/fold';
import { Notice } from '../ui/Notice';
import { fullSentence, plain } from '../ui/text';

/** Why the model is asked again, and when. */
export function RetryWait({ retry }: { retry: EventOf<'model.waiting'> }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.ceil((Date.parse(retry.time) - now) / 1000 + retry.seconds);
  return (
    <Notice tone="warn">
      <p className="figures">
        {fullSentence(plain(retry.reason))} Trying again{left > 0 ? ` in ${left} s.` : '…'}
      </p>
    </Notice>
  );
}
