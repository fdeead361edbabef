import type { JournalEvent, ReplaySite, StepCompared } from '../bridge/types';
import { host } from '../ui/text';

/** Each step's verdict by its number. Of a step that was repeated or judged again, it is the last. */
export function verdictsIn(events: readonly JournalEvent[]): Map<number, StepCompared> {
  return new Map(events.flatMap((event) => (event.type === 'step.compared' ? [[event.step, event]] : [])));
}

/** Counts the verdicts in words, such as "3 same, 1 different". */
export function tally(verdicts: Map<number, StepCompared>): string {
  const words = { same: 'same', different: 'different', blocked: 'could not run', skipped: 'skipped' };
  const parts = Object.entries(words).flatMap(([verdict, word]) => {
    const n = [...verdicts.values()].filter((compared) => compared.verdict === verdict).length;
    return n > 0 ? `${n} ${word}` : [];
  });
  return parts.join(', ');
}

/** Names every site that a run sends calls to. */
export function sitesOf(sites: ReplaySite[] = []): string {
  return sites
    .map(({ recorded, now }) => (now === recorded ? host(now) : `${host(now)} (for ${host(recorded)})`))
    .join(', ');
}
