// Fellgate's checkout has tools of its own, which speak the Universal Commerce Protocol. Each gives the whole checkout,
// with the buyer's details, and an error is an ordinary result.

import { change, onClick, read, shown } from './page.js';
import { array, object, string, untrusted } from './tools.js';

const buyer = object({ email: string, phone_number: string, first_name: string, last_name: string });
const destination = object({ street_address: string, postal_code: string, address_locality: string });
const group = object({ selected_option_id: { ...string, enum: ['standard', 'express'] } });
const fulfillment = object({ methods: array(object({ destinations: array(destination), groups: array(group) })) });

async function complete() {
  const checkout = /** @type {Answer & Checkout} */ (await change('/api/orders', { version: shown().version }));
  if (checkout.order) location.assign(checkout.order.permalink_url);
  return checkout;
}

/** @type {Tool<HostedInput>[]} */
export const thankYouTools = [
  {
    name: 'get_checkout',
    title: 'Read checkout',
    description: 'Get the checkout: buyer, lines, delivery, totals and, once it is completed, the order.',
    inputSchema: object(),
    annotations: untrusted,
    execute: () => read('checkout', { order: location.pathname.split('/orders/')[1] }),
  },
  {
    name: 'navigate_to_storefront',
    title: 'Back to the shop',
    description: 'Go back to the shop, which has tools to search and to edit the basket.',
    inputSchema: object(),
    async execute() {
      location.assign('/');
      return { navigated_to: '/' };
    },
  },
];

/** @type {Tool<HostedInput>[]} */
export const checkoutTools = [
  ...thankYouTools,
  {
    name: 'update_checkout',
    title: 'Update checkout',
    description:
      'Replace the buyer, address and shipping option of the checkout. What is left out is cleared, so send back ' +
      'what get_checkout gave, with your changes.',
    inputSchema: object({ checkout: object({ buyer, fulfillment }) }, ['checkout']),
    annotations: untrusted,
    execute({ checkout }) {
      const method = checkout?.fulfillment?.methods?.[0];
      const option = method?.groups?.[0]?.selected_option_id;
      return change('/api/checkout/details', {
        ...checkout?.buyer,
        ...method?.destinations?.[0],
        selected_option_id: option,
      });
    },
  },
  {
    name: 'complete_checkout',
    title: 'Complete checkout',
    description: 'Place the order and charge the saved card.',
    inputSchema: object(),
    annotations: untrusted,
    execute: complete,
  },
];

onClick('pay', complete);
