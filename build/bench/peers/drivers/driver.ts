import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../sandbox.ts';

export interface Definition {
  name: string;
  description?: string;
  inputSchema?: object;
}

/** A running driver. Each string that it gives is what a model would be shown. */
export interface Driver extends AsyncDisposable {
  open(url: string): Promise<string>;
  /** The names of the page's tools. */
  list(): Promise<string[]>;
  call(tool: string, input: object): Promise<string>;
  /** The functions and the instructions that a model is given. */
  definitions(): Promise<Definition[]>;
  instructions(): Promise<string>;
  /** What a model must also read to learn a page tool's schema, where open and definitions leave it out. */
  describe?(tool: string): Promise<string>;
  /** Calls one of the driver's own tools, such as a click. */
  callOwn?(tool: string, input: object): Promise<string>;
  pids(): number[];
}

export interface Contender {
  name: string;
  /** A peer is a way for a model to use a page. A library serves programs, so it is shown but sets no goal. */
  role: 'ours' | 'floor' | 'library' | 'peer';
  version(): string;
  start(sandbox: Sandbox): Promise<Driver>;
}

export const installed = (path: string) => join(import.meta.dirname, '..', 'node_modules', path);

export const versionOf = (name: string) => (): string => {
  const manifest = installed(`${name}/package.json`);
  if (!existsSync(manifest))
    throw new Error(`${name} is missing: with Node.js 24, run npm ci --prefix build/bench/peers`);
  return JSON.parse(readFileSync(manifest, 'utf8')).version;
};
