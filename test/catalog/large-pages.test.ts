import { PgPreparedQuery } from "drizzle-orm/pg-core";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { auditEntries } from "../../src/db/schema/audit.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { LIMITS } from "../../src/paimon/limits.ts";
import { leaf } from "../paimon/predicate/nodes.ts";
import type { Api } from "../support/api.ts";
import { day, newFormatTable, withPartitions } from "../support/partitions.ts";
import { added, FIELDS, newDatabase, newTable } from "../support/tables.ts";
import { keyOf, lasClient } from "../vendors/clients.ts";
import { PARQUET, useDlf } from "../vendors/dlf-scene.ts";

const { server, dlf, create } = useDlf();

/** The second of these fills a page. Its letters take two bytes each. */
const LARGE = "é".repeat(LIMITS.pageBytes / 4 + 1);
const NAMES = ["a", "b", "c"];
const IN_TWO_PAGES = [["a", "b"], ["c"]];

/** What `nameOf` makes of each page's items. */
async function pagesOf(read, key, nameOf) {
  const pages = [];
  let token: string | undefined;
  do {
    const reply = await read(token);
    pages.push(reply[key].map(nameOf));
    token = reply.nextPageToken ?? reply.NextPageToken;
  } while (token);
  return pages;
}

const pages = (api, operation, key, nameOf = ({ name }) => name, query = {}) =>
  pagesOf((pageToken) => api.call(operation, { query: { ...query, pageToken } }), key, nameOf);
const dlfPages = (call, action, key, nameOf, input = {}) =>
  pagesOf((NextPageToken) => call(action, { ...input, NextPageToken: NextPageToken ?? "" }), key, nameOf);

/** How many large texts the database sends while the work is done. */
async function largeTextsRead(work) {
  const executed = vi.spyOn(PgPreparedQuery.prototype, "queryWithCache");
  await work();
  const results = await Promise.all(executed.mock.results.map(({ value }) => value));
  executed.mockRestore();
  return stringifyJson(results).split(LARGE).length - 1;
}

/** Sets the limit for replies without a token to two large items. */
async function withSmallBatches(work) {
  const limit = vi.spyOn(LIMITS, "batchBytes", "get").mockReturnValue(LIMITS.pageBytes + 10_000);
  await work().finally(() => limit.mockRestore());
}

describe("a database of large tables, views and functions", () => {
  let db: Api;
  let DatabaseName: string;
  beforeAll(async () => {
    db = await newDatabase(server.admin);
    DatabaseName = db.path.database;
    for (const name of NAMES) {
      await newTable(server, { comment: LARGE }, db, name);
      const identifier = { database: DatabaseName, object: `v${name}` };
      await db.call("createView", { body: { identifier, schema: { fields: FIELDS, query: LARGE } } });
      await db.call("createFunction", { body: { name, comment: LARGE } });
    }
  });

  it.each([
    ["listTableDetails", "tableDetails"],
    ["listTableSummaries", "tables"],
    ["listViewDetails", "viewDetails"],
    ["listFunctionDetails", "functionDetails"],
  ])("ends a page of %s with the item that fills it", async (operation, key) => {
    expect(await pages(db, operation, key, ({ name }) => name.at(-1))).toEqual(IN_TWO_PAGES);
  });

  it("leaves what is beyond the page in the database", async () => {
    expect(await largeTextsRead(() => db.call("listTableDetails"))).toBe(2);
  });

  it("still ends a page at maxResults, and lists all the names at once", async () => {
    expect(await pages(db, "listTableDetails", "tableDetails", undefined, { maxResults: 1 })).toEqual([
      ["a"],
      ["b"],
      ["c"],
      [],
    ]);
    expect(await db.call("listTables")).toEqual({ tables: NAMES, nextPageToken: null });
  });

  it("is listed in short pages by DLF", async () => {
    const found = await dlfPages(dlf.call, "ListTables", "Tables", ({ TableName }) => TableName, { DatabaseName });
    expect(found).toEqual([["a", "b"], ["c", "va"], ["vb", "vc"], []]);
  });

  it("is listed in whole pages by LAS, which numbers them", async () => {
    const las = lasClient(server, await keyOf(server, "admin"));
    const show = async (more) =>
      (await las.call("ShowTables", { SchemaName: DatabaseName, ...more })).Data.map(({ TableName }) => TableName);
    expect([await show({}), await show({ Limit: 2, Offset: 2 })]).toEqual([NAMES, ["c"]]);
  });

  it("refuses a batch that is too large, and names the way out", () =>
    withSmallBatches(async () => {
      const batch = (TableNames) => dlf.call("BatchGetTables", { DatabaseName, TableNames });
      expect(await batch(["a", "missing", "b"])).toMatchObject({
        Tables: [{ TableName: "a" }, { TableName: "b" }],
        TableErrors: [{ TableName: "missing" }],
      });
      await expect(batch(NAMES)).rejects.toThrow("Ask for fewer at a time");
    }));

  it("is listed in short pages from the trash", async () => {
    for (const name of NAMES.toReversed()) {
      server.advance(1);
      await db.at({ function: name }).call("dropFunction");
    }
    expect(await pages(db, "listTrash", "entries")).toEqual(IN_TWO_PAGES);
  });
});

it("gives an item that is larger than a page, alone", async () => {
  const db = await newDatabase(server.admin);
  await db.call("createFunction", { body: { name: "a", comment: LARGE.repeat(3) } });
  await db.call("createFunction", { body: { name: "b" } });
  expect(await pages(db, "listFunctionDetails", "functionDetails")).toEqual([["a"], ["b"]]);
});

it("ends pages of schemas and of snapshots by their files", async () => {
  const table = await newTable(server, { comment: LARGE });
  for (const key of ["a", "b"]) await table.alter({ action: "setOption", key, value: "1" });
  for (const _ of NAMES) await table.commit([], { properties: { note: LARGE } });
  expect(await pages(table, "listSchemas", "schemas", ({ id }) => id)).toEqual([[2, 1], [0]]);
  expect(await pages(table, "listSnapshots", "snapshots", ({ id }) => id)).toEqual([[3, 2], [1]]);
});

it("ends a page of labels", async () => {
  const db = await newDatabase(server.admin);
  const entity = { entityType: "DATABASE", entityName: db.path.database };
  for (let at = 0; at < 33; at++)
    await db.call("upsertLabel", { body: { ...entity, key: `k${at}`, value: "v".repeat(65_536) } });
  expect((await pages(db, "listLabels", "labels", undefined, entity)).map(({ length }) => length)).toEqual([32, 1]);
});

it("ends a page of a table's versions", async () => {
  const { call, TableInput } = await create({ Parameters: { note: LARGE } });
  for (const n of ["1", "2", "3"])
    await call("UpdateTable", { TableInput: { ...TableInput, Parameters: { note: LARGE, n } } });
  const found = await dlfPages(call, "ListTableVersions", "TableVersions", ({ VersionId }) => VersionId);
  expect(found.flat()).toEqual([3, 2, 1, 0]);
  expect(found[0].length).toBeLessThan(4);
});

it("ends pages of the audit log and of events, and skips no entry", async () => {
  const { path } = await newDatabase(server.admin);
  const { db } = server.services;
  const { id: _, ...last } = (await db.select().from(auditEntries).orderBy(auditEntries.id)).findLast(
    ({ feedType }) => feedType,
  );
  const large = {
    position: null,
    share: null,
    ordinal: null,
    actor: "large",
    outcome: "changed",
    feedData: `{"summary":"${LARGE}"}`,
  };
  await db.insert(auditEntries).values(NAMES.map(() => ({ ...last, ...large })));

  for (const [operation, key, query, lengths] of [
    ["listAuditEntries", "entries", { actor: "large" }, [2, 1]],
    ["listEvents", "events", { database: path.database }, [3, 1]],
  ]) {
    const first = await server.admin.call(operation, { query });
    const second = await server.admin.call(operation, { query: { ...query, cursor: first.cursor } });
    expect([first[key].length, second[key].length, first.more, second.more]).toEqual([...lengths, true, false]);
  }
});

describe("partitions", () => {
  const dt = ({ spec }) => spec.dt;
  const filter = JSON.stringify(leaf("dt", "IS_NOT_NULL"));

  it("with large options come in short pages, also by filter, and by names all at once or not at all", async () => {
    const table = await newFormatTable(server);
    await table.add(NAMES, { partitionOptions: NAMES.map(() => ({ note: LARGE })) });
    const expected = [["c", "b"], ["a"]];
    expect(await pages(table, "listPartitions", "partitions", dt)).toEqual(expected);
    expect(await largeTextsRead(table.list)).toBe(2);
    const filtered = (pageToken) => table.call("listPartitionsByFilter", { body: { filter, pageToken } });
    expect(await pagesOf(filtered, "partitions", dt)).toEqual(expected);

    const byNames = { body: { specs: NAMES.map(day) } };
    expect((await table.call("listPartitionsByNames", byNames)).partitions.map(dt)).toEqual(["c", "b", "a"]);
    await withSmallBatches(async () => {
      const refuse = async () =>
        expect((await table.fail("listPartitionsByNames", byNames)).message).toContain("Ask for fewer");
      expect(await largeTextsRead(refuse)).toBe(0);
    });
  });

  it("with large parameters come in short pages through DLF", async () => {
    const { call } = await create({ PartitionKeys: [{ Name: "dt", Type: "string" }] });
    const PartitionInputs = NAMES.map((name) => ({ Values: [name], Sd: PARQUET, Parameters: { note: LARGE } }));
    await call("BatchCreatePartitions", { PartitionInputs });
    const value = ({ Values }) => Values[0];
    expect(await dlfPages(call, "ListPartitions", "Partitions", value)).toEqual(IN_TWO_PAGES);
    expect(await dlfPages(call, "ListPartitionsByFilter", "Partitions", value, { Filter: "dt > ''" })).toEqual(
      IN_TWO_PAGES,
    );
  });

  it("have the same text whether Postgres renders them or the server does, with exact and clamped numbers", async () => {
    const table = withPartitions(await newTable(server, { partitionKeys: ["dt"] }));
    const most = 2n ** 63n - 1n;
    const huge = {
      ...added(day('"\\\n😀')),
      recordCount: most,
      fileSizeInBytes: 2n ** 53n + 1n,
      lastFileCreationTime: most - 1n,
    };
    await table.commit([huge, added(day("b"))]);
    await table.commit([{ ...huge, fileSizeInBytes: 0 }]);
    await table.call("markPartitionsDone", { body: { specs: [day("b")] } });
    const { database, table: name } = table.path;
    const text = async () =>
      (await table.raw("GET", `/v1/default/databases/${database}/tables/${name}/partitions`)).text();
    const fromPostgres = await text();
    expect(fromPostgres).toContain(`"recordCount":${most},"fileSizeInBytes":9007199254740993,`);

    // Two branches' rows are merged in the server.
    await table.call("createBranch", { body: { branch: "other" } });
    await table.alter({ action: "setOption", key: "scan.fallback-branch", value: "other" });
    expect(await text()).toBe(fromPostgres);
  });
});
