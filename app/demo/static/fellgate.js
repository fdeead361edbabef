// Fellgate's tools follow hosted storefronts: no hint marks the purchase, amounts are in minor units, a failure
// is an ordinary result with isError, some tools navigate, and the checkout page has a set of its own.

import { change, onClick, read, shown } from './page.js';
import { addressFields, array, integer, number, object, readOnly, register, string } from './tools.js';

const money = object({ amount: number, currency: string, display: string });
const product = object({ id: string, title: string, kind: string, price: money, kg: number });
const basket = {
  line_items: array(object({ id: string, title: string, size: string, quantity: number, line_price: money })),
  item_count: number,
  shipping_price: money,
  total_price: money,
};
const checkout = object({ ...basket, shipping_method: string, shipping_address: string, payment_method: string });

/** @param {number} euros */
const price = (euros) => ({ amount: Math.round(euros * 100), currency: 'EUR', display: `€${euros.toFixed(2)}` });

/** @param {Pick<Answer, 'message' | 'choices'>} answer */
function failure({ message, choices = [] }) {
  return { isError: true, content: [{ type: 'text', text: `${message} ${choices.join(', ')}`.trim() }] };
}

/** @param {Listings['products'][number]} listing */
const asProduct = ({ sku, name, price_eur, ...rest }) => ({ id: sku, title: name, price: price(price_eur), ...rest });

/** @param {Cart} cart */
const asBasket = (cart) => ({
  line_items: cart.lines.map(({ sku, name, line_total, ...rest }) => ({
    id: sku,
    title: name,
    ...rest,
    line_price: price(line_total.amount),
  })),
  item_count: cart.lines.reduce((count, line) => count + line.quantity, 0),
  shipping_price: price(cart.delivery_charge.amount),
  total_price: price(cart.total.amount),
});

/** @param {Cart} cart */
const asCheckout = (cart) => ({
  ...asBasket(cart),
  shipping_method: cart.express ? 'express' : 'standard',
  shipping_address: cart.deliver_to,
  payment_method: cart.payment,
});

/**
 * Makes a change and reports the cart that results.
 * @param {string} address
 * @param {Fields} fields
 * @param {(cart: Cart) => object} report
 */
async function edit(address, fields, report) {
  const answer = await change(address, fields);
  return answer.status === 'ok' ? report(await read('cart')) : failure(answer);
}

async function pay() {
  const answer = await change('/api/orders', { version: shown().version });
  if (!answer.total) return failure(answer);
  location.assign(`/orders/${answer.order_id}`);
  return { status: 'completed', order_id: answer.order_id, total_price: price(answer.total.amount) };
}

/** @type {Tool[]} */
const storefrontTools = [
  {
    name: 'search_catalog',
    title: 'Search the catalogue',
    description: 'Find products by keywords.',
    inputSchema: object({ query: string }, ['query']),
    outputSchema: object({ products: array(product), more: number }),
    annotations: readOnly,
    async execute({ query }) {
      const found = await read('search', { query });
      return 'status' in found ? failure(found) : { ...found, products: found.products.map(asProduct) };
    },
  },
  {
    name: 'get_product',
    title: 'Show a product',
    description: "Get a product's details and open its page.",
    inputSchema: object({ id: string }, ['id']),
    outputSchema: product,
    async execute({ id }) {
      const found = await read('products', { sku: id });
      if ('status' in found) return failure(found);
      location.assign(`/products/${found.products[0].sku}`);
      return asProduct(found.products[0]);
    },
  },
  {
    name: 'add_to_basket',
    title: 'Add to basket',
    description: 'Add a product to the basket. Search first to get its id.',
    inputSchema: object({ id: string, quantity: integer(1), size: string }, ['id']),
    outputSchema: object(basket),
    execute: ({ id, ...rest }) => edit('/api/cart/add', { sku: id, ...rest }, asBasket),
  },
  {
    name: 'update_basket',
    title: 'Update basket',
    description: 'Change the quantity of a product already in the basket. 0 removes it.',
    inputSchema: object({ id: string, quantity: integer(0), size: string }, ['id', 'quantity']),
    outputSchema: object(basket),
    execute: ({ id, ...rest }) => edit('/api/cart/update', { sku: id, ...rest }, asBasket),
  },
  {
    name: 'get_basket',
    title: 'Read basket',
    description: 'Get the basket and its total.',
    inputSchema: object(),
    outputSchema: object(basket),
    annotations: readOnly,
    execute: async () => asBasket(await read('cart')),
  },
  {
    name: 'proceed_to_checkout',
    title: 'Go to checkout',
    description: 'Open the checkout page, which has its own tools.',
    inputSchema: object(),
    outputSchema: object({ navigated_to: string }),
    async execute() {
      if ((await read('cart')).lines.length === 0) return failure({ message: 'The basket is empty.' });
      location.assign('/checkout');
      return { navigated_to: '/checkout' };
    },
  },
];

/** @type {Tool[]} */
const checkoutTools = [
  {
    name: 'get_checkout',
    title: 'Read checkout',
    description: 'Get the checkout and its total.',
    inputSchema: object(),
    outputSchema: checkout,
    annotations: readOnly,
    execute: async () => asCheckout(await read('cart')),
  },
  {
    name: 'update_checkout',
    title: 'Update checkout',
    description: 'Set the shipping method or the address.',
    inputSchema: object({ shipping_method: { ...string, enum: ['standard', 'express'] }, ...addressFields }),
    outputSchema: checkout,
    execute: (input) => edit('/api/delivery', input, asCheckout),
  },
  {
    name: 'complete_checkout',
    title: 'Complete checkout',
    description: 'Place the order and charge the saved card.',
    inputSchema: object(),
    outputSchema: object({ status: string, order_id: string, total_price: money }),
    execute: pay,
  },
];

register(shown().page === 'checkout' ? checkoutTools : storefrontTools);
onClick('pay', pay);
