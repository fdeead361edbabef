import type { Command, Intents } from './types';

declare global {
  /** What Wails puts in the page. */
  interface Window {
    go: { companion: { Companion: Intents } };
    runtime: { EventsOn(name: 'command', listener: (command: Command) => void): () => void };
  }
}

/** The exported methods of Go's companion.Companion, which are called intents. A Go error rejects the promise. */
export const go: Intents = new Proxy({} as Intents, {
  get: (_, name: keyof Intents) => window.go.companion.Companion[name],
});

/** Listens to the menu and its shortcuts, and returns the function that stops listening. */
export function onCommand(listener: (command: Command) => void): () => void {
  return window.runtime.EventsOn('command', listener);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
