import type { Answer, ApprovalAsked, Json, Kind, Row } from '../bridge/types';
import { rowsOf } from '../session/valueRows';
import { titleOf } from '../session/wording';
import type { Tone } from '../ui/Badge';
import { money } from '../ui/format';
import { clip } from '../ui/text';

interface Wording {
  /** Without one, the heading is the tool's title. */
  heading?: string;
  badge: string;
  tone: Tone;
  yes: string;
  no: string;
}

const kinds: Record<Kind, Wording> = {
  change: { badge: 'Changes something', tone: 'plain', yes: 'Allow once', no: 'Don’t allow' },
  consequential: { badge: 'Hard to undo', tone: 'warn', yes: 'Go ahead', no: 'Don’t' },
  sensitive: { badge: 'Private data', tone: 'secret', yes: 'Allow, keep it private', no: 'Don’t allow' },
  site: { heading: 'Use another site?', badge: 'New site', tone: 'warn', yes: 'Use this site', no: 'Don’t use it' },
  disclosure: { heading: 'Send private data?', badge: 'Private data', tone: 'secret', yes: 'Send', no: 'Don’t send' },
  request: {
    heading: 'Let this through?',
    badge: 'May spend money',
    tone: 'warn',
    yes: 'Let it through',
    no: 'Block it',
  },
  memory: { heading: 'Remember this?', badge: 'Memory', tone: 'good', yes: 'Remember', no: 'Don’t remember' },
  dialog: { heading: 'The page asks', badge: 'From the page', tone: 'warn', yes: 'OK', no: 'Cancel' },
};

/** The answer that the button of a hand-over gives. Any other is the person's own message. */
export const doneInPage = 'done';

export function headingOf(card: ApprovalAsked): string {
  return kinds[card.kind].heading ?? `${titleOf(card).replace(/[.?!]$/, '')}?`;
}

/** A card's badge and buttons are Chaperone's own words, whatever the page calls its tool. */
export function wordingOf(card: ApprovalAsked): Wording {
  const total = card.preview?.total;
  if (card.kind !== 'consequential' || !card.spends) return kinds[card.kind];
  if (card.derived) return { badge: 'Spends money', tone: 'warn', yes: 'Go to the checkout', no: 'Don’t order' };
  const yes = total ? `Order for ${money(total)}` : 'Order without a total';
  return { badge: 'Spends money', tone: 'warn', yes, no: 'Don’t order' };
}

export function labelOf(card: ApprovalAsked, answer: Answer): string {
  const { yes, no } = wordingOf(card);
  const share = 'Share with the assistant';
  return { allow: yes, deny: no, task: 'Allow for this task', always: 'Always allow', share }[answer];
}

/** The two answers that stand side by side, and the others that the card offers. */
export function layoutOf({ answers }: ApprovalAsked): { yes?: Answer; others: Answer[] } {
  const yes = (['task', 'allow', 'share'] as const).find((answer) => answers?.includes(answer));
  return { yes, others: (answers ?? []).filter((answer) => answer !== yes && answer !== 'deny') };
}

/** Whether a yes cannot be taken back, so that a click meant for something else must not give it. */
export function needsArming(card: ApprovalAsked, answer: Answer): boolean {
  if (answer === 'deny') return false;
  return answer === 'share' || ['consequential', 'request', 'disclosure', 'dialog'].includes(card.kind);
}

/** A call's input in a shopper's words. An id is shown with what the site calls it, if `names` has that. */
export function inputRows(input: Json | undefined, names?: ReadonlyMap<string, string>): Row[] {
  return rowsOf(input).map(({ label: path, value }) => {
    const label = path.replace(/^Url$/, 'Address').replace(/^Line items\b/, 'Item');
    const name = !label.endsWith('Quantity') && names?.get(value); // A short id can equal the quantity.
    if (!name) return { label, value };
    return {
      label: label.replace(/^(Sku|Id)$/, 'Item').replace(/^(Item( \d+)?) › (Sku|Id)$/, '$1'),
      value: `${clip(name, 60)} (${value})`,
    };
  });
}
