import { create } from 'zustand';
import { messageOf } from './go';

/** The last intent's failure, which the shell shows until it is dismissed or another intent is sent. */
export const useProblem = create<{ problem?: string }>(() => ({}));

/** Waits for an intent, and resolves to whether it worked. A failure is shown to the person. */
export async function attempt(intent: Promise<unknown>): Promise<boolean> {
  useProblem.setState({ problem: undefined });
  try {
    await intent;
    return true;
  } catch (error) {
    useProblem.setState({ problem: messageOf(error) });
    return false;
  }
}
