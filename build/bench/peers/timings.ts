// What one driver does in one turn. These steps are the same for every driver.

import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Driver } from './drivers/driver.ts';
import { newSandbox } from './sandbox.ts';
import { buyersOrder, noop, purchase, type Shop, type Step } from './shop.ts';

const longestTurnMs = 1000;

/** Each start has a new process and a new profile. */
export async function timeStart(contender: Contender, shop: Shop): Promise<number[]> {
  using sandbox = newSandbox();
  const began = performance.now();
  await using driver = await contender.start(sandbox);
  await openAndList(driver, shop, 10);
  await call(driver, noop);
  return [performance.now() - began];
}

/** Counts the definitions once, though a model is sent them at every step. */
export async function countBytes(driver: Driver, shop: Shop, dumpFile?: string) {
  let results = await openAndList(driver, shop, 10);
  for (const { tool } of purchase) results += (await driver.describe?.(tool)) ?? '';
  const functions = (await driver.definitions()).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  const definitions = (await driver.instructions()) + JSON.stringify(functions);
  for (const step of purchase) results += await call(driver, step);
  if (dumpFile) writeFileSync(dumpFile, `${definitions}\n\n${results}\n`);
  const definitionBytes = Buffer.byteLength(definitions);
  const resultBytes = Buffer.byteLength(results);
  return { functions: functions.length, definitionBytes, resultBytes, bytes: definitionBytes + resultBytes };
}

/** Reads an order with the buyer's name, address and e-mail, and fails unless the driver has hidden them. */
export async function learnPrivateValues(driver: Driver, shop: Shop) {
  await openAndList(driver, shop, 10);
  const text = await call(driver, buyersOrder);
  if (!text.includes('{{secret:') || text.includes('@')) throw new Error(`the buyer's data is not hidden: ${text}`);
}

/** Times so many calls, one after the other. A slow driver makes fewer. */
export async function timeCalls(driver: Driver, step: Step, count: number): Promise<number[]> {
  const times = [];
  for (const end = performance.now() + longestTurnMs; times.length < count && performance.now() < end; ) {
    times.push(await time(() => call(driver, step)));
  }
  return times;
}

/** An untimed page with 11 tools comes first, so that a stale list cannot pass for the new one. */
export async function timeNavigation(driver: Driver, shop: Shop, tools: number): Promise<number[]> {
  await openAndList(driver, shop, 11);
  return [await time(() => openAndList(driver, shop, tools))];
}

/** Opens the page, and lists its tools until all are there. */
async function openAndList(driver: Driver, shop: Shop, tools: number): Promise<string> {
  const text = await driver.open(shop.address(tools));
  for (const deadline = Date.now() + 10_000; ; await sleep(1)) {
    const { length } = await driver.list();
    if (length === tools) return text;
    if (Date.now() > deadline) throw new Error(`listed ${length} of ${tools} tools`);
  }
}

async function call(driver: Driver, { tool, input, wanted }: Step): Promise<string> {
  const text = await driver.call(tool, input);
  if (!text.includes(wanted)) throw new Error(`${tool} gave no "${wanted}": ${text.slice(0, 200)}`);
  return text;
}

async function time(run: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await run();
  return performance.now() - began;
}
