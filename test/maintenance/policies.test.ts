import { describe, expect, it } from "vitest";
import { isInWindow } from "../../src/catalog/state/maintenance-policy.ts";
import { settle, tableOf, watching } from "../health/support.ts";
import { inNewCatalog, onTable, userWith } from "../support/catalogs.ts";
import { vanish } from "../support/copies.ts";
import { memoryEngine } from "../support/engine.ts";
import { useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";
import { preview, scopeOf, setPolicy } from "./planned.ts";

const server = useServer();
const OFF = { tasks: [] };
const policyOf = async (api) => (await api.call("getMaintenancePolicy", { query: scopeOf(api) })).policy;
const refusalOf = (api, body) => api.fail("setMaintenancePolicy", { query: scopeOf(api), body });
const listed = async (api, query = {}) => (await api.call("listMaintenancePolicies", { query })).policies;

async function tree() {
  const catalog = await inNewCatalog(server.admin, { defaultDatabase: false });
  const database = await newDatabase(catalog, "sales");
  return { catalog, database, table: await tableOf(server, 20, database, "orders") };
}

it("previews with no engine, needs one for tasks, and keeps it when a second is registered", async () => {
  const { table } = await tree();
  expect((await preview(table, ["compact"])).tasks).toHaveLength(1);
  expect((await refusalOf(table, { tasks: ["compact"] })).message).toMatch(/No engine is registered/);
  await memoryEngine().register(server);
  await setPolicy(table, { tasks: ["compact"] });
  await memoryEngine().register(server, { name: "second", kind: "spark" });
  expect((await policyOf(table)).engine).toBe("memory");
  expect((await refusalOf(table, { tasks: ["compact"] })).message).toMatch(/name one: memory, second/);
});

it("applies the nearest policy whole, and the one above once that is removed", async () => {
  const { catalog, database, table } = await tree();
  expect(await policyOf(table)).toBeUndefined();
  const window = { start: "22:00", end: "06:00", timeZone: "Europe/Berlin" };
  const top = await setPolicy(catalog, { tasks: ["expireTags", "compact"], engine: "memory", window, maxJobs: 5 });
  expect(top).toMatchObject({
    tasks: ["compact", "expireTags"],
    window,
    maxJobs: 5,
    orphanDays: 3,
    updatedBy: "admin",
  });
  expect(await policyOf(table)).toEqual(top);

  const off = await setPolicy(database, OFF);
  expect(off).toEqual({
    ...OFF,
    database: "sales",
    maxJobs: 2,
    orphanDays: 3,
    updatedAt: off.updatedAt,
    updatedBy: "admin",
  });
  expect(await policyOf(table)).toEqual(off);
  expect((await table.fail("deleteMaintenancePolicy", { query: scopeOf(table) })).status).toBe(404);
  await database.call("deleteMaintenancePolicy", { query: scopeOf(database) });
  expect(await policyOf(table)).toEqual(top);
});

it("follows a rename, is away while the table is in the trash, and does not pass to a namesake", async () => {
  const { catalog, database, table } = await tree();
  await setPolicy(table, OFF);
  const names = (object) => ({ database: "sales", object });
  await table.call("renameTable", { body: { source: names("orders"), destination: names("renamed") } });
  expect(await policyOf(await newTable(server, {}, database, "orders"))).toBeUndefined();
  expect(await listed(catalog)).toMatchObject([{ database: "sales", table: "renamed" }]);
  await table.at({ table: "renamed" }).call("dropTable");
  expect(await listed(catalog)).toEqual([]);
  await catalog.call("restoreFromTrash", { path: { id: table.id }, body: {} });
  expect(await listed(catalog)).toHaveLength(1);
});

it("lists in pages, and only what the caller may see", async () => {
  const { catalog, database, table } = await tree();
  for (const api of [
    await newDatabase(catalog, "sales.b"),
    table,
    await newTable(server, {}, database, "z"),
    database,
    catalog,
  ])
    await setPolicy(api, OFF);
  const place = ({ database, table }) => [database, table].filter(Boolean).join(" ");
  const first = await catalog.call("listMaintenancePolicies", { query: { maxResults: 3 } });
  const all = [...first.policies, ...(await listed(catalog, { pageToken: first.nextPageToken }))];
  expect(all.map(place)).toEqual(["", "sales", "sales orders", "sales z", "sales.b"]);
  expect((await listed(await userWith(catalog, onTable(table, "SELECT")))).map(place)).toEqual([
    "sales",
    "sales orders",
  ]);
});

it("needs UPDATE and ALTER on everything in a database or catalog", async () => {
  const { catalog, database } = await tree();
  const below = (access) => ({ resource: { type: "DATABASE_ALL", database: "sales" }, access });
  const itself = { resource: { type: "DATABASE", database: "sales" }, access: "ALL" };
  const half = (await userWith(catalog, itself, below("UPDATE"))).at(database.path);
  expect((await refusalOf(half, OFF)).message).toMatch(/needs ALTER on everything in database sales/);
  const whole = await userWith(catalog, below("UPDATE"), below("ALTER"));
  await setPolicy(whole.at(database.path), OFF);
  expect((await refusalOf(whole.at(catalog.path), OFF)).status).toBe(403);
  const mayChange = async (api) => (await api.call("getMaintenancePolicy", { query: scopeOf(api) })).mayChange;
  expect([await mayChange(half), await mayChange(whole.at(database.path))]).toEqual([false, true]);
});

describe("refuses", () => {
  it.each([
    [{ tasks: ["compact", "compact"] }, /compact is listed twice/],
    [{ tasks: [], window: { start: "01:00", end: "01:00" } }, /starts and ends at 01:00/],
    [{ tasks: [], window: { start: "01:00", end: "02:00", timeZone: "Mars/Olympus" } }, /not a time zone/],
    [{ tasks: [], engine: "absent" }, /absent/],
    [{ tasks: [], orphanDays: 1 }, /orphanDays/],
  ])("%j", async (body, message) => {
    const table = await newTable(server);
    expect((await refusalOf(table, body)).message).toMatch(message);
    expect((await table.fail("previewMaintenance", { query: scopeOf(table), body })).message).toMatch(message);
    expect(await policyOf(table)).toBeUndefined();
  });

  it("a branch, a table without its database, and a table that is not Paimon's", async () => {
    const table = await newTable(server);
    expect((await refusalOf(table.at({ table: "orders$branch_b" }), OFF)).message).toMatch(/covers all its branches/);
    expect((await refusalOf(table.at({ database: undefined }), OFF)).message).toMatch(/Name the database/);
    const csv = await newTable(server, { options: { type: "format-table", "file.format": "csv" } });
    expect((await refusalOf(csv, OFF)).message).toMatch(/Only Paimon tables/);
  });
});

it.each([
  ["22:00", "06:00", undefined, "2030-01-01T23:59Z", true],
  ["22:00", "06:00", undefined, "2030-01-01T00:00Z", true],
  ["22:00", "06:00", undefined, "2030-01-01T06:00Z", false],
  ["01:00", "02:00", undefined, "2030-01-01T01:00Z", true],
  ["01:00", "02:00", undefined, "2030-01-01T00:59Z", false],
  ["01:00", "02:00", "Europe/Berlin", "2030-01-01T00:30Z", true],
  ["01:00", "02:00", "Europe/Berlin", "2030-07-01T00:30Z", false],
  ["01:00", "02:00", "Europe/Berlin", "2030-06-30T23:30Z", true],
])("the window from %s to %s in %s holds %s: %s", (start, end, timeZone, time, holds) => {
  expect(isInWindow({ start, end, timeZone }, Date.parse(time))).toBe(holds);
});

describe("the preview of many tables", () => {
  const tablesOf = ({ tasks }) => tasks.map(({ table }) => table);

  it("shows the worst first, in pages, without those under a nearer policy, and reads no storage", async () => {
    const { catalog, database } = await tree();
    await tableOf(server, 500, database, "worst");
    await tableOf(server, 1, database, "tidy");
    await setPolicy(await tableOf(server, 90, database, "exempt"), OFF);
    await (await tableOf(server, 90, database, "dropped")).call("dropTable");
    expect(await preview(catalog, ["compact"])).toMatchObject({ tasks: [], unchecked: 3 });
    await settle(server);

    const calls = [];
    const watched = catalog.via(await watching(server, (call) => calls.push(call)));
    calls.length = 0;
    const page = (query) => watched.call("previewMaintenance", { query, body: { tasks: ["compact"] } });
    const first = await page({ maxResults: 1 });
    expect(first).toMatchObject({ tasks: [{ table: "worst", detail: "500 files average 100 B." }], unchecked: 0 });
    expect(tablesOf(await page({ pageToken: first.nextPageToken }))).toEqual(["orders"]);
    expect(calls).toEqual([]);

    await setPolicy(database, OFF);
    expect(tablesOf(await preview(catalog))).toEqual([]);
    expect(tablesOf(await preview(database, ["compact"]))).toEqual(["worst", "orders"]);
  });

  it("counts a table with missing files among those that it leaves out", async () => {
    const { database, table } = await tree();
    await vanish(server, `${table.root}/manifest`);
    await settle(server);
    expect(await preview(database, ["compact"])).toMatchObject({ tasks: [], unchecked: 1 });
  });

  it("leaves out tables that the caller may not read, or is narrowed on", async () => {
    const { catalog, database, table } = await tree();
    await tableOf(server, 20, database, "hidden");
    const masked = await newTable(server, { options: { "query-auth.enabled": "true" } }, database, "masked");
    await masked.commitReadable([added({}, 20)]);
    const user = await userWith(catalog, onTable(table, "SELECT"), onTable(masked, "SELECT"));
    const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
    await masked.call("createPolicy", { body: { principal: user.principal, columnMask } });
    expect((await preview(user.at(database.path))).unchecked).toBe(1);
    await settle(server);
    expect(tablesOf(await preview(user.at(database.path), ["compact"]))).toEqual(["orders"]);
  });
});
