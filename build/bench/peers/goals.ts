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

interface Rule {
  figure: keyof Figures;
  rivals: Row['role'][];
  limit(floor: number, best: number): number;
}

const halfway = (figure: keyof Figures): Rule => ({
  figure,
  rivals: ['peer', 'library'],
  limit: (floor, best) => floor + (best - floor) / 2,
});

const rules: Rule[] = [
  ...(['start', 'noop', 'big', 'navigate10', 'navigate500'] as const).map(halfway),
  { figure: 'bytes', rivals: ['peer'], limit: (_, best) => best / 4 },
  { figure: 'megabytes', rivals: ['peer', 'library'], limit: () => 40 },
];

export function goals(rows: Row[]): Goal[] {
  return rules.map(({ figure, rivals, limit: limitFrom }) => {
    const least = (...roles: Row['role'][]) =>
      rows
        .flatMap(({ name, role, [figure]: value }) =>
          roles.includes(role) && value !== undefined ? { name, value } : [],
        )
        .toSorted((a, b) => a.value - b.value)[0];
    const floor = least('floor')?.value;
    const ours = least('ours')?.value;
    const best = least(...rivals);
    const limit = limitFrom(floor ?? Number.NaN, best?.value ?? Number.NaN);
    if (Number.isNaN(limit) || ours === undefined) return { figure, floor, best, ours };
    return { figure, floor, best, limit, ours, holds: ours <= limit };
  });
}
