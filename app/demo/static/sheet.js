// Northpine's confirm sheet. Only a person's click in it places an order.

import { change, element, onClick, read, refresh, show, shown, updates } from './page.js';

const sheet = /** @type {HTMLDialogElement} */ (element('sheet'));

/** @type {Answer} */
const declined = { status: 'cancelled_by_user', message: 'The shopper did not confirm. Nothing was ordered.' };
/** @type {Answer} */
const signedOut = { status: 'refused', message: 'The shopper signed out. Nothing was ordered.' };

let busy = false;
let confirmed = () => {};

/**
 * Opens the sheet and waits for the person, with no time limit.
 * @param {AbortSignal} [signal] closes the sheet
 * @returns {Promise<Answer>}
 */
export async function checkout(signal) {
  if (busy) return { status: 'error', message: 'A checkout is already waiting for the shopper.' };
  busy = true;
  try {
    const [cart] = await Promise.all([read('cart'), refresh()]);
    if (cart.lines.length === 0) return { status: 'error', message: 'The cart is empty.' };
    const answer = (await decision(signal)) ?? (await change('/api/orders', { version: shown().version }));
    if (answer.status === 'placed') await show(`/orders/${answer.order_id}`);
    return answer;
  } finally {
    busy = false;
  }
}

/**
 * Gives the reason why there is no order, or null once the person has confirmed.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer | null>}
 */
async function decision(signal) {
  if (signal?.aborted) return declined;
  const wasSignedIn = shown().signedIn;
  const waiting = new AbortController();
  const untilDecided = { signal: waiting.signal };
  sheet.showModal();
  /** @type {Answer | null} */
  const outcome = await new Promise((resolve) => {
    confirmed = () => resolve(null);
    // The close event of the last sheet can arrive after this one has opened.
    sheet.addEventListener('close', () => sheet.open || resolve(declined), untilDecided);
    signal?.addEventListener('abort', () => resolve(declined), untilDecided);
    updates.addEventListener('change', () => wasSignedIn && !shown().signedIn && resolve(signedOut), untilDecided);
  });
  waiting.abort();
  sheet.close();
  return outcome;
}

onClick('checkout', () => checkout());
onClick('place-order', () => confirmed());
onClick('cancel-order', () => sheet.close());
