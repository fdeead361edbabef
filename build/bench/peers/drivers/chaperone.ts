import { join, resolve } from 'node:path';
import type { Contender } from './driver.ts';
import { startServer } from './mcp.ts';

export const binary = resolve(process.env.CHAPERONE_BIN ?? join(import.meta.dirname, '../../../bin/chaperone'));
const ownTools = ['open_page', 'read_page', 'list_tools', 'call_tool'];

/** Validation, gate, vault and journal are all on. Only the cards are answered in advance. */
export const chaperone: Contender = {
  name: 'chaperone',
  role: 'ours',
  version: () => 'this build',
  async start(sandbox) {
    const server = await startServer(sandbox, binary, ['mcp', '--headless', '--auto-approve', '127.0.0.1'], {
      CHAPERONE_HOME: join(sandbox.folder, 'data'),
      CHAPERONE_BROWSER: sandbox.browser,
    });
    return {
      ...server,
      open: (url) => server.call('open_page', { url }),
      list: async () => (await server.list()).filter((name) => !ownTools.includes(name)),
    };
  },
};
