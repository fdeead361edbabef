import { useEffect, useState } from 'react';
import { messageOf } from './go';
import { attempt } from './problem';

export interface Query<T> {
  /** The last answer. It stays while a newer one is fetched. */
  data?: T;
  error?: string;
  loading: boolean;
  reload(): void;
  /** Attempts an intent that changes the answer, and then asks again. */
  change(intent: Promise<unknown>): Promise<boolean>;
}

/** Asks Go when the component appears and whenever one of `keys` changes. An overtaken answer is dropped. */
export function useQuery<T>(ask: () => Promise<T>, keys: readonly unknown[] = []): Query<T> {
  const [answer, setAnswer] = useState<{ data?: T; error?: string; loading: boolean }>({ loading: true });
  const [round, setRound] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `keys` stands for what `ask` uses
  useEffect(() => {
    let current = true;
    setAnswer((last) => ({ ...last, loading: true }));
    ask().then(
      (data) => current && setAnswer({ data, loading: false }),
      (error) => current && setAnswer({ error: messageOf(error), loading: false }),
    );
    return () => {
      current = false;
    };
  }, [round, ...keys]);
  const reload = () => setRound((n) => n + 1);
  return { ...answer, reload, change: (intent) => attempt(intent).finally(reload) };
}
