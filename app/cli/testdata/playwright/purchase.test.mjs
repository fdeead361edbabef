// Replays the practice shop's whole purchase, with Playwright as the person: it signs in when Chaperone hands the page
// over, and presses the shop's own confirm button. Usage: node purchase.test.mjs CHAPERONE RECORDING OLD=NEW

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const [chaperone, recording, origins] = process.argv.slice(2);
const profile = await mkdtemp(join(tmpdir(), 'profile-'));
const context = await chromium.launchPersistentContext(profile, {
  executablePath: process.env.CHAPERONE_BROWSER,
  args: ['--remote-debugging-port=0', '--enable-features=WebMCP'],
});
const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');

const flags = ['--attach', `http://127.0.0.1:${port}`, '--origin', origins, '--auto-approve', '127.0.0.1', '--json'];
const replay = spawn(chaperone, ['replay', recording, ...flags], { stdio: ['pipe', 'pipe', 'inherit'] });
const ended = once(replay, 'close');

try {
  for await (const line of createInterface(replay.stdout)) {
    const event = JSON.parse(line);
    const page = context.pages().at(-1);
    if (event.type === 'question.asked' && event.handOver) {
      await page.getByRole('button', { name: 'Sign in' }).click();
      await page.getByRole('button', { name: 'Sign out' }).waitFor();
      replay.stdin.write(`${JSON.stringify({ id: event.id, answer: 'done' })}\n`);
    } else if (event.type === 'call.waiting') {
      await page.getByRole('button', { name: 'Place order' }).click();
    } else if (event.type === 'step.compared') {
      console.log(event.step, event.tool, event.verdict);
    }
  }
  [process.exitCode] = await ended;
} finally {
  replay.kill();
  await context.close();
  await rm(profile, { recursive: true, force: true, maxRetries: 5 });
}
