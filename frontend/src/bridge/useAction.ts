import { useState } from 'react';
import { messageOf } from './go';

/** Runs slow intents whose failure belongs beside their button, not above the view. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = async (intent: () => Promise<unknown>) => {
    setState({ busy: true });
    try {
      await intent();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  };
  return { ...state, run };
}
