// The purchase that both drivers make, and the one check that tells when either has finished.

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sandbox } from '../sandbox.ts';

export interface Figures {
  calls: number;
  /** The instructions and the functions, counted once, though a model is sent them at every step. */
  definitionBytes: number;
  resultBytes: number;
  /** From the driver's start to the filled-in checkout. The model takes no time. */
  milliseconds: number;
}

export type Purchase = (shop: URL, sandbox: WatchedSandbox) => Promise<Figures>;

export const wanted = { query: 'hoodie', quantity: 2, options: { Color: 'Blue', Logo: 'No' } };

/** By autocomplete names. The country comes first, since a checkout draws its form anew for it. */
export const details = {
  country: 'GB',
  email: 'buyer@example.org',
  'given-name': 'Sample',
  'family-name': 'Buyer',
  'address-line1': '12 Mill Lane',
  'address-level2': 'Leeds',
  'postal-code': 'LS1 4AB',
};

export const fieldFor = (name: string) => `:is(input, select)[autocomplete~="${name}"]`;

export interface WatchedSandbox extends Sandbox {
  /** Resolves when a page shows the product and has all the details in its fields. */
  filledIn(): Promise<void>;
}

/** Gives the sandbox's Chromium a second way in, through which the checkout is watched. */
export async function watched(sandbox: Sandbox): Promise<WatchedSandbox> {
  const port = await freePort();
  const browser = join(sandbox.folder, 'watched-chromium');
  writeFileSync(browser, `#!/bin/sh\nexec '${sandbox.browser}' "$@" --remote-debugging-port=${port}\n`, {
    mode: 0o755,
  });
  const fields = Object.entries(details).map(([name, value]) => [fieldFor(name), value]);
  const expression = `${JSON.stringify(fields)}
    .every(([selector, value]) => [...document.querySelectorAll(selector)].some((field) => field.value === value))
    && /hoodie/i.test(document.body.innerText)`;
  return {
    ...sandbox,
    browser,
    async filledIn() {
      for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
        // A look fails while the page is being replaced.
        if (await holdsInPage(port, expression).catch(() => false)) return;
      }
      throw new Error('the checkout was not filled in');
    },
  };
}

async function holdsInPage(port: number, expression: string): Promise<boolean> {
  const targets: { url: string; webSocketDebuggerUrl: string }[] = await (
    await fetch(`http://127.0.0.1:${port}/json`)
  ).json();
  const page = targets.find(({ url }) => url.startsWith('http'));
  if (!page) return false;
  const socket = new WebSocket(page.webSocketDebuggerUrl);
  await once(socket, 'open');
  socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } }));
  const [{ data }] = await once(socket, 'message');
  socket.close();
  return JSON.parse(data).result?.result?.value === true;
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
