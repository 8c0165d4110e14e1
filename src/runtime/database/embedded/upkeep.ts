import type { Statement } from "./backend.ts";

export interface Session {
  run(statement: Statement): unknown[];
  isInTransaction(): boolean;
}

/** As autovacuum chooses: those of which a twentieth has changed, and those whose transaction ids need freezing. */
const TABLES_DUE = `select oid::regclass::text from pg_class where relkind in ('r', 't') and (
  pg_stat_get_dead_tuples(oid) + pg_stat_get_mod_since_analyze(oid) * (relkind = 'r')::int > greatest(reltuples, 0) / 20
  or age(relfrozenxid) > current_setting('vacuum_freeze_table_age')::int)`;

const OVERDUE = 1.25;

/**
 * PGlite has no autovacuum and no checkpointer, so without this its tables and its log grow with every write. It goes
 * table by table, and waiting statements run in between.
 */
export class Upkeep {
  private steps: string[] = [];
  private next: NodeJS.Immediate | undefined;

  constructor(
    private readonly session: Session,
    private readonly written: { bytes: number },
    private readonly onFailure: (error: unknown) => void,
    private readonly afterBytes = 32 * 1024 * 1024,
  ) {
    written.bytes = 0;
  }

  /** To be called before each statement. While statements keep coming, the thread never gets to a scheduled step. */
  catchUp(): void {
    if (this.next === undefined || this.written.bytes < OVERDUE * this.afterBytes) return;
    clearImmediate(this.next);
    this.step();
  }

  /** To be called after each statement. */
  schedule(): void {
    if (this.written.bytes >= this.afterBytes) this.next ??= setImmediate(() => this.step());
  }

  stop(): void {
    clearImmediate(this.next);
  }

  private step(): void {
    this.next = undefined;
    if (this.session.isInTransaction()) return;
    try {
      const text = this.steps.shift();
      if (text === undefined) this.steps = this.plan();
      else this.session.run({ text });
    } catch (error) {
      this.onFailure(error);
    }
    if (this.steps.length === 0) this.written.bytes = 0;
    this.schedule();
  }

  private plan(): string[] {
    this.session.run({ text: "select pg_stat_force_next_flush()" });
    const tables = this.session.run({ text: TABLES_DUE, rowMode: "array" }).flat();
    return [...tables.map((table) => `vacuum (analyze, process_toast false) ${table}`), "checkpoint"];
  }
}
