import { isObject } from '../bridge/json';
import type { Answer, Answerer, ApprovalAnswered, Caller, Json, Outcome } from '../bridge/types';
import { states } from '../orders/wording';
import type { Tone } from '../ui/Badge';
import { clip, plain, splitHandles, words } from '../ui/text';
import type { Call } from './fold';
import { textsIn } from './names';
import { siteName } from './site';

const ownTools = new Map([
  ['open_page', 'Open page'],
  ['read_page', 'Read the page'],
  ['past_orders', 'Look up past orders'],
  ['read_more', 'Read on'],
  ['find_tools', 'Look for tools'],
]);

/** A tool as a shopper knows it: by its title, or by its name in words. */
export function titleOf({ title, tool }: { title?: string; tool: string }): string {
  return plain(clip(title?.trim() || ownTools.get(tool) || words(tool), 60));
}

/** The few words of a call's input that tell it from its neighbours. It may be a handle. */
export function subjectOf({ started: { input }, names }: Call): string {
  const isListItem = (key: string) => /^\d+$/.test(key); // The first of two compared products would mislead.
  const [key, value] = textsIn(input).find(([key, text]) => text.trim() && !isListItem(key)) ?? [];
  if (value === undefined || key === undefined) return '';
  if (key === 'url') return siteName(value);
  return (
    splitHandles(value)[1] ??
    (/^(q|query|search|keywords?|text)$/i.test(key) ? `“${clip(value, 40)}”` : clip(names.get(value) ?? value, 40))
  );
}

const answerers: Record<Answerer, string> = {
  window: 'you',
  terminal: 'you, in the terminal',
  'auto-approve': 'auto-approve',
  nobody: 'nobody',
  withdrawn: 'nobody',
};

export function answererOf(by: Answerer): string {
  return answerers[by];
}

const answers: Record<Answer, string> = {
  allow: 'you allowed',
  task: 'you allowed',
  always: 'always allowed',
  share: 'you shared',
  deny: 'you said no',
};

export function decisionOf({ answer, by }: ApprovalAnswered): string {
  if (by === 'withdrawn') return 'withdrawn';
  if (by === 'nobody') return 'nobody to ask';
  return by === 'auto-approve' ? 'auto-approved' : answers[answer];
}

export interface Status {
  text: string;
  tone: Tone;
}

const outcomes: Record<Exclude<Outcome, 'ok'>, Status> = {
  error: { text: 'did not work', tone: 'bad' },
  invalid: { text: 'not sent', tone: 'bad' },
  denied: { text: 'not allowed', tone: 'plain' },
  cancelled: { text: 'cancelled', tone: 'plain' },
  unknown: { text: 'may have happened', tone: 'warn' },
};

const pageStatuses = new Map<string | undefined, Status>([
  ['needs_input', { text: 'needs an answer', tone: 'plain' }],
  ['refused', { text: 'the site refused', tone: 'bad' }],
  ['cancelled_by_user', { text: 'you cancelled', tone: 'plain' }],
]);

const callers: Partial<Record<Caller, string>> = { hand: 'by hand', page: 'by the page' };

/** A call's status in a few words. */
export function statusOf({ started, decisions, waiting, ended, order }: Call): Status {
  const last = decisions.at(-1);
  const decision = last?.answered && decisionOf(last.answered);
  if (!ended) {
    if (last && !last.answered) return { text: 'asks you', tone: 'warn' };
    return { text: decision ?? '', tone: waiting === undefined ? 'plain' : 'warn' };
  }
  if (order) return { ...states[order.state], text: states[order.state].text.toLowerCase() };
  const fromPage = pageStatuses.get(ended.status);
  if (fromPage) return fromPage;
  if (decision && last.answered?.answer === 'deny' && ended.outcome !== 'unknown')
    return { text: decision, tone: 'plain' };
  if (ended.outcome !== 'ok') return outcomes[ended.outcome];
  return {
    text: decision ?? callers[started.caller] ?? (started.class === 'read' ? countFound(ended.result) : ''),
    tone: 'good',
  };
}

/** Counts a result that is a list, or holds exactly one. */
function countFound(result: Json | undefined): string {
  const [list, other] = (isObject(result) ? Object.values(result) : [result]).filter(Array.isArray);
  const wrapped = isObject(result) && 'content' in result;
  return list && !other && !wrapped ? `${list.length.toLocaleString()} found` : '';
}
