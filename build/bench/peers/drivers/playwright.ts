import { type Contender, installed, versionOf } from './driver.ts';
import { startServer } from './mcp.ts';

const prefix = 'webmcp_';

const withFlags = (name: string, ...flags: string[]): Contender => ({
  name,
  role: 'peer',
  version: versionOf('@playwright/mcp'),
  async start(sandbox) {
    const server = await startServer(sandbox, process.execPath, [
      installed('@playwright/mcp/cli.js'),
      ...['--headless', '--isolated', '--executable-path', sandbox.browser, ...flags],
    ]);
    return {
      ...server,
      open: (url) => server.call('browser_navigate', { url }),
      list: async () =>
        (await server.list()).filter((tool) => tool.startsWith(prefix)).map((tool) => tool.slice(prefix.length)),
      call: (tool, input) => server.call(prefix + tool, input),
      callOwn: server.call,
    };
  },
});

/** By default it waits 500 ms after each call, so it is measured without that wait too. */
export const playwright = withFlags('playwright-mcp');
export const playwrightWithoutWait = withFlags('playwright-mcp-settle0', '--timeout-settle', '0');
