import { useEffect, useState } from 'react';
import type { EventOf } from '../session/calls';
import { Notice } from '../ui/Notice';
import { fullSentence, plain } from '../ui/text';

/** Why the model is asked again, and when; or which server has gone silent. */
export function RetryWait({ retry }: { retry: EventOf<'model.waiting'> }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.ceil((Date.parse(retry.time) - now) / 1000 + retry.seconds);
  const again = left > 0 ? `Trying again in ${left} s.` : 'Trying again…';
  return (
    <Notice tone="warn">
      <p className="figures">
        {fullSentence(plain(retry.reason))} {retry.silent ? 'Still waiting…' : again}
      </p>
    </Notice>
  );
}
