import { expect, test } from "vitest";
import { countFindings } from "../../src/catalog/health/counts.ts";
import { inNewCatalog, onTable, userWith } from "../support/catalogs.ts";
import { branchAt } from "../support/history.ts";
import { newFormatTable } from "../support/partitions.ts";
import { useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";
import { trustedToken } from "../support/users.ts";
import { ago, consumerAt, listed, settle, tableOf } from "./support.ts";

const server = useServer();

/** Read a page of one at a time, so that a row that is hidden after the cut would show as an empty page. */
async function namesSeenBy(api, query = {}) {
  const names = [];
  let pageToken: string | undefined;
  do {
    const page = await api.call("listHealth", { query: { ...query, maxResults: 1, pageToken } });
    expect(page.tables).toHaveLength(pageToken || page.nextPageToken ? 1 : page.tables.length);
    names.push(...page.tables.map(({ database, table }) => `${database}.${table}`));
    pageToken = page.nextPageToken ?? undefined;
  } while (pageToken);
  return names;
}

async function ailingCatalog() {
  const admin = await inNewCatalog(server.admin);
  const [a, b] = [await newDatabase(admin, "a"), await newDatabase(admin, "b")];
  const tables = {
    some: await tableOf(server, 20, a, "some"),
    many: await tableOf(server, 2_000, b, "many"),
    ahead: await tableOf(server, 1, a, "ahead"),
    fine: await tableOf(server, 1, a, "fine"),
  };
  await consumerAt(tables.ahead, "etl", 9);
  await settle(server);
  return { admin, a, b, ...tables, as: async (...grants) => (await userWith(admin, ...grants)).at(admin.path) };
}

test("the list holds the tables that are not known to be healthy, worst first", async () => {
  const before = await countFindings(server.services.db);
  const { admin, b } = await ailingCatalog();
  const unchecked = await newTable(server, {}, b, "new");
  expect(await namesSeenBy(admin)).toEqual(["a.ahead", "b.many", "a.some", "b.new"]);
  expect(await namesSeenBy(admin, { database: "b" })).toEqual(["b.many", "b.new"]);
  expect(await listed(unchecked)).toMatchObject({ status: "unknown", findings: [{ kind: "notChecked" }] });

  const { tables, findings } = await countFindings(server.services.db);
  expect(before.tables).toEqual({ critical: 0, warning: 0, unknown: 0, healthy: 0 });
  expect(tables).toEqual({ critical: 1, warning: 2, unknown: 1, healthy: 1 });
  expect(findings).toMatchObject({ smallFiles: 2, consumerAhead: 1, notChecked: 1, missingFiles: 0 });
});

test("a caller sees the tables that they may read, in full pages", async () => {
  const { as, some, many, a } = await ailingCatalog();
  const onDatabase = (database, type, access) => ({ resource: { type, database }, access });
  expect(await namesSeenBy(await as())).toEqual([]);
  expect(await namesSeenBy(await as(onTable(some, "SELECT")))).toEqual(["a.some"]);
  const mixed = await as(onDatabase("a", "DATABASE", "LIST"), onTable(some, "UPDATE"), onTable(many, "SELECT"));
  expect(await namesSeenBy(mixed)).toEqual(["a.ahead", "b.many", "a.some"]);
  expect(await namesSeenBy(mixed, { database: "b" })).toEqual(["b.many"]);

  const ofA = await as(onDatabase("a", "DATABASE_ALL", "SELECT"));
  const move = { source: { database: "a", object: "some" }, destination: { database: "b", object: "moved" } };
  await a.call("renameTable", { body: move });
  expect(await namesSeenBy(ofA)).toEqual(["a.ahead"]);
  expect(await namesSeenBy(a, { database: "b" })).toEqual(["b.many", "b.moved"]);
});

test("a narrowed caller learns nothing that follows from the rows", async () => {
  const admin = await inNewCatalog(server.admin);
  const table = await newTable(server, { options: { "query-auth.enabled": "true" } }, admin);
  await table.commitReadable([added({}, 30)], ago(0));
  await settle(server);
  const user = await userWith(admin, onTable(table, "SELECT"));
  const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
  await table.call("createPolicy", { body: { principal: user.principal, columnMask } });

  const narrowed = table.as(user.token);
  expect(await namesSeenBy(narrowed)).toEqual([]);
  const [summary] = (await narrowed.call("listTableSummaries")).tables;
  expect([summary.figures, summary.health]).toEqual([{}, "unknown"]);
  const trusted = table.as(await trustedToken(server, { name: user.principal.slice("user:".length) }));
  expect(await namesSeenBy(trusted)).toHaveLength(1);
});

test("a dropped table or database is gone from the list and the counts, and is checked again when it is restored", async () => {
  const { admin, b, some } = await ailingCatalog();
  const warnings = async () => (await countFindings(server.services.db)).tables.warning;
  const before = await warnings();
  await some.call("dropTable");
  await b.call("dropDatabase");
  expect(await namesSeenBy(admin)).toEqual(["a.ahead"]);
  expect(await warnings()).toBe(before - 2);

  for (const { id } of (await admin.call("listTrash")).entries)
    await admin.call("restoreFromTrash", { path: { id }, body: {} });
  await settle(server);
  expect(await namesSeenBy(admin)).toEqual(["a.ahead", "b.many", "a.some"]);
});

test("a page marker from elsewhere is refused", async () => {
  expect(await server.admin.fail("listHealth", { query: { pageToken: "1.x" } })).toMatchObject({ status: 400 });
});

test("summaries give each table's figures, and the health of its worst branch", async () => {
  const database = await newDatabase(server.admin);
  const main = await tableOf(server, 2, database, "a");
  const branch = await branchAt(main, main, "b", 1);
  await branch.commitReadable([added({}, 30)], ago(0));
  await newFormatTable(server, {}, database);
  await settle(server);
  await newTable(server, { comment: "New", primaryKeys: ["id"] }, database, "b");

  const { tables } = await database.call("listTableSummaries");
  expect(tables).toMatchObject([
    { name: "a", owner: "admin", health: "warning", figures: { fileCount: 2, fileSizeInBytes: 200 } },
    { name: "b", comment: "New", hasPrimaryKey: true, health: "unknown" },
    { type: "format-table" },
  ]);
  expect(tables[2]).not.toHaveProperty("health");
  expect([await listed(main), (await listed(main, "b")).status]).toEqual([undefined, "warning"]);
  const page = await database.call("listTableSummaries", { query: { tableNamePattern: "b%", maxResults: 1 } });
  expect(page.tables.map(({ name }) => name)).toEqual(["b"]);
});
