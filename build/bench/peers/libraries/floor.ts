// The floor: the bare DevTools protocol over a pipe, for one tab's top frame, with no check and no record.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { Definition } from '../drivers/driver.ts';
import { end } from '../processes.ts';
import { Connection } from '../rpc.ts';
import { type Response, serve } from './serve.ts';

type Tool = Definition & { frameId: string };
type Invocation = { invocationId: string };

async function attach(cdp: Connection) {
  const firstTab = new Promise((resolve) => {
    cdp.on('Target.targetCreated', ({ targetInfo }) => targetInfo.type === 'page' && resolve(targetInfo.targetId));
  });
  await cdp.send('Target.setDiscoverTargets', { discover: true });
  return cdp.send<{ sessionId: string }>('Target.attachToTarget', { targetId: await firstTab, flatten: true });
}

serve(async (browser) => {
  const flags = ['--headless', '--remote-debugging-pipe', `--user-data-dir=${process.env.HOME}/profile`];
  const child = spawn(browser, [...flags, 'about:blank'], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const cdp = new Connection(child.stdio[4] as Readable, child.stdio[3] as Writable, '\0');
  const session = await attach(cdp);

  const tools = new Map<string, Tool>();
  cdp.on('WebMCP.toolsAdded', (event) => {
    for (const tool of event.tools) tools.set(tool.name, tool);
  });
  cdp.on('WebMCP.toolsRemoved', (event) => {
    for (const tool of event.tools) tools.delete(tool.name);
  });
  cdp.on('Page.frameNavigated', ({ frame }) => frame.parentId || tools.clear());

  // A response can come in the same read as its call's id, before anyone waits for it.
  const early = new Map<string, Response>();
  cdp.on(
    'WebMCP.toolResponded',
    (event) => cdp.emit(event.invocationId, event) || early.set(event.invocationId, event),
  );
  await Promise.all([cdp.send('Page.enable', {}, session), cdp.send('WebMCP.enable', {}, session)]);

  return {
    tools: () => [...tools.values()],
    open: (url) => Promise.all([once(cdp, 'Page.loadEventFired'), cdp.send('Page.navigate', { url }, session)]),
    async call(toolName, input) {
      const params = { frameId: tools.get(toolName)?.frameId, toolName, input };
      const { invocationId } = await cdp.send<Invocation>('WebMCP.invokeTool', params, session);
      const response = early.get(invocationId) ?? (await once(cdp, invocationId))[0];
      early.delete(invocationId);
      return response;
    },
    async close() {
      await cdp.send('Browser.close').catch(() => {}); // It may end before it answers.
      await end(child);
    },
  };
});
