/** What a selective search costs in a large catalog. */
import { setTimeout } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import { eventCursors } from "../../src/db/schema/events.ts";
import type { SearchResponse } from "../../src/generated/types.ts";
import type { Comparison, Contender } from "./comparisons.ts";
import { copyTable } from "./copies.ts";
import { clientOf, createDatabase, createTable, type Endpoint, tableName } from "./dataset.ts";
import type { Serving, Stage } from "./stage.ts";
import { readingPage } from "./workloads.ts";

type Searchable = Serving & { readonly user: Endpoint };

/** Every table shares a part of each of these: digits of its name, or the start of `customer_id`. */
const SEARCHES = {
  name: { q: "T004321", finds: [tableName(4_321)] },
  column: { q: "customer_tier", finds: [1, 2, 3, 4, 5].map((number) => `loyalty_${number}`) },
};

async function startSearchable(stage: Stage, tableCount: number): Promise<Searchable> {
  const server = await stage.startOnPostgres(`search_${tableCount}`);
  const { admin, db } = server;
  const { call } = clientOf(admin);
  const database = "many";
  await createDatabase(admin, database);
  for (const table of SEARCHES.column.finds) {
    await createTable(admin, database, table);
    const changes = [{ action: "addColumn" as const, fieldNames: [SEARCHES.column.q], dataType: "STRING" }];
    await call("alterTable", { path: { prefix: admin.prefix, database, table }, body: { changes } });
  }
  const isIndexed = async (): Promise<boolean> =>
    (await call("search", { path: { catalog: admin.prefix }, query: { q: SEARCHES.name.q } })).complete;
  await copyTable(db, await createTable(admin, database, tableName(0)), tableCount);

  // The copies have no events, so the server is made to index them as it does after an upgrade.
  const start = performance.now();
  await db.delete(eventCursors).where(eq(eventCursors.reader, "search"));
  while (!(await isIndexed())) await setTimeout(10);
  console.log(`Indexed ${tableCount} tables in ${Math.round((performance.now() - start) / 1_000)} s`);
  await db.execute(sql`vacuum analyze`);
  await db.execute(sql`checkpoint`);
  return server;
}

const started = new Map<number, Promise<Searchable>>();

function searching(what: keyof typeof SEARCHES, tableCount: number): (stage: Stage) => Promise<Contender> {
  return async (stage) => {
    const starting = started.get(tableCount) ?? startSearchable(stage, tableCount);
    started.set(tableCount, starting);
    const serving = await starting;
    const { q, finds } = SEARCHES[what];
    const path = `/admin/v1/catalogs/${serving.user.prefix}/search?q=${q}`;
    const names = ({ results }: SearchResponse): unknown => results.map(({ name }) => name);
    return { serving, workload: await readingPage(serving.user, path, names, (at) => finds[at] ?? "", finds.length) };
  };
}

export const SEARCH_COMPARISONS: Record<string, Comparison> = {
  search10x: {
    contenders: {
      large: searching("name", 100_000),
      medium: searching("name", 10_000),
      largeByColumn: searching("column", 100_000),
      mediumByColumn: searching("column", 10_000),
    },
    // Twice the cost is half the throughput.
    ratios: {
      "search10x/search": { of: "large", against: "medium", target: 0.5 },
      "search10x:column/search:column": { of: "largeByColumn", against: "mediumByColumn", target: 0.5 },
    },
  },
};
