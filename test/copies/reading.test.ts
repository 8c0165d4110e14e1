import { describe, expect, test } from "vitest";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { parseFilter } from "../../src/expression/sql.ts";
import { grant, revoke, statusOf } from "../access/grants.ts";
import { add, drop, swap } from "../access/guarded-table.ts";
import { readerOf } from "../iceberg/reader.ts";
import { newRole, newUser, trustedToken } from "../support/users.ts";
import { ageCopies, copiedTable, row, seen, settle, sourceTable, sweepCopies, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

const JAVA = { "user-agent": "Paimon/2.1.0 (Apache-HttpClient/5.5)" };
const OLD_JAVA = { "user-agent": "okhttp/4.12.0", "x-lakeward-engine": "from-config" };
const pathOf = ({ path }) => `/v1/default/databases/${path.database}/tables/${path.table}`;
const asEngine = (api, headers = JAVA, route = "") => api.raw("GET", pathOf(api) + route, undefined, headers);

/** Every way to rows answers alike. */
async function expectNotReady(api, sentence) {
  for (const operation of ["getLatestSnapshot", "getTableToken", "listSnapshots", "listPartitions", "previewTable"])
    expect(await api.fail(operation), operation).toMatchObject({
      status: 503,
      message: expect.stringMatching(sentence),
    });
  const reply = await asEngine(api);
  expect(reply.status).toBe(503);
  expect(Number(reply.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await reply.json()).message).toMatch(/Try again in \d+ \w+\.$/);
  expect((await readerOf(server, { ...api, root: server.platform.warehouse }, api).send()).status).toBe(503);
  expect((await api.call("getTable")).path).toMatch(/^access-denied:/);
}

describe("a narrowed reader", () => {
  test("gets the filtered, masked rows under the table's name, without the hidden column", async () => {
    const { table, reader } = await copiedTable(server);
    const shown = await reader.table.call("getTable");
    expect(shown).toMatchObject({ id: table.id, name: table.path.table, schema: { partitionKeys: ["dt"] } });
    expect(shown.schema.fields.map(({ name }) => name)).toEqual(["id", "name", "dt"]);
    expect(shown.path.startsWith(table.root)).toBe(false);
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);

    const byId = await reader.table.call("getTableById", { path: { tableId: table.id } });
    const [listed] = (await reader.table.call("listTableDetails")).tableDetails;
    expect([byId, listed]).toEqual([shown, shown]);
    const { schemas } = await reader.table.call("listSchemas");
    expect(schemas.map(({ fields }) => fields)).toEqual([shown.schema.fields]);
    const rights = await reader.table.call("getRights", { query: { type: "TABLE", ...table.path } });
    expect(rights.readsCopy).toBe(true);
  });

  test("gets statistics and partitions of the masked values", async () => {
    const table = await sourceTable(server);
    for (const [id, dt] of [
      [1, "2030-01-01"],
      [2, "2030-01-02"],
      [3, "2030-02-01"],
      [104, "2030-03-01"],
    ])
      await table.append([row(id, dt)]);
    const reader = await table.reader();
    await table.filter(reader, "id < 100");
    await table.mask(reader, "dt", "substring(dt, 1, 7)");
    await table.turnOn();
    await settle(server);
    const listed = async (operation, input) =>
      (await reader.table.call(operation, input)).partitions.map(({ spec, recordCount }) => [spec.dt, recordCount]);
    expect(await listed("listPartitions")).toEqual([
      ["2030-02", 1],
      ["2030-01", 2],
    ]);
    expect(await listed("listPartitions", { query: { maxResults: 1 } })).toEqual([["2030-02", 1]]);
    expect(await listed("listPartitions", { query: { pageToken: "dt=2030-02" } })).toEqual([["2030-01", 2]]);
    expect(await listed("listPartitions", { query: { partitionNamePattern: "dt=2030-01%" } })).toEqual([
      ["2030-01", 2],
    ]);
    const specs = [{ dt: "2030-01-01" }, { dt: "2030-02" }];
    expect(await listed("listPartitionsByNames", { body: { specs } })).toEqual([["2030-02", 1]]);
    expect((await reader.table.call("getLatestSnapshot")).snapshot).toMatchObject({ recordCount: 3, fileCount: 2 });
  });

  test("gets the copy through Iceberg and the preview, also with a trusted credential, and none of its table's refs", async () => {
    const { table, reader } = await copiedTable(server);
    await table.call("createTag", { body: { tagName: "v1" } });
    await table.call("createBranch", { body: { branch: "b1", fromTag: "v1" } });
    for (const token of [reader.token, await trustedToken(server, reader)]) {
      const iceberg = readerOf(server, table, { url: server.url, token });
      expect(await iceberg.rows()).toEqual([seen(1), seen(2, "b")]);
      expect(Object.keys((await iceberg.load()).refs)).toEqual(["main"]);
      const { rows } = await table.as(token).call("previewTable");
      expect(rows.toSorted()).toEqual([
        ["1", "***", "a"],
        ["2", "***", "b"],
      ]);
    }
  });

  test("gets the table itself from a trusted engine, unless that is too old to apply rules", async () => {
    const { table, reader } = await copiedTable(server);
    const trusted = table.as(await trustedToken(server, reader));
    expect((await (await asEngine(trusted)).json()).path).toBe(table.root);
    expect((await (await asEngine(trusted, OLD_JAVA)).json()).path).toBe((await reader.table.call("getTable")).path);
  });

  test("gets no copy without SELECT", async () => {
    const { table } = await copiedTable(server);
    const [lister, twin] = [await newUser(server), await table.reader()];
    await grant(table, "DATABASE", "LIST", lister);
    for (const user of [lister, twin]) await table.filter(user, "id < 100");
    await settle(server);
    expect(await twin.rows()).toHaveLength(2);
    for (const operation of ["getLatestSnapshot", "getTableToken", "listPartitions"])
      expect(await statusOf(table.as(lister.token).call(operation))).toBe(403);
  });

  test("is refused branches, tags, consumers and writes, even with UPDATE", async () => {
    const { table, reader } = await copiedTable(server);
    await grant(table, "TABLE", "UPDATE", reader);
    await table.call("createTag", { body: { tagName: "v1" } });
    await table.call("createBranch", { body: { branch: "b1", fromTag: "v1" } });
    const onBranch = reader.table.at({ table: `${table.path.table}$branch_b1` });
    const refusals = await Promise.all([
      ...["listTags", "listBranches", "listConsumers"].map((operation) => reader.table.fail(operation)),
      ...["getTable", "getLatestSnapshot", "getTableToken", "previewTable"].map((operation) =>
        onBranch.fail(operation),
      ),
      reader.table.fail("getTag", { path: { tag: "v1" } }),
      reader.table.fail("getSnapshot", { path: { version: "v1" } }),
      reader.table.fail("createTag", { body: { tagName: "v2" } }),
      reader.table.fail("commitTable", { body: await table.nextCommit() }),
    ]);
    for (const refusal of refusals)
      expect(refusal).toMatchObject({ status: 403, message: expect.stringContaining("A copy is read-only") });
    expect((await reader.table.fail("getSnapshot", { path: { version: "1" } })).status).toBe(404);
  });
});

describe("a copy is not served", () => {
  test("before its first refresh has landed", async () => {
    const table = await sourceTable(server);
    await table.append([row(1)]);
    const reader = await table.reader();
    await table.hide(reader, "ssn");
    await table.turnOn();
    await sweepCopies(server);
    await engine.work();
    await expectNotReady(reader.table, /is being made/);
    expect(JSON.stringify(await reader.table.call("getTable"))).not.toContain("ssn");
    await settle(server);
    expect(await reader.rows()).toHaveLength(1);
  });

  test("once a rule has changed, on any replica, with no sweep between", async () => {
    const { table, reader } = await copiedTable(server);
    const elsewhere = reader.table.via(await server.replica());
    await elsewhere.call("getLatestSnapshot");
    const rowFilter = { predicate: parseFilter("id < 2") };
    await table.call("replacePolicy", { body: { principal: reader.principal, rowFilter } });
    await expectNotReady(elsewhere, /is being made/);
    await settle(server);
    expect(await reader.rows()).toEqual([seen(1)]);
  });

  test("once its reader has joined a role that has a rule, though others still get it", async () => {
    const table = await sourceTable(server);
    await table.append([row(1), row(2), row(101)]);
    const [stays, joins] = [await table.reader(), await table.reader()];
    await table.filter(await newRole(server, [stays, joins]), "id < 100");
    const strict = await newRole(server);
    await table.filter(strict, "id > 1");
    await table.turnOn();
    await settle(server);
    await server.admin.call("addRoleMember", { path: { name: strict.name, user: joins.name } });
    await expectNotReady(joins.table, /is being made/);
    expect(await stays.rows()).toEqual([row(1), row(2)]);
    await settle(server);
    expect(await joins.rows()).toEqual([row(2)]);
  });

  test("under new rules if its refresh began under the old ones", async () => {
    const { table, reader } = await copiedTable(server);
    await table.append([row(3)]);
    await sweepCopies(server);
    await engine.work();
    const rowFilter = { predicate: parseFilter("id < 2") };
    await table.call("replacePolicy", { body: { principal: reader.principal, rowFilter } });
    await runJobs(server.services);
    expect((await table.call("listJobs", { query: table.path })).jobs[0].state).toBe("succeeded");
    await expectNotReady(reader.table, /is being made/);
  });

  test("to another reader whose rules come to have the same names, by a swap of columns", async () => {
    const table = await sourceTable(server);
    await table.append([row(1)]);
    const [first, second] = [await table.reader(), await table.reader()];
    await table.hide(first, "name");
    await table.hide(second, "ssn");
    await table.turnOn();
    await settle(server);
    const before = await Promise.all([first, second].map(async (one) => (await one.table.call("getTable")).path));
    await table.alter(...swap("name", "ssn"));
    await expectNotReady(second.table, /is being made/);
    await settle(server);
    expect(await second.rows()).toEqual([{ id: 1n, ssn: "n1", dt: "a" }]);
    expect(before).not.toContain((await second.table.call("getTable")).path);
  });

  test("once a column has been dropped, though it is after one has been added", async () => {
    const { table, reader } = await copiedTable(server);
    await table.alter(add("note"));
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
    await settle(server);
    await table.alter(drop("note"));
    await expectNotReady(reader.table, /is being made/);
  });

  test("when it has lacked a commit for longer than its maximum age, however long it was idle before", async () => {
    const { table, reader } = await copiedTable(server, 600);
    await ageCopies(server, 3_600_000);
    expect(await reader.rows()).toHaveLength(2);
    await table.append([row(3)]);
    await ageCopies(server, 500_000);
    await table.append([row(4)]);
    expect(await reader.rows()).toHaveLength(2);
    expect((await reader.table.call("previewTable")).ageSeconds).toBeGreaterThanOrEqual(500);
    await ageCopies(server, 101_000);
    await expectNotReady(reader.table, /lags the table by more than its maximum age of 10 minutes/);
    expect(await table.copies()).toMatchObject([{ state: "tooOld" }]);
    await settle(server);
    expect(await reader.rows()).toHaveLength(4);
  });

  test("after copies are turned off, or access is revoked", async () => {
    const { table, reader } = await copiedTable(server);
    const other = await table.reader();
    await table.filter(other, "id < 100");
    await settle(server);
    await revoke(table, "TABLE", "SELECT", other);
    expect(await statusOf(other.table.call("getTableToken"))).toBe(403);
    await table.call("deleteProtectedCopies");
    const refusal = await reader.table.fail("getTableToken");
    expect(refusal).toMatchObject({ status: 403, message: expect.stringContaining("gets only its definition") });
  });

  test("if its snapshot's file has gone, and is then made again", async () => {
    const { reader } = await copiedTable(server);
    const { path } = await reader.table.call("getTable");
    while (!(await server.storeOf(path).deleteTree(path)));
    server.advance(11_000);
    expect(await statusOf(reader.table.call("getLatestSnapshot"))).toBe(503);
    await settle(server);
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
    server.advance(-11_000);
  });
});
