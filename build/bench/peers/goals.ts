// Chaperone's goals. All but those for memory and private values follow from the floor and the peers of the same run.

import type { Figures, Row } from './measure.ts';

export interface Goal {
  figure: keyof Figures;
  floor?: number;
  best?: { name: string; value: number };
  /** Missing, like holds, where the run lacks a figure that it depends on. */
  limit?: number;
  ours?: number;
  /** Our time above the floor as a part of the best peer's, or our bytes as a part of its. */
  share?: number;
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

/** What known private values may add to the 100 KB result. */
const privateValuesMs = 0.5;

function least(rows: Row[], role: Row['role'], figure: keyof Figures) {
  return rows
    .filter((row) => row.role === role)
    .flatMap(({ name, [figure]: value }) => (value === undefined ? [] : { name, value }))
    .toSorted((a, b) => a.value - b.value)[0];
}

export function goals(rows: Row[]): Goal[] {
  const againstPeers = limits.map(([figure, limitFrom]): Goal => {
    const floor = least(rows, 'floor', figure)?.value;
    const ours = least(rows, 'ours', figure)?.value;
    const best = least(rows, 'peer', figure);
    const goal = judged({ figure, floor, best, ours }, limitFrom(floor ?? Number.NaN, best?.value ?? Number.NaN));
    if (floor === undefined || ours === undefined || !best || figure === 'megabytes') return goal;
    return { ...goal, share: figure === 'bytes' ? ours / best.value : (ours - floor) / (best.value - floor) };
  });
  const { big = Number.NaN, bigPrivate } = rows.find((row) => row.role === 'ours') ?? {};
  return [...againstPeers, judged({ figure: 'bigPrivate', ours: bigPrivate }, big + privateValuesMs)];
}

const judged = (goal: Goal, limit: number): Goal =>
  Number.isNaN(limit) || goal.ours === undefined ? goal : { ...goal, limit, holds: goal.ours <= limit };
