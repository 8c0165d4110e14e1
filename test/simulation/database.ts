import type { PGlite, QueryOptions, Results } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { type Database, isUniqueViolation } from "../../src/db/database.ts";
import { type Entry, takeEntries } from "./audit.ts";
import type { Engine } from "./engine.ts";
import type { Faults, Process } from "./faults.ts";
import type { World } from "./world.ts";

/** Longer than a lease, so that a statement can arrive after its sender has been replaced. */
const LONGEST_DELAY_MS = 16_000;

function connectionLost(): Error {
  return Object.assign(new Error("simulated: the connection was lost"), { code: "ECONNRESET" });
}

/**
 * The database as replicas see it. A transaction runs within one instant, so one that is still open when everything
 * has come to rest is waiting for storage or a timer.
 */
export class SimulatedDatabase {
  inTransaction = false;
  /** Statements that may have written, whoever sent them. */
  writes = 0;
  /** Told of each audit entry, when the statement or transaction that wrote it has ended. */
  readonly readers: ((entry: Entry) => void)[] = [];
  private audited = false;

  constructor(
    private readonly world: World,
    private readonly engine: Engine,
    private readonly faults: Faults,
  ) {}

  /** For the model: at once, and without faults. */
  rows<Row>(text: string, ...parameters: unknown[]): Row[] {
    if (!text.startsWith("select")) this.writes++;
    return this.engine.query<Row>(this.world.now, text, parameters).rows;
  }

  private execute(process: Process, text: string, parameters: unknown[], options: QueryOptions): Results<unknown> {
    if (!text.startsWith("select")) this.writes++;
    try {
      const result = this.engine.query(this.world.now, text, parameters, options);
      if (text.includes('insert into "audit_entries"')) this.audited = true;
      if (text.includes("json_to_recordset") && result.rows.length > 1) this.world.count("shared statements");
      if (!text.startsWith("select")) {
        const statement = text.replaceAll('"', "").replaceAll(/\s+/g, " ").slice(0, 80);
        this.world.note(`${process.name} ${statement} (${result.affectedRows || result.rows.length} rows)`);
      }
      return result;
    } catch (error) {
      this.world.check(isUniqueViolation(error), "no defect", `${error} in ${text}`);
      throw error;
    }
  }

  private ended(): void {
    for (const entry of this.audited ? takeEntries(this) : []) for (const reader of this.readers) reader(entry);
    this.audited = false;
  }

  private async transact<T>(process: Process, work: (client: object) => Promise<T>): Promise<T> {
    const query = async (text: string, parameters: unknown[], options: QueryOptions): Promise<Results<unknown>> => {
      const fault = this.faults.draw(false);
      if (!fault || fault === "slow" || fault === "slowReply") return this.execute(process, text, parameters, options);
      this.world.count(`fault: ${fault === "crash" ? fault : "dropped"} at database, in a transaction`);
      this.world.note(`${process.name} ${fault} in a transaction`);
      if (fault === "crash") process.crash();
      throw connectionLost();
    };
    this.inTransaction = true;
    this.rows("begin");
    try {
      const result = await work({ query });
      this.rows("commit");
      return result;
    } catch (error) {
      this.rows("rollback");
      throw error;
    } finally {
      this.inTransaction = false;
      this.ended();
    }
  }

  connect(process: Process): Database {
    const perform = <T>(kind: string, act: () => T | Promise<T>): Promise<T> =>
      this.faults.perform(process, {
        kind: `database ${kind}`,
        changes: kind !== "read",
        longest: LONGEST_DELAY_MS,
        act,
        error: connectionLost,
      });
    const client: PGlite = Object.assign(Object.create(this.engine.pglite), {
      query: (text: string, parameters: unknown[], options: QueryOptions) =>
        perform(text.startsWith("select") ? "read" : "write", () => {
          const result = this.execute(process, text, parameters, options);
          this.ended();
          return result;
        }),
      transaction: (work: (client: object) => Promise<unknown>) =>
        perform("transaction", () => this.transact(process, work)),
    });
    return drizzle({ client });
  }
}
