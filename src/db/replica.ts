import type { Database } from "./database.ts";

type LogMethod = (fields: Record<string, unknown>, message: string) => void;

export interface Logger {
  readonly debug: LogMethod;
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}

/** One running copy of the server. Time and chance come from here, so that a simulated run replays from its seed. */
export interface Replica {
  readonly db: Database;
  readonly log: Logger;
  now(): number;
  sleep(milliseconds: number): Promise<void>;
  /** A random UUID. */
  newId(): string;
  /** Runs the task once the requests that arrived together have all been read (`setImmediate` on Node). */
  defer(task: () => void): void;
}

/** State that lives as long as its owner does: a replica's prepared statements, or an epoch's caches. */
export function scoped<Owner extends object, State>(make: (owner: Owner) => State): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (owner) => {
    let state = states.get(owner);
    if (state === undefined) {
      state = make(owner);
      states.set(owner, state);
    }
    return state;
  };
}
