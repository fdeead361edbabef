// agent-browser has two ways in, both in front of a daemon that it starts.

import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ended } from '../processes.ts';
import type { Sandbox } from '../sandbox.ts';
import { type Contender, type Definition, installed, versionOf } from './driver.ts';
import { startServer } from './mcp.ts';

interface Listing {
  data: { tools: Definition[] };
}

const names = (listing?: Listing) => listing?.data.tools.map((tool) => tool.name) ?? [];

function setUp({ folder, browser }: Sandbox) {
  const binary = installed(`agent-browser/bin/agent-browser-linux-${process.arch}`);
  chmodSync(binary, 0o755); // Its install script, which .npmrc keeps from running, would do this.
  return {
    binary,
    env: {
      AGENT_BROWSER_EXECUTABLE_PATH: browser,
      AGENT_BROWSER_SOCKET_DIR: folder,
      AGENT_BROWSER_IDLE_TIMEOUT_MS: '120000',
    },
    daemon: () => Number(readFileSync(join(folder, 'default.pid'), 'utf8')),
  };
}

/** One process for each command. A model learns the commands from its core skill. */
export const agentBrowserCli: Contender = {
  name: 'agent-browser-cli',
  role: 'peer',
  version: versionOf('agent-browser'),
  async start(sandbox) {
    const { binary, env, daemon } = setUp(sandbox);
    const options = { cwd: sandbox.folder, env: { ...sandbox.env, ...env }, maxBuffer: 1 << 26, timeout: 60_000 };
    const run = async (...args: string[]) => (await promisify(execFile)(binary, args, options)).stdout;
    return {
      open: (url) => run('open', url),
      list: async () => names(JSON.parse(await run('webmcp', 'list', '--json'))),
      call: (tool, input) => run('webmcp', 'invoke', tool, '--params', JSON.stringify(input)),
      definitions: async () => [],
      instructions: () => run('skills', 'get', 'core'),
      describe: (tool) => run('webmcp', 'list', tool, '--json'),
      pids: () => [daemon()],
      async [Symbol.asyncDispose]() {
        await Promise.all([ended(daemon()), run('close')]);
      },
    };
  },
};

export const agentBrowserMcp: Contender = {
  name: 'agent-browser-mcp',
  role: 'peer',
  version: versionOf('agent-browser'),
  async start(sandbox) {
    const { binary, env, daemon } = setUp(sandbox);
    const server = await startServer(sandbox, binary, ['mcp', '--tools', 'core,webmcp'], env);
    return {
      ...server,
      open: (url) => server.call('agent_browser_open', { url }),
      list: async () =>
        names(
          (await server.result<{ response: Listing }>('agent_browser_webmcp_list', {})).structuredContent?.response,
        ),
      call: (tool, params) => server.call('agent_browser_webmcp_invoke', { tool, params }),
      describe: (tool) => server.call('agent_browser_webmcp_list', { tool }),
      pids: () => [...server.pids(), daemon()],
      async [Symbol.asyncDispose]() {
        await using _ = server;
        await Promise.all([ended(daemon()), server.call('agent_browser_close', {})]);
      },
    };
  },
};
