export interface Statement {
  readonly text: string;
  readonly parameters?: readonly unknown[];
  /** Rows are objects by default. */
  readonly rowMode?: "array" | "object";
  /** It will be sent again, so it is worth keeping prepared. */
  readonly reused?: boolean;
}

/** One session of Postgres. It runs statements one at a time, in the order of the calls. */
export interface Backend {
  run(statement: Statement): Promise<unknown[]>;
  /** Lets the statements already sent finish first. */
  close(): Promise<void>;
}

export interface BackendOptions {
  /** The data directory, whose lock the caller holds. Without one the database is in memory. */
  readonly directory?: string | undefined;
  /** The path of the tar that a new database is unpacked from. Without one, `initdb` is run. */
  readonly image?: string | undefined;
  /** How much is written between one vacuum and the next. The default is some 4,000 small transactions. */
  readonly vacuumAfterBytes?: number | undefined;
}

export interface BackendEvents {
  /** Called once, before the statement that caused it fails. Every later statement fails too. */
  crashed(error: Error): void;
  vacuumFailed(error: unknown): void;
}

export type StartBackend = (options: BackendOptions, events: BackendEvents) => Promise<Backend>;

export function stoppedBy(reason: string): Error {
  return new Error(`The embedded database has stopped: ${reason}`);
}
