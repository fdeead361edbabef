// Takes Chaperone and Playwright MCP through the same purchase on a WooCommerce shop, up to the filled-in checkout.

import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { playwright, playwrightWithoutWait } from '../drivers/playwright.ts';
import { quantile } from '../measure.ts';
import { table } from '../report.ts';
import { newSandbox } from '../sandbox.ts';
import { withChaperone } from './chaperone.ts';
import { withPlaywright } from './playwright.ts';
import { type Figures, type Purchase, watched } from './purchase.ts';

const usage = `Usage: node build/bench/peers/woocommerce/main.ts [--runs N] ADDRESS
ADDRESS is a WooCommerce shop on 127.0.0.1 or localhost, with WooCommerce's sample products. No order is placed.
Needs Linux, Node.js 24, Chromium, build/run --build-only, and npm ci --prefix build/bench/peers.`;

const purchases: [name: string, purchase: Purchase][] = [
  ['chaperone', withChaperone],
  [playwright.name, withPlaywright(playwright)],
  [playwrightWithoutWait.name, withPlaywright(playwrightWithoutWait)],
];

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: 'string', default: '5' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(usage);
  const shop = URL.parse(positionals[0] ?? '');
  if (!shop || !/^[1-9]\d*$/.test(values.runs)) throw new Error(usage);

  // The drivers take turns, so that all meet the same load. The first round warms the shop up and does not count.
  const runs = purchases.map((): Figures[] => []);
  for (let round = 0; round <= Number(values.runs); round++) {
    for (const [i, [name, purchase]] of purchases.entries()) {
      console.error(`round ${round}: ${name}`);
      using sandbox = newSandbox();
      const figures = await purchase(shop, await watched(sandbox));
      if (round > 0) runs[i]?.push(figures);
    }
  }

  const rows = purchases.map(([name], i) => {
    const median = (figure: keyof Figures) => quantile(runs[i]?.map((run) => run[figure]) ?? [], 0.5);
    const [definitions, results] = [median('definitionBytes'), median('resultBytes')];
    return [name, ...[median('calls'), definitions, results, definitions + results, median('milliseconds')].map(whole)];
  });
  console.log(`${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}; medians of ${values.runs} runs\n`);
  console.log(table(['driver', 'calls', 'definitions, B', 'results, B', 'all, B', 'start to checkout, ms'], rows));
}

const whole = (value: number) => value.toFixed(0);

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
