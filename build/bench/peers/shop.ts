// The one page that every driver is measured on, and the purchase that it makes there.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Step {
  tool: string;
  input: object;
  /** Text that the result must hold, so that a quick failure is never timed as a quick call. */
  wanted: string;
}

export const noop: Step = { tool: 'noop', input: {}, wanted: 'pong' };
export const big: Step = { tool: 'big', input: {}, wanted: 'END_OF_BIG' };
export const buyersOrder: Step = { tool: 'get_order', input: { order: 'ORDER-1' }, wanted: 'ORDER-1' };
export const purchase: Step[] = [
  { tool: 'search_products', input: { query: 'trail shoe' }, wanted: 'Trail shoe 7' },
  { tool: 'get_product', input: { id: 'p3' }, wanted: 'grippy' },
  { tool: 'add_to_cart', input: { id: 'p3', quantity: 2 }, wanted: '150' },
  { tool: 'get_cart', input: {}, wanted: '150' },
  { tool: 'checkout', input: { address: '1 Test Street' }, wanted: 'ORDER-1' },
];

/** Runs in the page, from its source text, so it may use nothing else of this file. */
function registerTools(context: { registerTool(tool: object): void }, count: number) {
  type Input = { id: string; quantity: number };
  const products = Array.from({ length: 20 }, (_, i) => ({
    id: `p${i}`,
    name: `Trail shoe ${i}`,
    price: 60 + i * 5,
    inStock: true,
  }));
  const items: { price?: number; quantity: number }[] = [];
  const text = 'lorem ipsu'.repeat(10_000);
  const string = { type: 'string' };
  const readOnly = { readOnlyHint: true };
  const cart = () => ({ items, total: items.reduce((sum, { price = 0, quantity }) => sum + price * quantity, 0) });
  const product = (id: string) => products.find((each) => each.id === id);
  const details = ({ id }: Input) => ({
    ...product(id),
    sizes: [40, 41, 42, 43],
    about: 'Light shoe with a grippy sole.',
  });
  const add = ({ id, quantity }: Input) => {
    items.push({ ...product(id), quantity });
    return cart();
  };
  const pay = () => ({ order: 'ORDER-1', charged: cart().total });
  const found = () => ({ products: products.slice(0, 8) });
  const order = () => ({
    order: 'ORDER-1',
    customer: { name: 'Erika Mustermann', email: 'erika.mustermann@example.org', phone: '+49 221 4710815' },
    billing_address: { street: 'Heidestraße 17', postcode: '51147', city: 'Köln' },
  });
  const echo = (input: Input) => input;

  const tools: [name: string, description: string, fields: object, hints: object, run: (input: Input) => object][] = [
    ['noop', 'Does nothing.', {}, readOnly, () => ({ ok: 'pong' })],
    ['big', 'Returns 100 KB of text.', {}, readOnly, () => ({ text: `${text}END_OF_BIG` })],
    ['search_products', 'Search the catalogue by keyword.', { query: string }, readOnly, found],
    ['get_product', 'Get the details of one product.', { id: string }, readOnly, details],
    ['add_to_cart', 'Add a product to the cart.', { id: string, quantity: { type: 'integer', minimum: 1 } }, {}, add],
    ['get_cart', 'Show the cart and its total.', {}, readOnly, cart],
    ['checkout', 'Pay for the cart and place the order.', { address: string }, { consequentialHint: true }, pay],
    ['remove_from_cart', 'Remove a product from the cart.', { id: string }, {}, cart],
    ['apply_coupon', 'Apply a coupon code.', { code: string }, {}, cart],
    ['get_order', 'Look up an order.', { order: string }, readOnly, order],
  ];
  for (let i = tools.length; i < count; i++) {
    tools.push([`filler_${i}`, `Filler tool ${i}; returns its input.`, { value: string }, readOnly, echo]);
  }
  for (const [name, description, properties, annotations, run] of tools) {
    const inputSchema = { type: 'object', properties, required: Object.keys(properties) };
    context.registerTool({ name, description, annotations, inputSchema, execute: async (input: Input) => run(input) });
  }
}

const page = `<!doctype html><title>Shop</title><link rel=icon href="data:,"><h1>Shop</h1>
<script>(${registerTools})(document.modelContext, Number(new URLSearchParams(location.search).get('n')))</script>`;

export interface Shop extends Disposable {
  /** Gives an address, never the same twice, of the page with that many tools. */
  address(tools: number): string;
}

export async function serveShop(): Promise<Shop> {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(page));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  let visit = 0;
  return {
    address: (tools) => `http://127.0.0.1:${port}/?n=${tools}&v=${visit++}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
