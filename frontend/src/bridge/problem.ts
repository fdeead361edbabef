import { create } from 'zustand';
import { messageOf } from './go';

/** The last intent's failure, or the file that it saved. The shell shows it until it is dismissed or another is sent. */
export const useProblem = create<{ problem?: string; saved?: string }>(() => ({}));

/** Waits for an intent, and resolves to whether it worked. A failure is shown to the person. */
export async function attempt(intent: Promise<unknown>): Promise<boolean> {
  useProblem.setState({}, true);
  try {
    await intent;
    return true;
  } catch (error) {
    useProblem.setState({ problem: messageOf(error) });
    return false;
  }
}

/** Like `attempt`, for an intent that gives the path of the file it saved, or nothing if the person cancelled. */
export function attemptSave(intent: Promise<string>): Promise<boolean> {
  return attempt(intent.then((saved) => useProblem.setState({ saved })));
}
