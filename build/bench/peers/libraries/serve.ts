// Offers a library on standard input and output, in as much of MCP as the benchmark speaks.

import type { Definition } from '../drivers/driver.ts';
import type { ToolResult } from '../drivers/mcp.ts';
import { onMessages } from '../rpc.ts';

export interface Response {
  status: string;
  output?: unknown;
  errorText?: string;
  exception?: { description?: string };
}

export interface Library {
  open(url: string): Promise<unknown>;
  tools(): Definition[];
  call(name: string, input: object): Promise<Response | undefined>;
  close(): Promise<void>;
}

interface Call {
  name: string;
  arguments: { url: string };
}

async function call(library: Library, { name, arguments: input }: Call): Promise<ToolResult> {
  if (name === '$open') return library.open(input.url).then(() => ({ content: [] }));
  const response = await library.call(name, input);
  const isError = response?.status !== 'Completed';
  const value = isError ? (response?.exception?.description ?? response?.errorText) : response.output;
  return { isError, content: [{ text: JSON.stringify(value) }] };
}

function answer(library: Library, method?: string, params?: unknown): object {
  if (method === 'tools/call') return call(library, params as Call);
  if (method !== 'tools/list') return {};
  return { tools: library.tools().map(({ name, description, inputSchema }) => ({ name, description, inputSchema })) };
}

/** The browser's path is the process's one argument. */
export function serve(start: (browser: string) => Promise<Library>) {
  const started = start(String(process.argv[2]));
  onMessages(process.stdin, '\n', async ({ id, method, params }) => {
    if (!id) return;
    const reply = await started
      .then((library) => answer(library, method, params))
      .then(
        (result) => ({ id, result }),
        (error) => ({ id, error: String(error) }),
      );
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  });
  process.stdin.on('end', () => started.then((library) => library.close()).finally(() => process.exit()));
}
