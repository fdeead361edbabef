import { isObject } from '../bridge/json';
import type { Json } from '../bridge/types';
import { splitHandles } from '../ui/text';

const idKey = /(^|_|[a-z](?=[A-Z]))(id|sku|handle|slug|code|product)$/i;
const mostValues = 5000;
const known = new WeakMap<object, Map<string, string>>();

/** The name of each thing in a result that has both an id and a name, by its id. */
function namesIn(result: object): Map<string, string> {
  const cached = known.get(result);
  if (cached) return cached;
  const names = new Map<string, string>();
  const queue = [result as Json];
  for (const value of queue) {
    if (typeof value !== 'object' || value === null) continue;
    queue.push(...Object.values(value).slice(0, mostValues - queue.length));
    const name = isObject(value) && (value.name ?? value.title);
    if (typeof name !== 'string') continue;
    for (const [key, id] of Object.entries(value)) if (idKey.test(key) && typeof id === 'string') names.set(id, name);
  }
  known.set(result, names);
  return names;
}

/** Each text in an input with its key, the outermost first, as shops often nest theirs: `cart.line_items[0].id`. */
export function textsIn(input: Json | undefined): [string, string][] {
  const mostFields = 200;
  const fields = isObject(input) ? Object.entries(input) : [];
  for (const [, value] of fields) {
    if (typeof value !== 'object' || value === null) continue;
    fields.push(...Object.entries(value).slice(0, Math.max(0, mostFields - fields.length)));
  }
  return fields.flatMap(([key, value]) => (typeof value === 'string' ? [[key, value] as [string, string]] : []));
}

/** What the site's earlier results call the ids in a call's input, so that a shopper reads a product and not its code. */
export function namesFor(input: Json | undefined, results: () => (Json | undefined)[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const [key, id] of textsIn(input)) {
    if (!idKey.test(key)) continue;
    for (const result of results()) {
      const name = typeof result === 'object' && result !== null && namesIn(result).get(id);
      if (name) found.set(id, name);
    }
  }
  return found;
}

/** Labels each handle by the end of its path, such as "work street". One that has several paths gets an empty label. */
export function handleLabelsIn(result: Json | undefined): Map<string, string> {
  const labels = new Map<string, string>();
  const queue: [Json | undefined, string[]][] = [[result, []]];
  for (const [value, path] of queue) {
    if (typeof value === 'string' && splitHandles(value)[1] === value) {
      labels.set(value, labels.has(value) ? '' : path.slice(-2).join(' '));
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, item] of Object.entries(value).slice(0, mostValues - queue.length)) {
        const step = Array.isArray(value) ? `${path.at(-1) ?? ''} ${Number(key) + 1}` : key;
        queue.push([item, key.includes('{{') ? path : [...path, step]]);
      }
    }
  }
  return labels;
}
