import { type Contender, installed, versionOf } from './driver.ts';
import { startServer } from './mcp.ts';

const pageId = 1;

export const chromeDevtools: Contender = {
  name: 'chrome-devtools-mcp',
  role: 'peer',
  version: versionOf('chrome-devtools-mcp'),
  async start(sandbox) {
    const server = await startServer(sandbox, process.execPath, [
      installed('chrome-devtools-mcp/build/src/bin/chrome-devtools-mcp.js'),
      ...['--no-usage-statistics', '--no-performance-crux', '--categoryExperimentalWebmcp'],
      ...['--headless', '--isolated', '--executablePath', sandbox.browser],
    ]);
    return {
      ...server,
      open: (url) => server.call('navigate_page', { pageId, url }), // Its answer holds every schema.
      list: async () => (await server.call('list_webmcp_tools', { pageId })).match(/(?<=^name=")[^"]+/gm) ?? [],
      call: (toolName, input) => server.call('execute_webmcp_tool', { pageId, toolName, input: JSON.stringify(input) }),
    };
  },
};
