// Ends and weighs the processes that a driver runs. It reads /proc, so it needs Linux.

import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Closes a child's input, and signals it only if that does not end it. */
export async function end(child: ChildProcess) {
  for (const ask of [() => child.stdin?.end(), () => child.kill('SIGTERM'), () => child.kill('SIGKILL')]) {
    if (child.exitCode !== null || child.signalCode) return;
    ask();
    await once(child, 'exit', { signal: AbortSignal.timeout(3000) }).catch(() => {});
  }
}

/** Waits for a process that is no child of ours to end, for five seconds at most. */
export async function ended(pid: number) {
  for (let tries = 250; tries > 0 && existsSync(`/proc/${pid}/exe`); tries--) await sleep(20);
}

/** Adds up the resident memory of processes and their descendants, short of Chromium. */
export function residentMegabytes(pids: number[]): number {
  const seen = new Set<number>();
  const kilobytes = (pid: number): number => {
    try {
      if (seen.has(pid) || /^chrom(e|ium)(_|$)/.test(basename(readlinkSync(`/proc/${pid}/exe`)))) return 0;
      seen.add(pid);
      const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
      return children(pid).reduce((sum, child) => sum + kilobytes(child), own);
    } catch (error) {
      if (pids.includes(pid)) throw error;
      return 0; // A descendant has ended meanwhile.
    }
  };
  return pids.reduce((sum, pid) => sum + kilobytes(pid), 0) / 1024;
}

function children(pid: number): number[] {
  return readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [])
    .map(Number);
}
