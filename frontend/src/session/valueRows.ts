import type { Json, Row } from '../bridge/types';
import { words } from '../ui/text';

interface Leaf {
  path: string[];
  value: string;
}

/** The plain values in `value`. An item of a list of several has its number beside the list's name: "Seats 2". */
function leavesOf(value: Json, path: string[]): Leaf[] {
  if (typeof value === 'boolean') return [{ path, value: value ? 'yes' : 'no' }];
  if (typeof value !== 'object' || value === null) return [{ path, value: String(value ?? 'none') }];
  const numbered = (i: number) => [...path.slice(0, -1), `${path.at(-1) ?? ''} ${i + 1}`.trim()];
  const leaves = Array.isArray(value)
    ? value.flatMap((item, i) => leavesOf(item, value.length > 1 ? numbered(i) : path))
    : Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, words(key)]));
  return leaves.length === 0 && path.length > 0 ? [{ path, value: 'none' }] : leaves;
}

const shortLabel = ({ path }: Leaf) => path.slice(-2).join(' › ');

/** Every plain value in `value`, labelled by the end of its path, or by all of it where the end is not unique. */
export function rowsOf(value: Json | undefined): Row[] {
  const leaves = value === undefined ? [] : leavesOf(value, []);
  const uses = new Map<string, number>();
  for (const label of leaves.map(shortLabel)) uses.set(label, (uses.get(label) ?? 0) + 1);
  return leaves.map((leaf) => ({
    label: uses.get(shortLabel(leaf)) === 1 ? shortLabel(leaf) : leaf.path.join(' › '),
    value: leaf.value,
  }));
}
