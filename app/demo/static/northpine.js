// Northpine's tools. Their hints are true, and their texts are short because a model reads them at every step.

import { change, encode, read, show, shown, updates } from './page.js';
import { checkout } from './sheet.js';
import { addressFields, array, integer, number, object, readOnly, register, string } from './tools.js';

const money = object({ amount: number, currency: string });
const answer = object({ status: string, message: string, field: string, choices: array(string), total: money });
const listing = { sku: string, name: string, kind: string, price_eur: number, kg: number };
const cart = {
  lines: array(object({ sku: string, name: string, size: string, quantity: number, line_total: money })),
  delivery_charge: money,
  total: money,
  deliver_to: string,
  payment: string,
};

/**
 * Lets the person see what a tool looks at. Pages with a form to fill in, or tools of their own, stay.
 * @template {object} Result
 * @param {string} address
 * @param {Result} result
 */
async function showing(address, result) {
  if (!('status' in result) && !['account', 'returns', 'cart'].includes(shown().page ?? '')) await show(address);
  return result;
}

register([
  {
    name: 'search_products',
    title: 'Search products',
    description: 'Find products by keywords. max_price is in EUR.',
    inputSchema: object({ query: string, max_price: number }, ['query']),
    outputSchema: object({ products: array(object(listing)), more: number }),
    annotations: readOnly,
    execute: async (input) => showing(`/?${encode(input)}`, await read('search', input)),
  },
  {
    name: 'compare_products',
    title: 'Compare products',
    description: 'Get details, sizes and ratings of products.',
    inputSchema: object({ skus: array(string) }, ['skus']),
    outputSchema: object({
      products: array(object({ ...listing, rating: number, sizes: array(string), about: string })),
    }),
    annotations: readOnly,
    execute: async ({ skus: sku }) => showing(`/compare?${encode({ sku })}`, await read('products', { sku })),
  },
  {
    name: 'get_reviews',
    title: 'Read reviews',
    description: "Get a product's customer reviews.",
    inputSchema: object({ sku: string }, ['sku']),
    outputSchema: object({ reviews: array(object({ stars: number, text: string })) }),
    annotations: { ...readOnly, untrustedContentHint: true },
    execute: async ({ sku }) => showing(`/products/${sku}`, await read('reviews', { sku })),
  },
  {
    name: 'add_to_cart',
    title: 'Add to cart',
    description: 'Add a product to the cart. Search first to get its sku.',
    inputSchema: object({ sku: string, quantity: integer(1), size: string }, ['sku']),
    outputSchema: answer,
    execute: (input) => change('/api/cart/add', input),
  },
  {
    name: 'update_cart',
    title: 'Update cart',
    description: 'Change the quantity of a product already in the cart. 0 removes it.',
    inputSchema: object({ sku: string, quantity: integer(0), size: string }, ['sku', 'quantity']),
    outputSchema: answer,
    execute: (input) => change('/api/cart/update', input),
  },
  {
    name: 'get_cart',
    title: 'Read cart',
    description: 'Get the cart and its total.',
    inputSchema: object(),
    outputSchema: object(cart),
    annotations: readOnly,
    execute: () => read('cart'),
  },
  {
    name: 'checkout',
    title: 'Check out',
    description: 'Buy what is in the cart. The shopper confirms in the page.',
    inputSchema: object(),
    outputSchema: object({ status: string, message: string, order_id: string, total: money }),
    annotations: { consequentialHint: true },
    execute: (_, client) => checkout(client?.signal),
  },
  {
    name: 'open_account',
    title: 'Open account page',
    description: 'Open the account page, for saved addresses and returns.',
    inputSchema: object(),
    outputSchema: object({ status: string, message: string, url: string }),
    async execute() {
      // A real navigation, so that the page with the addresses is a document of its own.
      const url = `${location.origin}/account`;
      if (!shown().signedIn) return { status: 'needs_input', message: 'The shopper must sign in first.', url };
      if (shown().page !== 'account') location.assign(url);
      return { status: 'ok', message: 'The account page is open.' };
    },
  },
]);

/**
 * Offers tools only while the page meets a condition.
 * @param {() => boolean} condition
 * @param {Tool[]} tools
 */
function registerWhile(condition, tools) {
  /** @type {AbortController | null} */
  let offered = null;
  const follow = () => {
    if (!condition()) {
      offered?.abort();
      offered = null;
    } else if (!offered) {
      offered = new AbortController();
      register(tools, offered.signal);
    }
  };
  updates.addEventListener('change', follow);
  follow();
}

registerWhile(
  () => shown().signedIn,
  [
    {
      name: 'list_orders',
      title: 'List orders',
      description: "List the account's past orders.",
      inputSchema: object(),
      outputSchema: object({ orders: array(object({ order_id: string, ...cart })) }),
      annotations: readOnly,
      execute: () => read('orders'),
    },
    {
      name: 'set_delivery_address',
      title: 'Set delivery address',
      description: "Set the cart's delivery address.",
      inputSchema: object(addressFields, Object.keys(addressFields)),
      outputSchema: answer,
      execute: ({ street, postcode, city }) => change('/api/delivery', { street, postcode, city }),
    },
  ],
);

registerWhile(
  () => shown().signedIn && shown().page === 'account',
  [
    {
      name: 'get_addresses',
      title: 'Read saved addresses',
      description: 'Get the saved home and work addresses.',
      inputSchema: object(),
      outputSchema: object({ home: object(addressFields), work: object(addressFields) }),
      annotations: { ...readOnly, sensitiveHint: true },
      execute: () => read('addresses'),
    },
  ],
);
