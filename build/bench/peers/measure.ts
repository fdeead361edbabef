// The measurements, which are the same for every driver.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Driver } from './drivers/driver.ts';
import { residentMegabytes } from './processes.ts';
import { newSandbox } from './sandbox.ts';
import { big, noop, purchase, type Shop, type Step } from './shop.ts';

export interface Options {
  calls: number;
  starts: number;
  /** A folder for the text that each driver shows a model during the purchase. */
  dump?: string;
}

/** Times are in milliseconds, and medians unless named otherwise. A measurement that failed is left out. */
export interface Figures {
  start?: number;
  noop?: number;
  noopP95?: number;
  big?: number;
  navigate10?: number;
  navigate500?: number;
  megabytes?: number;
  functions?: number;
  definitionBytes?: number;
  resultBytes?: number;
  bytes?: number;
}

export interface Row extends Figures {
  name: string;
  role: Contender['role'];
  version: string;
  errors: string[];
}

export async function measure(contender: Contender, shop: Shop, options: Options): Promise<Row> {
  const { name, role } = contender;
  const row: Row = { name, role, version: contender.version(), errors: [] };
  const attempt = (what: string, run: () => Promise<Figures | undefined>) =>
    run().then(
      (figures) => Object.assign(row, figures),
      (error: Error) => row.errors.push(`${what}: ${error.message}`),
    );

  await attempt('start', () => timeStarts(contender, shop, options.starts));
  await attempt('session', async () => {
    using sandbox = newSandbox();
    await using driver = await contender.start(sandbox);
    await attempt('purchase', () => countBytes(driver, shop, options.dump && join(options.dump, `${name}.txt`)));
    await attempt('no-op', () => timeNoop(driver, options.calls));
    await attempt('100 KB', async () => ({ big: quantile(await repeat(21, () => call(driver, big)), 0.5) }));
    await attempt('10 tools', async () => ({ navigate10: await timeNavigation(driver, shop, 10) }));
    await attempt('500 tools', async () => ({ navigate500: await timeNavigation(driver, shop, 500) }));
    return undefined;
  });
  return row;
}

/** Each start has a new process and a new profile. One more comes first, to warm the disk's cache. */
async function timeStarts(contender: Contender, shop: Shop, starts: number): Promise<Figures> {
  const times = [];
  while (times.length <= starts) {
    using sandbox = newSandbox();
    const began = performance.now();
    await using driver = await contender.start(sandbox);
    await openAndList(driver, shop, 10);
    await call(driver, noop);
    times.push(performance.now() - began);
  }
  return { start: quantile(times.slice(1), 0.5) };
}

/** Counts the definitions once, though a model is sent them at every step. */
async function countBytes(driver: Driver, shop: Shop, dumpFile?: string): Promise<Figures> {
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

async function timeNoop(driver: Driver, calls: number): Promise<Figures> {
  await sleep(2000); // Chromium is still busy starting.
  await repeat(20, () => call(driver, noop));
  const times = await repeat(calls, () => call(driver, noop));
  return { noop: quantile(times, 0.5), noopP95: quantile(times, 0.95), megabytes: residentMegabytes(driver.pids()) };
}

/** An untimed page with 11 tools comes before each, so that a stale list cannot pass for the new one. */
async function timeNavigation(driver: Driver, shop: Shop, tools: number): Promise<number> {
  const times = [];
  while (times.length < 7) {
    await openAndList(driver, shop, 11);
    times.push(await time(() => openAndList(driver, shop, tools)));
  }
  return quantile(times, 0.5);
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

async function repeat(count: number, run: () => Promise<unknown>): Promise<number[]> {
  const times = [];
  while (times.length < count) times.push(await time(run));
  return times;
}

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
