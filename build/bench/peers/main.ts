// Measures Chaperone beside the other WebMCP drivers and the bare protocol, in one run.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { agentBrowserCli, agentBrowserMcp } from './drivers/agent-browser.ts';
import { chaperone } from './drivers/chaperone.ts';
import { chromeDevtools } from './drivers/chrome-devtools.ts';
import { floor, puppeteer } from './drivers/libraries.ts';
import { playwright, playwrightWithoutWait } from './drivers/playwright.ts';
import { goals } from './goals.ts';
import { measure } from './measure.ts';
import { figuresTable, goalsTable } from './report.ts';
import { chromium } from './sandbox.ts';
import { serveShop } from './shop.ts';

const contenders = [
  chaperone,
  floor,
  puppeteer,
  chromeDevtools,
  agentBrowserCli,
  agentBrowserMcp,
  playwrightWithoutWait,
  playwright,
];
const names = contenders.map(({ name }) => name).join(',');

const usage = `Usage: node build/bench/peers/main.ts [OPTION...]
Needs Linux, Node.js 24, Chromium, build/run --build-only, and npm ci --prefix build/bench/peers.
  --only A,B     some of ${names}
  --calls N      timed no-op calls (300)
  --starts N     timed starts (5)
  --json FILE    also write the figures there
  --dump FOLDER  write there what each driver shows a model during the purchase
CHAPERONE_BIN and CHAPERONE_BROWSER name other programs, and DEBUG=1 shows the drivers' standard error.
The exit status is 1 if a measurement failed, whether or not the goals hold.`;

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`"${text}" is no count: give 1 or more`);
  return Number(text);
}

function contender(name: string) {
  const found = contenders.find((each) => each.name === name);
  if (!found) throw new Error(`there is no driver "${name}": choose from ${names}`);
  found.version(); // A peer that is not installed fails here, not minutes into the run.
  return found;
}

async function main() {
  const { values } = parseArgs({
    options: {
      only: { type: 'string', default: names },
      calls: { type: 'string', default: '300' },
      starts: { type: 'string', default: '5' },
      json: { type: 'string' },
      dump: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(usage);
  const options = { calls: count(values.calls), starts: count(values.starts), dump: values.dump };
  const chosen = values.only.split(',').map(contender);
  const browser = /\D+[\d.]+/.exec(execFileSync(chromium, ['--version'], { encoding: 'utf8', stdio: 'pipe' }));
  if (options.dump) mkdirSync(options.dump, { recursive: true });

  const load = () => loadavg()[0]?.toFixed(1);
  const loadBefore = load();
  using shop = await serveShop();
  const rows = await measure(chosen, shop, options);

  const method =
    `${browser}, Node.js ${process.versions.node}, ${availableParallelism()} cores, ` +
    `load ${loadBefore} before and ${load()} after; ${options.calls} calls, ${options.starts} starts`;
  const run = { method, rows, goals: goals(rows) };
  console.log([method, figuresTable(rows), goalsTable(run.goals)].join('\n\n'));
  if (values.json) writeFileSync(values.json, JSON.stringify(run, null, 2));
  for (const failure of rows.flatMap(({ name, errors }) => errors.map((error) => `${name}: ${error}`))) {
    console.error(failure);
    process.exitCode = 1;
  }
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
