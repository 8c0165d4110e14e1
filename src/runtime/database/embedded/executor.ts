import { type PGlite, parse, protocol, types } from "@electric-sql/pglite";
import { LRUCache } from "lru-cache";
import type { Statement } from "./backend.ts";
import type { Reply, Wire } from "./wire.ts";

interface Prepared {
  readonly name: string;
  readonly parameterTypes: readonly number[];
  readonly columns: readonly Reply[];
}

const { serialize } = protocol;
const EXECUTE = serialize.execute();
/** A plan made for a small table reads all of it, however it has grown since. Postgres would wait for an ANALYZE. */
const PLANS_LAST_MS = 1_000;

/** Drizzle reads these from their text. */
const AS_TEXT = Object.fromEntries(
  [types.TIMESTAMP, types.TIMESTAMPTZ, types.INTERVAL, types.DATE].map((type) => [type, (text: string) => text]),
);

/** Runs each statement to its end within the call. Those to be reused stay prepared, as they do on a Postgres server. */
export class Executor {
  private named = 0;
  private plannedAt = performance.now();
  private readonly evicted: string[] = [];
  private readonly prepared = new LRUCache<string, Prepared>({
    max: 200,
    dispose: ({ name }) => this.evicted.push(name),
  });

  constructor(
    private readonly pglite: PGlite,
    private readonly wire: Wire,
  ) {}

  run({ text, parameters = [], rowMode = "object", reused = false }: Statement): unknown[] {
    if (reused && performance.now() - this.plannedAt > PLANS_LAST_MS) {
      this.run({ text: "discard plans" });
      this.plannedAt = performance.now();
    }
    try {
      for (const name of this.evicted.splice(0)) this.wire.send(serialize.close({ type: "S", name }));
      const { name, parameterTypes, columns } = this.prepared.get(text) ?? this.prepare(text, reused);
      const values = parameters.map((value, position) => this.encode(value, parameterTypes[position]));
      this.wire.send(serialize.bind({ statement: name, values }));
      const replies = columns.concat(this.wire.send(EXECUTE));
      return parse.parseResults(replies, this.pglite.parsers, { rowMode, parsers: AS_TEXT })[0]?.rows ?? [];
    } catch (error) {
      // A change to a table can leave a prepared statement unfit for good.
      this.prepared.delete(text);
      throw error;
    } finally {
      this.wire.sync();
    }
  }

  private prepare(text: string, keep: boolean): Prepared {
    const name = keep ? `s${this.named++}` : "";
    this.wire.send(serialize.parse({ name, text }));
    const description = this.wire.send(serialize.describe({ type: "S", name }));
    const prepared = {
      name,
      parameterTypes: parse.parseDescribeStatementResults(description),
      columns: description.filter((reply) => reply.name === "rowDescription"),
    };
    if (keep) this.prepared.set(text, prepared);
    return prepared;
  }

  private encode(value: unknown, type = 0): string | null {
    return value === null || value === undefined ? null : (this.pglite.serializers[type] ?? String)(value);
  }
}
