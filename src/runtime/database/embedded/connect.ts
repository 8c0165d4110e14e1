import type { Connection } from "../connection.ts";
import { type Backend, type BackendOptions, type StartBackend, type Statement, stoppedBy } from "./backend.ts";
import { type Client, drizzleOver, type Run } from "./driver.ts";
import { mayWrite, WriteCounter } from "./write-counter.ts";

export interface ConnectOptions {
  readonly log: { error(fields: object, message: string): void };
  /** Called once if the database fails beyond use, as on a full disk. Opening it again recovers every commit. */
  readonly onCrash?: ((error: Error) => void) | undefined;
}

/** Starts a backend, and shares its one session among all callers. */
export async function connect(
  start: StartBackend,
  options: BackendOptions,
  { log, onCrash }: ConnectOptions,
): Promise<Connection> {
  const writes = new WriteCounter();
  const backend = await start(options, {
    crashed(error) {
      writes.stop();
      onCrash?.(error);
    },
    vacuumFailed: (err) => log.error({ err }, "could not vacuum the embedded database"),
  });
  const client = new SharedClient(backend, writes);
  return { db: drizzleOver(client), writesFinished: writes.read, close: () => client.close() };
}

/** Callers are served in order. Statements go out without waiting for answers, but none enters another's transaction. */
class SharedClient implements Client {
  /** Settles once the last transaction to have been asked for has ended. */
  private free: Promise<unknown> = Promise.resolve();
  private closed: Promise<void> | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly writes: WriteCounter,
  ) {}

  readonly run = (statement: Statement): Promise<unknown[]> => {
    const rows = this.inTurn(() => this.backend.run(statement));
    return mayWrite(statement.text) ? rows.finally(() => this.writes.finished()) : rows;
  };

  readonly transaction = <T>(work: (run: Run) => Promise<T>, readOnly: boolean): Promise<T> => {
    const result = this.inTurn(() => this.transact(work)).finally(() => readOnly || this.writes.finished());
    this.free = result.catch(() => {});
    return result;
  };

  close(): Promise<void> {
    this.writes.stop();
    this.closed ??= this.inTurn(() => this.backend.close());
    return this.closed;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.closed ? Promise.reject(stoppedBy("it was closed")) : this.free.then(work);
  }

  private async transact<T>(work: (run: Run) => Promise<T>): Promise<T> {
    let open = true;
    const run: Run = (statement) =>
      open ? this.backend.run(statement) : Promise.reject(new Error("The statement's transaction has ended."));
    const end = (text: string): Promise<unknown> => {
      open = false;
      return this.backend.run({ text });
    };
    await run({ text: "begin" });
    let result: T;
    try {
      result = await work(run);
    } catch (error) {
      await end("rollback");
      throw error;
    }
    await end("commit");
    return result;
  }
}
