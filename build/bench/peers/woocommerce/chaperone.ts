// The purchase as `chaperone run` makes it, with a scripted model and a person who answers each card at once.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { binary } from '../drivers/chaperone.ts';
import { end } from '../processes.ts';
import { details, type Purchase, wanted } from './purchase.ts';

interface ChatRequest {
  messages: { role: string; content?: string }[];
  tools: { function: { name: string; description: string; parameters: object } }[];
}

/** Gives the next call. The product's id comes from the search's result, as it would for a model. */
function nextCall(results: string[]): [name: string, input: object] | undefined {
  const product = /"id":"(\d+)","name":"Hoodie"/.exec(results[0] ?? '')?.[1];
  const calls: [string, object][] = [
    ['search_products', { query: wanted.query }],
    ['get_product', { product }],
    ['add_to_cart', { product, quantity: wanted.quantity, options: wanted.options }],
    ['checkout', {}],
  ];
  return calls[results.length];
}

const contents = ({ messages }: ChatRequest, role: string) =>
  messages.filter((message) => message.role === role).map(({ content }) => content ?? '');

async function serveModel(onRequest: (request: ChatRequest) => void) {
  const server = createServer(async (incoming, response) => {
    if (!incoming.url?.endsWith('/chat/completions')) return void response.writeHead(404).end();
    const request = (await json(incoming)) as ChatRequest;
    const results = contents(request, 'tool');
    const [name, input] = nextCall(results) ?? [];
    if (name) onRequest(request);
    const call = { index: 0, id: `c${results.length}`, function: { name, arguments: JSON.stringify(input) } };
    const delta = name ? { tool_calls: [{ ...call, type: 'function' }] } : { content: 'Done.' };
    const chunk = { choices: [{ index: 0, delta, finish_reason: name ? 'tool_calls' : 'stop' }] };
    response.setHeader('content-type', 'text/event-stream').end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

export const withChaperone: Purchase = async (shop, sandbox) => {
  let last: ChatRequest = { messages: [], tools: [] };
  using model = await serveModel((request) => {
    last = request;
  });
  const detailsFile = join(sandbox.folder, 'details.json');
  writeFileSync(detailsFile, JSON.stringify(details));

  const began = performance.now();
  const task = 'Buy two blue hoodies with no logo.';
  const child = spawn(
    binary,
    ['run', task, '--url', shop.href, '--headless', '--json', '--timeout', '3m', '--details', detailsFile],
    {
      env: {
        ...sandbox.env,
        CHAPERONE_HOME: join(sandbox.folder, 'data'),
        CHAPERONE_BROWSER: sandbox.browser,
        CHAPERONE_MODEL: 'scripted',
        OPENAI_BASE_URL: model.address,
      },
      stdio: ['pipe', 'pipe', process.env.DEBUG ? 'inherit' : 'ignore'],
    },
  );
  try {
    await new Promise((waits, fails) => {
      child.on('error', fails).on('exit', () => fails(new Error('Chaperone ended before the checkout')));
      createInterface(child.stdout).on('line', (line) => {
        const { type, id, answers } = JSON.parse(line);
        if (type === 'call.waiting') waits(undefined);
        if (type !== 'approval.asked') return;
        child.stdin.write(`${JSON.stringify({ id, answer: answers.includes('task') ? 'task' : 'allow' })}\n`);
      });
    });
    await sandbox.filledIn();
    const milliseconds = performance.now() - began;
    const functions = last.tools.map((tool) => tool.function);
    return {
      milliseconds,
      calls: contents(last, 'tool').length + 1,
      definitionBytes: Buffer.byteLength(contents(last, 'system').join('') + JSON.stringify(functions)),
      resultBytes: Buffer.byteLength([...contents(last, 'user'), ...contents(last, 'tool')].join('').replace(task, '')),
    };
  } finally {
    child.kill('SIGINT');
    await end(child);
  }
};
