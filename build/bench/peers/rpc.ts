// Numbered requests over a pair of streams, for MCP and the DevTools protocol alike.

import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';

export interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

export function onMessages(input: Readable, separator: string, handle: (message: Message) => void) {
  let rest = '';
  input.setEncoding('utf8').on('data', (chunk) => {
    const parts = (rest + chunk).split(separator);
    rest = parts.pop() ?? '';
    for (const part of parts) if (part.startsWith('{')) handle(JSON.parse(part));
  });
}

/** Emits each notification under its method's name. */
export class Connection extends EventEmitter {
  readonly write: (message: object) => void;
  readonly #waiting = new Map<number | undefined, (answer: Message) => void>();
  #lastId = 0;

  constructor(input: Readable, output: Writable, separator: string) {
    super();
    this.write = (message) => output.write(JSON.stringify(message) + separator);
    output.on('error', () => {}); // The input's close reports it.
    onMessages(input, separator, (message) => {
      if (message.method) this.emit(message.method, message.params);
      else this.#waiting.get(message.id)?.(message);
    });
    input.on('close', () => {
      for (const settle of this.#waiting.values()) settle({ error: 'the process ended' });
    });
  }

  /** The envelope holds the message's other members. */
  send<Result>(method: string, params: object = {}, envelope: object = {}): Promise<Result> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      const settle = ({ result, error }: Message) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error) reject(new Error(`${method}: ${JSON.stringify(error)}`));
        else resolve(result as Result);
      };
      const timer = setTimeout(settle, 60_000, { error: 'no answer in 60 s' });
      this.#waiting.set(id, settle);
      this.write({ id, method, params, ...envelope });
    });
  }
}
