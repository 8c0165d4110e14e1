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
  /** Set where each request has a replica of its own, as in a Worker. It owns the state made with `perProcess`. */
  readonly isolate?: object | undefined;
  /** Closes the pool's connections, each when its work is done. Later statements open new ones. */
  readonly reconnect?: (() => void) | undefined;
  /**
   * Set only where this process is the database's only client. The number has gone up before anyone here can learn that
   * a statement or transaction that may have written has ended, even in failure. Plain reads do not move it. So a result
   * is current if its read was sent while the number had its present value. It moves on every call once the database
   * has crashed or closed.
   */
  readonly writesFinished?: (() => number) | undefined;
  /** Told of work that may go on after the reply, on a runtime that would otherwise cut it off. */
  readonly keepAlive?: ((work: Promise<unknown>) => void) | undefined;
}

/** State that lives as long as its owner does: a replica's prepared statements, or an epoch's caches. */
export function memoizePer<Owner extends object, State>(make: (owner: Owner) => State): (owner: Owner) => State {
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

/**
 * State that lives as long as the replica or, where there is one, its isolate. Requests in an isolate can neither use
 * each other's connections nor count on each other's promises, so there it must hold finished results only.
 */
export function perProcess<Owner extends Replica, State>(make: (first: Owner) => State): (replica: Owner) => State {
  const slotOf = memoizePer<object, { state?: State }>(() => ({}));
  return (replica) => (slotOf(replica.isolate ?? replica).state ??= make(replica));
}
