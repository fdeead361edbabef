import type { Tone } from '../ui/Badge';
import { openCalls, type SessionView } from './fold';
import { siteName } from './site';
import { titleOf } from './wording';

export interface Presence {
  state: 'idle' | 'thinking' | 'using' | 'deciding' | 'waiting' | 'paused';
  text: string;
  tone: Tone;
}

/** The one state that the agent is in. What needs the person comes first. */
export function presenceOf(view: SessionView): Presence {
  const calls = openCalls(view);
  const [asked] = view.pending;
  const handedOver = asked?.type === 'question.asked' && asked.handOver;
  if (asked && !handedOver) return { state: 'deciding', text: 'Waiting for your decision', tone: 'warn' };
  if (handedOver || calls.some((call) => call.waiting !== undefined)) {
    return { state: 'waiting', text: 'The page is waiting for you', tone: 'warn' };
  }
  if (view.task === 'paused') return { state: 'paused', text: 'Paused: the page is yours', tone: 'warn' };
  const call = calls[0]?.started;
  if (call) {
    const place = call.origin ? ` on ${siteName(call.origin)}` : '';
    return { state: 'using', text: `Using ${titleOf(call)}${place}`, tone: 'good' };
  }
  if (view.retry) return { state: 'thinking', text: 'Waiting for the model', tone: 'warn' };
  if (view.task === 'running') return { state: 'thinking', text: 'Thinking', tone: 'good' };
  return { state: 'idle', text: 'Idle', tone: 'plain' };
}
