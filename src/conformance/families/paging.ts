import { type Check, optional, required } from "../check.ts";
import { expectList, pagesOf } from "../pages.ts";
import { inAnyOrder, oneOf, Rule, TEXT } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { addTable, newTable } from "../samples.ts";

/** In order of code unit, which a language's collation does not share. */
const NAMES = ["t1", "t3", "t_a", "txa"];

async function filledDatabase(probe: Probe): Promise<Probe> {
  const database = await probe.newDatabase();
  for (const name of NAMES.toReversed()) await addTable(database, name);
  return database;
}

export const pagingChecks: Check[] = [
  required(
    "paging.complete",
    "Following the tokens gives each table once, with no empty page on the way.",
    "Java stops listing at the first empty page.",
    async (probe) => {
      const database = await filledDatabase(probe);
      for (const maxResults of [1, 2, 3, undefined]) {
        await expectList(
          probe,
          "tables",
          (pageToken) => database.call("listTables", { query: { maxResults, pageToken } }),
          inAnyOrder(...NAMES),
        );
      }
    },
  ),
  required(
    "paging.page-size",
    "A page holds no more than was asked for.",
    "The paged calls of both clients promise that.",
    async (probe) => {
      const database = await filledDatabase(probe);
      const short = new Rule("a list of one or two", (page) => Array.isArray(page) && [1, 2].includes(page.length));
      await database.call("listTables", { query: { maxResults: 2 } }, { tables: short, nextPageToken: TEXT });
    },
  ),
  required(
    "paging.last-page",
    "The last page has a token that is null or empty, not absent.",
    "pypaimon cannot read a list of databases or tables without the key.",
    async (probe) => {
      const table = await newTable(probe);
      const page = { nextPageToken: oneOf(null, "", TEXT) };
      await pagesOf(probe, "tables", (pageToken) => table.call("listTables", { query: { pageToken } }, page));
      const databaseNamePattern = table.database;
      await pagesOf(probe, "databases", (pageToken) =>
        probe.call("listDatabases", { query: { databaseNamePattern, pageToken } }, page),
      );
    },
  ),
  required(
    "paging.databases",
    "Databases are paged and narrowed by a pattern.",
    "listDatabasesPaged in both clients.",
    async (probe) => {
      const stem = probe.newName();
      const names = ["a", "b", "c"].map((suffix) => `${stem}_${suffix}`);
      for (const name of names) await probe.newDatabase({}, name);
      await probe.newDatabase();
      const query = { databaseNamePattern: `${stem}%`, maxResults: 2 };
      await expectList(
        probe,
        "databases",
        (pageToken) => probe.call("listDatabases", { query: { ...query, pageToken } }),
        inAnyOrder(...names),
      );
    },
  ),
  required(
    "paging.patterns",
    "A pattern is an exact name, or a prefix and %.",
    "Clients pass the pattern on, and do not filter again.",
    async (probe) => {
      const database = await filledDatabase(probe);
      for (const [tableNamePattern, tables] of Object.entries({ "tx%": ["txa"], t1: ["t1"], t: [], "u%": [] })) {
        await database.call("listTables", { query: { tableNamePattern } }, { tables });
      }
    },
  ),
  optional(
    "paging.literal-patterns",
    "In a pattern, _ and . stand for themselves.",
    "Paimon's own tests expect that of _, and names often hold one.",
    async (probe) => {
      const database = await filledDatabase(probe);
      await database.call("listTables", { query: { tableNamePattern: "t_%" } }, { tables: ["t_a"] });
      await database.call("listTables", { query: { tableNamePattern: "t.%" } }, { tables: [] });
    },
  ),
  optional(
    "paging.order",
    "Names ascend by code unit.",
    "Paimon's own tests expect that. Engines show the order as it comes.",
    async (probe) => {
      const database = await filledDatabase(probe);
      await expectList(
        probe,
        "tables",
        (pageToken) => database.call("listTables", { query: { maxResults: 3, pageToken } }),
        NAMES,
      );
    },
  ),
  optional(
    "paging.stable",
    "Dropping a listed table does not make the next page skip one.",
    "A job that drops tables as it lists them would miss some.",
    async (probe) => {
      const database = await filledDatabase(probe);
      await expectList(
        probe,
        "tables",
        async (pageToken) => {
          const page = await database.call("listTables", { query: { maxResults: 2, pageToken } });
          for (const table of NAMES.filter((name) => page.tables.includes(name)))
            await database.at({ table }).call("dropTable", {});
          return page;
        },
        inAnyOrder(...NAMES),
      );
    },
  ),
];
