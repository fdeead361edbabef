// Lays a run out as Markdown tables.

import type { Goal } from './goals.ts';
import type { Figures, Row } from './measure.ts';

const columns: Record<keyof Figures, { title: string; decimals: number }> = {
  start: { title: 'start to first result, ms', decimals: 0 },
  noop: { title: 'no-op, ms', decimals: 2 },
  noopP95: { title: 'no-op p95, ms', decimals: 2 },
  big: { title: '100 KB, ms', decimals: 2 },
  bigPrivate: { title: '100 KB with private values, ms', decimals: 2 },
  navigate10: { title: 'open 10 tools, ms', decimals: 0 },
  navigate500: { title: 'open 500 tools, ms', decimals: 0 },
  megabytes: { title: 'RAM, MB', decimals: 0 },
  megabytesAtEnd: { title: 'RAM at the end, MB', decimals: 0 },
  functions: { title: 'functions', decimals: 0 },
  definitionBytes: { title: 'definitions, B', decimals: 0 },
  resultBytes: { title: 'results, B', decimals: 0 },
  bytes: { title: 'purchase, B', decimals: 0 },
};
const figures = Object.keys(columns) as (keyof Figures)[];

const cell = (figure: keyof Figures, value?: number) => value?.toFixed(columns[figure].decimals) ?? '-';

export function figuresTable(rows: Row[]): string {
  return table(
    ['driver', 'version', ...figures.map((figure) => columns[figure].title)],
    rows.map((row) => [row.name, row.version, ...figures.map((figure) => cell(figure, row[figure]))]),
  );
}

export function goalsTable(goals: Goal[]): string {
  return table(
    ['measure', 'best peer', 'its figure', 'floor', 'goal', 'Chaperone', 'share', 'holds'],
    goals.map(({ figure, best, floor, limit, ours, share, holds }) => [
      columns[figure].title,
      best?.name ?? '-',
      ...[best?.value, floor, limit, ours].map((value) => cell(figure, value)),
      share?.toFixed(2) ?? '-',
      holds === undefined ? '-' : holds ? 'yes' : 'NO',
    ]),
  );
}

/** The first two columns hold names, and the rest are set to the right. */
export function table(head: string[], body: string[][]): string {
  const widths = head.map((title, i) => Math.max(title.length, ...body.map((cells) => cells[i]?.length ?? 0)));
  const rule = widths.map((width, i) => (i < 2 ? '-' : ':').padStart(width, '-'));
  const line = (cells: string[]) =>
    `| ${widths.map((width, i) => (i < 2 ? cells[i]?.padEnd(width) : cells[i]?.padStart(width))).join(' | ')} |`;
  return [head, rule, ...body].map(line).join('\n');
}
