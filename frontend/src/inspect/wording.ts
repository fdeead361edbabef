import type { LintFinding, Tool } from '../bridge/types';
import type { Phase } from '../session/calls';
import { count } from '../ui/format';
import type { CallRow, PageRow, ToolsRow } from './log';

const timeFormat = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

export function clock(at: number): string {
  return timeFormat.format(at);
}

export function duration(millis: number): string {
  if (millis >= 999.5) return `${(millis / 1000).toFixed(millis < 10_000 ? 1 : 0)} s`;
  return `${millis.toFixed(millis < 10 ? 1 : 0)} ms`;
}

/** How long a call has spent in phases of one kind. */
export function spent({ phases }: CallRow, kind: Phase['kind'], now = Date.now()): number {
  return phases.reduce((sum, phase) => sum + (phase.kind === kind ? (phase.to ?? now) - phase.from : 0), 0);
}

/** How long the page worked on a call, or how long an open one has lasted. */
export function timeOf(row: CallRow, now = Date.now()): string {
  if (!row.ended) return duration(Math.max(0, now - row.at));
  if (!row.sent) return row.ended.outcome === 'ok' ? '' : 'not sent';
  // Go's figure is the finer, but includes any wait for the person after the call was sent.
  const unbroken = row.phases.findIndex(({ kind }) => kind === 'running') === row.phases.length - 1;
  return duration((unbroken && row.ended.ms) || spent(row, 'running'));
}

export function summaryOf(row: ToolsRow | PageRow): string {
  if (row.kind === 'page') return `Opened ${row.url}`;
  const part = (tools: Tool[], verb: string) => {
    if (tools.length === 0) return [];
    return `${tools.length > 2 ? count(tools.length, 'tool') : tools.map(({ name }) => name).join(' and ')} ${verb}`;
  };
  const changed = row.changed.map(({ after }) => after);
  return [part(row.appeared, 'appeared'), part(changed, 'changed'), part(row.went, 'went')].flat().join(', ');
}

/** "1 error, 2 warnings". */
export function countFindings(findings: LintFinding[]): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
}
