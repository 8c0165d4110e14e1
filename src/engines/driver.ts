import type { EngineKind } from "../generated/types.ts";

/** Where an engine listens. */
export interface EngineAddress {
  readonly url: string;
  /** Sent as a bearer token, for an engine behind a proxy that wants one. */
  readonly token?: string | undefined;
}

/** One SQL statement, run with a Lakeward catalog as the current one. */
export interface Statement {
  /** The options of the Paimon catalog: `uri`, `warehouse`, `token` and so on. They hold a secret. */
  readonly catalogOptions: Readonly<Record<string, string>>;
  readonly sql: string;
  /** The engine's own settings, for this statement. */
  readonly settings?: Readonly<Record<string, string>> | undefined;
}

/** Names a run on its engine. It is stored, so that any replica can go on with the run. It holds no secret. */
export type Handle = Readonly<Record<string, string>>;

export type Progress =
  | { readonly state: "running" }
  | { readonly state: "succeeded"; readonly rows: readonly (readonly string[])[] }
  /** `cause` is a line or two for people, with no secret in it. */
  | { readonly state: "failed"; readonly cause: string }
  /** The engine answers and does not know the run, as after a restart. */
  | { readonly state: "lost" };

/** The engine did not answer, or refused. The message is for people, and holds no secret. */
export class EngineError extends Error {}

/** A driver keeps no state between calls. Each call ends within `CALL_TIMEOUT_MS`, or throws an `EngineError`. */
export interface EngineDriver {
  /** Two calls of one procedure that begin together can get each other's catalog, even in different sessions. */
  readonly sharesProcedures?: true;
  /** Starts no work. Store the handle before `submit`, so that a run can be cancelled whenever its replica dies. */
  open(engine: EngineAddress): Promise<Handle>;
  /** Starts the statement, which goes on without the caller. The new handle replaces the old. */
  submit(engine: EngineAddress, handle: Handle, statement: Statement): Promise<Handle>;
  poll(engine: EngineAddress, handle: Handle): Promise<Progress>;
  /** Stops whatever runs under the handle and frees it, also after the run has ended. It can be repeated. */
  cancel(engine: EngineAddress, handle: Handle): Promise<void>;
}

/** An engine that has just started needs this long for its first catalog. */
export const CALL_TIMEOUT_MS = 60_000;

/** A runtime hands in the drivers that it can run. */
export type EngineDrivers = Partial<Record<EngineKind, EngineDriver>>;

/** What a driver calls the catalog in its session. Statements may name it. */
export const CATALOG_NAME = "lakeward";
