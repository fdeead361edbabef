import { messageOf } from '../bridge/go';
import { isObject } from '../bridge/json';
import type { Json } from '../bridge/types';

type Fields = { [key: string]: Json };

/** Reads an input that the person has typed as JSON. */
export function readInput(text: string): { value?: Json; problem?: string } {
  try {
    const value: Json = JSON.parse(text);
    return isObject(value) ? { value } : { problem: 'The input must be a JSON object.' };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** A schema with the parts that it refers to or combines, since a field may be described in any of them. */
function partsOf(schema: Json | undefined, root: Json, depth = 0): Fields[] {
  if (!isObject(schema) || depth > 8) return [];
  const referred =
    typeof schema.$ref === 'string'
      ? schema.$ref
          .split('/')
          .slice(1)
          .reduce<Json | undefined>((at, key) => (isObject(at) ? at[key] : undefined), root)
      : undefined;
  const combined = [schema.allOf, schema.anyOf, schema.oneOf].flatMap((list) => (Array.isArray(list) ? list : []));
  return [schema, ...[referred, ...combined].flatMap((part) => partsOf(part, root, depth + 1))];
}

function fieldOf(parts: Fields[], key: string, root: Json) {
  return {
    parts: parts.flatMap(({ properties }) => partsOf(isObject(properties) ? properties[key] : undefined, root)),
    required: parts.some(({ required }) => Array.isArray(required) && required.includes(key)),
  };
}

/** What a control leaves behind when the person takes their entry back. */
function isBlank(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === undefined || value === false || (isObject(value) && Object.values(value).every(isBlank));
}

/**
 * Takes out of a form's new value each optional field that this change has left blank, so that an entry that is undone
 * leaves nothing behind. A field that the change did not touch stays, and so does one that the form started with.
 */
export function withoutUndone(schema: Json, start: Json | undefined, before: Json | undefined, after: Json): Json {
  function clean(parts: Fields[], start: Json | undefined, before: Json | undefined, after: Json): Json {
    const inside = (value: Json | undefined, key: string | number) =>
      typeof value === 'object' && value !== null ? (value as Fields)[key] : undefined;
    if (Array.isArray(after)) {
      const items = parts.flatMap((part) => partsOf(part.items, schema));
      return after.map((item, i) => clean(items, inside(start, i), inside(before, i), item));
    }
    if (!isObject(after)) return after;
    const kept = Object.entries(after).flatMap(([key, value]) => {
      if (JSON.stringify(value) === JSON.stringify(inside(before, key))) return [[key, value]];
      const field = fieldOf(parts, key, schema);
      const cleaned = clean(field.parts, inside(start, key), inside(before, key), value);
      return isBlank(cleaned) && !field.required && inside(start, key) === undefined ? [] : [[key, cleaned]];
    });
    return Object.fromEntries(kept);
  }
  return clean(partsOf(schema, schema), start, before, after);
}

/** What a new form starts with: the defaults of the required fields, and no for a required box. */
export function startingValue(schema: Json): Json {
  function start(parts: Fields[], depth: number): Json | undefined {
    const own = parts[0] ?? {};
    if ('default' in own || 'const' in own) return own.default ?? own.const;
    if (own.type === 'boolean') return false;
    if (depth > 8 || !Array.isArray(own.required)) return undefined;
    const fields = own.required.map(String).map((key) => [key, start(fieldOf(parts, key, schema).parts, depth + 1)]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }
  const value = start(partsOf(schema, schema), 0);
  return isObject(value) ? value : {};
}
