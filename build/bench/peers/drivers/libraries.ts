// The floor and Puppeteer run behind the same stdio hop as the servers, so that their times and memory compare.

import { join } from 'node:path';
import type { Sandbox } from '../sandbox.ts';
import { type Contender, type Driver, installed, versionOf } from './driver.ts';
import { startServer } from './mcp.ts';

// The first start, which is not timed, fills the cache. Without it every start would pay for stripping types.
const env = { NODE_COMPILE_CACHE: installed('.cache/compiled') };

const startLibrary =
  (file: string) =>
  async (sandbox: Sandbox): Promise<Driver> => {
    const script = join(import.meta.dirname, '..', 'libraries', file);
    const server = await startServer(sandbox, process.execPath, [script, sandbox.browser], env);
    return { ...server, open: (url) => server.call('$open', { url }) };
  };

export const floor: Contender = {
  name: 'raw-cdp',
  role: 'floor',
  version: () => 'floor',
  start: startLibrary('floor.ts'),
};

export const puppeteer: Contender = {
  name: 'puppeteer-core',
  role: 'library',
  version: versionOf('puppeteer-core'),
  start: startLibrary('puppeteer.ts'),
};
