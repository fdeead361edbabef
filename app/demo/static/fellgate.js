// Fellgate's storefront tools follow hosted shops: no hint says what reads or buys, inputs are nested, amounts are in
// minor units, a failure is an ordinary result with isError, and some tools answer and then navigate.

import { checkoutTools, thankYouTools } from './fellgate-checkout.js';
import { change, read, shown } from './page.js';
import { array, integer, object, register, string, untrusted } from './tools.js';

/** @param {number} euros */
const price = (euros) => ({ amount: Math.round(euros * 100), currency: 'EUR', display: `€${euros.toFixed(2)}` });

/** @param {Pick<Answer, 'message' | 'choices'>} answer */
function failure({ message, choices = [] }) {
  return { isError: true, content: [{ type: 'text', text: `${message} ${choices.join(', ')}`.trim() }] };
}

/** @param {Listings['products'][number]} listing */
const asProduct = ({ sku, name, price_eur, ...rest }) => ({ id: sku, title: name, price: price(price_eur), ...rest });

async function basket() {
  const cart = await read('cart');
  return {
    line_items: cart.lines.map(({ sku, name, line_total, ...rest }) => ({
      id: sku,
      title: name,
      ...rest,
      line_price: price(line_total.amount),
    })),
    item_count: cart.lines.reduce((count, line) => count + line.quantity, 0),
    shipping_price: price(cart.delivery_charge.amount),
    total_price: price(cart.total.amount),
  };
}

/**
 * Sends the lines one by one, stops at the first that fails, and reports the basket that results.
 * @param {string} address
 * @param {HostedInput} input
 */
async function editLines(address, { cart }) {
  const lines = cart?.line_items;
  if (!Array.isArray(lines) || lines.length === 0) return failure({ message: 'Give cart.line_items.' });
  for (const { id, ...rest } of lines) {
    const answer = await change(address, { sku: id, ...rest });
    if (answer.status !== 'ok') return failure(answer);
  }
  return basket();
}

/**
 * @param {number} least
 * @param {string[]} required
 */
function linesSchema(least, required) {
  const line = object({ id: string, quantity: integer(least), size: string }, required);
  return object({ cart: object({ line_items: array(line) }, ['line_items']) }, ['cart']);
}

/** @type {Tool<HostedInput>[]} */
const storefrontTools = [
  {
    name: 'search_catalog',
    title: 'Search the catalogue',
    description: 'Find products by keywords.',
    inputSchema: object({ catalog: object({ query: string }, ['query']) }, ['catalog']),
    annotations: untrusted,
    async execute({ catalog }) {
      const found = await read('search', { query: catalog?.query });
      return 'status' in found ? failure(found) : { ...found, products: found.products.map(asProduct) };
    },
  },
  {
    name: 'get_product',
    title: 'Show a product',
    description: "Get a product's details and open its page.",
    inputSchema: object({ catalog: object({ id: string }, ['id']) }, ['catalog']),
    annotations: untrusted,
    async execute({ catalog }) {
      const found = await read('products', { sku: catalog?.id });
      if ('status' in found) return failure(found);
      location.assign(`/products/${found.products[0].sku}`);
      return asProduct(found.products[0]);
    },
  },
  {
    name: 'add_to_basket',
    title: 'Add to basket',
    description: 'Add products to the basket. Search first to get their ids.',
    inputSchema: linesSchema(1, ['id']),
    annotations: untrusted,
    execute: (input) => editLines('/api/cart/add', input),
  },
  {
    name: 'update_basket',
    title: 'Update basket',
    description: 'Change the quantity of products already in the basket. 0 removes one.',
    inputSchema: linesSchema(0, ['id', 'quantity']),
    annotations: untrusted,
    execute: (input) => editLines('/api/cart/update', input),
  },
  {
    name: 'get_basket',
    title: 'Read basket',
    description: 'Get the basket and its total.',
    inputSchema: object(),
    annotations: untrusted,
    execute: basket,
  },
  {
    name: 'proceed_to_checkout',
    title: 'Go to checkout',
    description: 'Open the checkout page, which has its own tools.',
    inputSchema: object(),
    async execute() {
      if ((await read('cart')).lines.length === 0) return failure({ message: 'The basket is empty.' });
      location.assign('/checkout');
      return { navigated_to: '/checkout' };
    },
  },
];

register({ checkout: checkoutTools, order: thankYouTools }[shown().page ?? ''] ?? storefrontTools);
