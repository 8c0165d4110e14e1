import { type ExtractTablesWithRelations, sql } from "drizzle-orm";
import { PgDatabase, PgDialect, type PgTransactionConfig, type PreparedQueryConfig } from "drizzle-orm/pg-core";
import { PgProxyTransaction, PgRemoteSession, type PreparedQuery, type RemoteCallback } from "drizzle-orm/pg-proxy";
import type { Database } from "../../../db/database.ts";
import type { Backend } from "./backend.ts";

export type Run = Backend["run"];

export interface Client {
  readonly run: Run;
  /** Commits if the work resolves, and rolls back if it rejects. */
  transaction<T>(work: (run: Run) => Promise<T>, readOnly: boolean): Promise<T>;
}

type Schema = Record<string, never>;
type Tables = ExtractTablesWithRelations<Schema>;
type Work<T> = (tx: PgProxyTransaction<Schema, Tables>) => Promise<T>;

const dialect = new PgDialect();

/** Drizzle's proxy driver, with the transactions and prepared statements that it lacks. */
export function drizzleOver(client: Client): Database {
  return new PgDatabase(dialect, new Session(client), undefined);
}

function callbackOf(run: Run, reused: boolean): RemoteCallback {
  return async (text, parameters, method) => ({
    rows: await run({ text, parameters, rowMode: method === "all" ? "array" : "object", reused }),
  });
}

class Session extends PgRemoteSession<Schema, Tables> {
  private readonly named: PgRemoteSession<Schema, Tables>;

  constructor(private readonly target: Client) {
    const logger = { logQuery() {} };
    super(callbackOf(target.run, false), dialect, undefined, { logger });
    this.named = new PgRemoteSession(callbackOf(target.run, true), dialect, undefined, { logger });
  }

  override prepareQuery<T extends PreparedQueryConfig>(
    ...query: Parameters<typeof this.named.prepareQuery<T>>
  ): PreparedQuery<T> {
    const [, , name] = query;
    return name === undefined ? super.prepareQuery(...query) : this.named.prepareQuery(...query);
  }

  override transaction<T>(work: Work<T>, config?: PgTransactionConfig): Promise<T> {
    return this.target.transaction(async (run) => {
      const tx = new Transaction(dialect, new Session({ ...this.target, run }), undefined);
      if (config) await tx.setTransaction(config);
      return work(tx);
    }, config?.accessMode === "read only");
  }
}

class Transaction extends PgProxyTransaction<Schema, Tables> {
  /** A savepoint's name means the latest one that has it, so one name serves every depth. */
  override async transaction<T>(work: Work<T>): Promise<T> {
    await this.execute(sql`savepoint nested`);
    try {
      const result = await work(this);
      await this.execute(sql`release savepoint nested`);
      return result;
    } catch (error) {
      await this.execute(sql`rollback to savepoint nested`);
      await this.execute(sql`release savepoint nested`);
      throw error;
    }
  }
}
