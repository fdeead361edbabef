// The least that an MCP client over stdio needs. The official one checks every message, which would be timed too.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { end } from '../processes.ts';
import { Connection } from '../rpc.ts';
import type { Sandbox } from '../sandbox.ts';
import type { Definition } from './driver.ts';

export interface ToolResult<Structured = unknown> {
  content: { text?: string }[];
  structuredContent?: Structured;
  isError?: boolean;
}

const envelope = { jsonrpc: '2.0' };

/** Starts a server. What it gives lacks only `open` to be a Driver of one that offers a page's tools as its own. */
export async function startServer(sandbox: Sandbox, command: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(command, args, {
    cwd: sandbox.folder,
    env: { ...sandbox.env, ...env },
    stdio: ['pipe', 'pipe', process.env.DEBUG ? 'inherit' : 'ignore'],
  });
  await once(child, 'spawn');
  const connection = new Connection(child.stdout, child.stdin, '\n');
  const send = <Result>(method: string, params: object) => connection.send<Result>(method, params, envelope);
  const hello = await send<{ instructions?: string }>('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'benchmark', version: '1' },
  });
  connection.write({ ...envelope, method: 'notifications/initialized' });

  async function definitions(cursor?: string): Promise<Definition[]> {
    const { tools, nextCursor } = await send<{ tools: Definition[]; nextCursor?: string }>('tools/list', { cursor });
    return nextCursor ? tools.concat(await definitions(nextCursor)) : tools;
  }
  const result = <Structured>(name: string, input: object) =>
    send<ToolResult<Structured>>('tools/call', { name, arguments: input });

  return {
    definitions,
    result,
    async call(name: string, input: object) {
      const { content, isError } = await result(name, input);
      const text = content.map((part) => part.text ?? '').join('\n');
      if (isError) throw new Error(text.slice(0, 600));
      return text;
    },
    list: async () => (await definitions()).map((tool) => tool.name),
    instructions: async () => hello.instructions ?? '',
    pids: () => [Number(child.pid)],
    [Symbol.asyncDispose]: () => end(child),
  };
}
