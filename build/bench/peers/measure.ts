// Runs the measurements, in which the drivers take turns.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Driver } from './drivers/driver.ts';
import { residentMegabytes } from './processes.ts';
import { newSandbox } from './sandbox.ts';
import { big, noop, type Shop } from './shop.ts';
import { countBytes, learnPrivateValues, timeCalls, timeNavigation, timeStart } from './timings.ts';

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
  /** The same call once a private value is known. Only Chaperone knows any. */
  bigPrivate?: number;
  navigate10?: number;
  navigate500?: number;
  /** After the purchase and the no-op calls, and then after all measurements. */
  megabytes?: number;
  megabytesAtEnd?: number;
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

/** A driver that stays open for all measurements but the start. */
interface Session {
  row: Row;
  driver: Driver;
}

/** One driver's part in a measurement. Each run gives some times. */
interface Turn {
  row: Row;
  /** Where the median goes, if not to the measurement's own figure. */
  figure?: keyof Figures;
  run(): Promise<number[]>;
}

const callRounds = 10;
const bigCallsInTurn = 30;
const navigations = 15;
/** Once it is left alone, Chaperone writes its journal and takes a picture of the page. */
const restMs = ({ role }: Row) => (role === 'ours' ? 600 : 50);

export async function measure(contenders: Contender[], shop: Shop, options: Options): Promise<Row[]> {
  const entries = contenders.map((contender) => {
    const row: Row = { name: contender.name, role: contender.role, version: contender.version(), errors: [] };
    return { contender, row };
  });
  const startTurns = entries.map(({ contender, row }) => ({ row, run: () => timeStart(contender, shop) }));
  await takeTurns(options.starts, 'start', startTurns);

  await using open = new AsyncDisposableStack();
  const sessions: Session[] = [];
  const privateTurns: Turn[] = [];
  for (const { contender, row } of entries) {
    await attempt(row, 'session', async () => {
      const driver = open.use(await contender.start(open.use(newSandbox())));
      Object.assign(row, await countBytes(driver, shop, options.dump && join(options.dump, `${row.name}.txt`)));
      sessions.push({ row, driver });
      if (row.role !== 'ours') return;
      // A second Chaperone knows the buyer's data, so that both cases are timed in the same rounds.
      const second = open.use(await contender.start(open.use(newSandbox())));
      await learnPrivateValues(second, shop);
      privateTurns.push({ row, figure: 'bigPrivate', run: () => timeCalls(second, big, bigCallsInTurn) });
    });
  }
  const turns = (run: (driver: Driver) => Promise<number[]>) =>
    sessions.map(({ row, driver }) => ({ row, run: () => run(driver) }));
  const weigh = (figure: keyof Figures) =>
    Promise.all(
      sessions.map(({ row, driver }) =>
        attempt(row, figure, async () => Object.assign(row, { [figure]: residentMegabytes(driver.pids()) })),
      ),
    );

  await sleep(2000); // Chromium is still busy starting.
  const noopTurns = turns((driver) => timeCalls(driver, noop, Math.ceil(options.calls / callRounds)));
  for (const [{ row }, times] of await takeTurns(callRounds, 'noop', noopTurns)) row.noopP95 = quantile(times, 0.95);
  await weigh('megabytes');
  await takeTurns(callRounds, 'big', [...turns((driver) => timeCalls(driver, big, bigCallsInTurn)), ...privateTurns]);
  for (const tools of [10, 500] as const) {
    const opening = turns((driver) => timeNavigation(driver, shop, tools));
    await takeTurns(navigations, `navigate${tools}`, opening);
  }
  await weigh('megabytesAtEnd');
  return entries.map(({ row }) => row);
}

/**
 * Gives each driver one turn in each round, so that a slow moment of the machine falls on all alike, and notes the
 * medians. One untimed round comes first, to warm caches and compilers. Each round starts with the next driver, and a
 * rest after each turn keeps what a driver does in the background out of the next one's times.
 */
async function takeTurns(rounds: number, figure: keyof Figures, turns: Turn[]): Promise<Map<Turn, number[]>> {
  console.error(`measuring ${figure}`);
  const times = new Map<Turn, number[]>(turns.map((turn) => [turn, []]));
  for (let round = 0; round <= rounds; round++) {
    const order = [...times.keys()];
    order.push(...order.splice(0, round % order.length));
    for (const turn of order) {
      const worked = await attempt(turn.row, turn.figure ?? figure, async () => {
        const taken = await turn.run();
        if (round > 0) times.get(turn)?.push(...taken);
      });
      if (!worked) times.delete(turn);
      await sleep(restMs(turn.row));
    }
  }
  for (const [turn, taken] of times) turn.row[turn.figure ?? figure] = quantile(taken, 0.5);
  return times;
}

/** Notes a failure in the row, and reports whether there was none. */
const attempt = (row: Row, what: string, run: () => Promise<unknown>): Promise<boolean> =>
  run().then(
    () => true,
    (error: Error) => {
      row.errors.push(`${what}: ${error.message}`);
      return false;
    },
  );

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
