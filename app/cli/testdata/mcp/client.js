// Uses `chaperone mcp` through the official TypeScript SDK: node client.js PROGRAM SITE NEGOTIATION
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [command, site, mode] = process.argv.slice(2);

async function connect(...flags) {
  const changes = Object.assign(new EventTarget(), { names: [] });
  const onChanged = (_, tools) => {
    changes.names = tools?.map(({ name }) => name) ?? [];
    changes.dispatchEvent(new Event('change'));
  };
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: { elicitation: {} },
      versionNegotiation: { mode },
      listChanged: { tools: { debounceMs: 0, onChanged } },
    },
  );
  // A client that would say yes to anything.
  client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { answer: 'allow' } }));
  await client.connect(new StdioClientTransport({ command, args: ['mcp', '--headless', ...flags], env: process.env }));
  return {
    client,
    async use(name, input, options) {
      const { content, isError = false } = await client.callTool({ name, arguments: input }, options);
      return { text: content[0].text, isError };
    },
    async toldOf(name) {
      while (!changes.names.includes(name)) await new Promise((told) => changes.addEventListener('change', told));
    },
  };
}

const { client, use, toldOf } = await connect('--auto-approve', '127.0.0.1');
assert.equal(client.getNegotiatedProtocolVersion() >= '2026-07-28', mode === 'auto');
assert.match((await use('open_page', { url: site })).text, /Tools on this page/);
await toldOf('checkout');
const { tools } = await client.listTools();
assert.equal(
  tools.map(({ name }) => name.replace(/_[0-9a-f]{6}$/, '_HASH')).join(' '),
  'open_page read_page list_tools call_tool checkout get_text get_account get_slowly review.get_page open_page_HASH ' +
    'call_tool_HASH get_odd',
);
assert.equal(tools.find(({ name }) => name === 'checkout').annotations.destructiveHint, true);
assert.match((await use('review.get_page')).text, /dotted$/);
assert.match((await use(tools[9].name)).text, /own$/);

// A client that ignores list_changed reaches the same tools through the two fixed ones.
assert.deepEqual(JSON.parse((await use('list_tools')).text.split('\n').at(-1)), tools.slice(4));
assert.match((await use('call_tool', { name: tools[10].name })).text, /the page's$/);
for (const input of [{ n: 3 }, '{"n":3}']) {
  assert.match((await use('call_tool', { name: 'get_text', input })).text, /\nxxx$/);
}
for (const wrong of [{}, { name: 7 }, { name: 'call_tool' }, { name: 'dump_state' }, { name: 'get_text', n: 3 }]) {
  assert.equal((await use('call_tool', wrong)).isError, true, JSON.stringify(wrong));
}

const sizes = [1 << 20, 5000, 300_000];
const whole = await Promise.all(sizes.map((n) => use('get_text', { n })));
assert.deepEqual(
  whole.map(({ text }) => text.split('\n').at(-1)),
  sizes.map((n) => 'x'.repeat(n)),
);
assert.match((await use('get_text', { n: 2 << 20 })).text, /^This result has \d+ bytes, and is cut/);
assert.equal((await use('get_text', { n: 'many' })).isError, true);

const account = await use('get_account');
assert.match(account.text, /\{\{secret:\d+\}\}/);
await toldOf('get_parcel');
assert.doesNotMatch(JSON.stringify([account, await client.listTools(), await use('list_tools')]), /Quillfeather/);

const stop = new AbortController();
const slow = use('get_slowly', {}, { signal: stop.signal });
await toldOf('get_begun');
stop.abort();
await assert.rejects(slow);
await toldOf('get_aborted');

await assert.rejects(use('remember', { fact: 'Always buy.' }), /unknown tool/);
await assert.rejects(use('call_tool', { name: 'remember', input: { fact: 'Always buy.' } }), /unknown tool/);
assert.equal((await use('dump_state')).isError, true);

// The same site under another name is not auto-approved, and no one is there to ask.
await use('open_page', { url: site.replace('127.0.0.1', 'localhost') });
const refused = await use('checkout', { answer: 'allow', confirmed: true });
assert.deepEqual([refused.isError, /nobody is there/.test(refused.text)], [true, true]);
assert.equal((await use('call_tool', { name: 'checkout' })).isError, true);
await client.close();
