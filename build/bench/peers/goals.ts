// Chaperone's goals. All but the one for memory follow from the floor and the peers of the same run.

import type { Figures, Row } from './measure.ts';

export interface Goal {
  figure: keyof Figures;
  floor?: number;
  best?: { name: string; value: number };
  /** Missing, like holds, where the run lacks a figure that it depends on. */
  limit?: number;
  ours?: number;
  holds?: boolean;
}

type Limit = (floor: number, best: number) => number;

/** At most this share of the best peer's time above the floor. */
const share =
  (part: number): Limit =>
  (floor, best) =>
    floor + (best - floor) * part;

const limits: [keyof Figures, Limit][] = [
  ['start', share(0.25)],
  ['noop', share(0.25)],
  ['big', share(0.5)],
  ['navigate10', share(0.25)],
  ['navigate500', share(0.25)],
  ['bytes', (_, best) => best / 4],
  ['megabytes', () => 40],
];

function least(rows: Row[], role: Row['role'], figure: keyof Figures) {
  return rows
    .filter((row) => row.role === role)
    .flatMap(({ name, [figure]: value }) => (value === undefined ? [] : { name, value }))
    .toSorted((a, b) => a.value - b.value)[0];
}

export function goals(rows: Row[]): Goal[] {
  return limits.map(([figure, limitFrom]) => {
    const floor = least(rows, 'floor', figure)?.value;
    const ours = least(rows, 'ours', figure)?.value;
    const best = least(rows, 'peer', figure);
    const limit = limitFrom(floor ?? Number.NaN, best?.value ?? Number.NaN);
    if (Number.isNaN(limit) || ours === undefined) return { figure, floor, best, ours };
    return { figure, floor, best, limit, ours, holds: ours <= limit };
  });
}
