// The purchase by clicks, as short as a model could make it: one snapshot of each page that it acts on, no wrong step,
// and the search and the checkout opened by their addresses.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender } from '../drivers/driver.ts';
import { details, fieldFor, type Purchase, wanted } from './purchase.ts';

export const withPlaywright =
  (contender: Contender): Purchase =>
  async (shop, sandbox) => {
    const began = performance.now();
    await using driver = await contender.start(sandbox);
    const results: string[] = [];
    const call = async (tool: string, input: object = {}) => {
      if (!driver.callOwn) throw new Error(`${contender.name} has no tools of its own`);
      const result = await driver.callOwn(tool, input);
      results.push(result);
      return result;
    };
    const look = async (url?: string) => {
      await call('browser_navigate', { url });
      return call('browser_snapshot');
    };
    const linkIn = (snapshot: string, text: string) =>
      new RegExp(`link "${text}".*\\n\\s*- /url: (\\S+)`).exec(snapshot)?.[1];

    const checkout = linkIn(await look(shop.href), 'Checkout');
    const found = await look(new URL(`?s=${wanted.query}&post_type=product`, shop).href);
    await look(linkIn(found, 'Hoodie'));
    const options = Object.entries(wanted.options).map(([name, value]) => ({
      name,
      value,
      type: 'combobox',
      target: `role=combobox[name="${name}"]`,
    }));
    const quantity = { name: 'Quantity', value: `${wanted.quantity}`, type: 'textbox', target: 'form.cart .qty' };
    await call('browser_fill_form', { fields: [...options, quantity] });
    // The page's script enables the button a moment later. Only the click that works is counted.
    const click = (triesLeft: number): Promise<string> =>
      call('browser_click', { target: '.single_add_to_cart_button:not(.disabled)' }).catch((error) =>
        triesLeft > 0 ? sleep(20).then(() => click(triesLeft - 1)) : Promise.reject(error),
      );
    await click(100);
    await look(checkout);
    const fields = Object.entries(details).map(([name, value]) => ({
      name,
      target: `${fieldFor(name)} >> nth=0`,
      ...(name === 'country' ? { type: 'combobox', value: 'United Kingdom (UK)' } : { type: 'textbox', value }),
    }));
    await call('browser_fill_form', { fields });
    await sandbox.filledIn();
    const milliseconds = performance.now() - began;

    const functions = (await driver.definitions()).map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    }));
    return {
      milliseconds,
      calls: results.length,
      definitionBytes: Buffer.byteLength((await driver.instructions()) + JSON.stringify(functions)),
      resultBytes: Buffer.byteLength(results.join('')),
    };
  };
