// Registration, and the pieces of JSON Schema that both shops' tools are described with.

export const string = { type: 'string' };
export const number = { type: 'number' };
export const readOnly = { readOnlyHint: true };
export const untrusted = { untrustedContentHint: true };
export const addressFields = { street: string, postcode: string, city: string };

/** @param {number} minimum */
export const integer = (minimum) => ({ type: 'integer', minimum });

/** @param {object} items */
export const array = (items) => ({ type: 'array', items });

/**
 * @param {Record<string, object>} [properties]
 * @param {string[]} [required]
 */
export const object = (properties, required) => ({ type: 'object', properties, required });

/**
 * Offers tools until the signal aborts. In a browser without WebMCP the shop works without them.
 * @template Input
 * @param {Tool<Input>[]} tools
 * @param {AbortSignal} [signal]
 */
export function register(tools, signal) {
  for (const tool of tools) document.modelContext?.registerTool(tool, { signal });
}
