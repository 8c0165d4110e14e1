import { describe, expect, test, vi } from "vitest";
import { copySettings } from "../../src/db/schema/copies.ts";
import { LIMITS } from "../../src/paimon/limits.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { grant, statusOf } from "../access/grants.ts";
import { add, COLUMNS, QUERY_AUTH } from "../access/guarded-table.ts";
import { withGroups } from "../access/outsiders.ts";
import { scanFiles } from "../support/refresh.ts";
import { newRole, newUser } from "../support/users.ts";
import { ageCopies, copiedTable, row, seen, settle, sourceTable, sweepCopies, tree, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

const locationFor = async (reader) => (await reader.table.call("getTable")).path;

describe("a table has", () => {
  test("one copy for each distinct set of rules, whoever they are given to and whenever", async () => {
    const table = await sourceTable(server);
    await table.append([row(1), row(101)]);
    const [byRole, byName, both, free] = await Promise.all([0, 1, 2, 3].map(() => table.reader()));
    await table.filter(await newRole(server, [byRole, both]), "id < 100");
    await table.alter({ ...add("first"), move: { fieldName: "first", type: "FIRST" } });
    await table.filter(byName, "id < 100");
    await table.mask(both, "ssn", "NULL");
    await table.filter(await newRole(server), "id = 7");
    await table.filter(await newUser(server), "id = 8");

    const planned = await table.call("getProtectedCopies");
    expect(planned.settings).toBeUndefined();
    expect(planned.copies).toMatchObject([
      { state: "planned", readers: [byRole.name, byName.name].sort(), masks: [] },
      { state: "planned", readers: [both.name], masks: [{ onColumn: "ssn" }] },
    ]);
    expect((await table.turnOn()).settings).toEqual({ maxAgeSeconds: 900, engine: "memory" });
    await settle(server);
    expect(await table.copies()).toMatchObject([0, 1].map(() => ({ state: "current", recordCount: 1, fileCount: 1 })));
    const [first, second, third, source] = await Promise.all([byRole, byName, both, free].map(locationFor));
    expect([first === second, first === third, source]).toEqual([true, false, table.root]);
  });

  test("a copy for a reader whose rules come by a group, soon after they first ask", async () => {
    const { table } = await copiedTable(server);
    const role = await newRole(server);
    await grant(table, "TABLE", "SELECT", role);
    await table.filter(role, "id > 100");
    const replica = await withGroups(server, { analysts: role });
    const { sub } = await replica.signIn([]);
    await settle(replica);
    const api = table.as((await replica.signIn(["analysts"], sub)).token).via(replica);
    await server.services.db.update(copySettings).set({ surveyedAt: 0 });
    expect(await statusOf(api.call("getTableToken"))).toBe(503);
    await settle(replica);
    expect((await scanFiles(server, api)).flatMap(({ rows }) => rows)).toEqual([row(101), row(102, "b")]);
  });

  test("no more copies than the limit, and a new rule takes none away", async () => {
    const table = await sourceTable(server);
    await table.turnOn();
    const readers = [];
    for (let id = 0; id < LIMITS.protectedCopies; id++) {
      readers.push(await table.reader());
      await table.filter(readers[id], `id = ${id}`);
    }
    await settle(server);
    const late = [await table.reader(), await table.reader()];
    await table.filter(await newRole(server, late), "id < 0");
    await settle(server);
    expect(await late[0].table.fail("getTableToken")).toMatchObject({
      status: 403,
      message: expect.stringContaining("limit"),
    });
    expect((await table.copies()).map(({ state }) => state)).toEqual(["overLimit", ...readers.map(() => "current")]);
    await table.call("dropPolicy", { body: { type: "ROW_FILTER", principal: readers[0].principal } });
    await settle(server);
    expect(await late[0].rows()).toEqual([]);
  }, 60_000);

  test("no copy for rules that clash or that show a VECTOR, and says why", async () => {
    const table = await sourceTable(server, {
      fields: [...COLUMNS, { id: 4, name: "place", type: { type: "VECTOR", element: "FLOAT", length: 2 } }],
    });
    const [clashes, seesAll] = [await table.reader(), await table.reader()];
    await table.mask(clashes, "ssn", "NULL");
    await table.mask(await newRole(server, [clashes]), "ssn", "'x'");
    await table.filter(seesAll, "id < 100");
    expect((await table.turnOn()).copies.map(({ state }) => state)).toEqual(["impossible", "impossible"]);
    expect((await clashes.table.fail("getTableToken")).message).toContain("competes with");
    expect((await seesAll.table.fail("getTableToken")).message).toContain('VECTOR in column "place"');
  });

  test("no copies while an option has it read other rows than its own", async () => {
    const table = await sourceTable(server, { options: { ...QUERY_AUTH, "scan.snapshot-id": "1" } });
    const refusal = await table.fail("setProtectedCopies", { body: { maxAgeSeconds: 60 } });
    expect(refusal).toMatchObject({ status: 400, message: expect.stringContaining("'scan.snapshot-id'") });
  });

  test("its copies managed by whoever has GRANT, who is not told who holds a role", async () => {
    const { table, reader } = await copiedTable(server);
    const steward = await newUser(server);
    await grant(table, "TABLE", "GRANT", steward);
    expect(await statusOf(reader.table.call("getProtectedCopies"))).toBe(403);
    const { copies } = await table.as(steward.token).call("setProtectedCopies", { body: { maxAgeSeconds: 5 } });
    expect(copies).toMatchObject([{ readerCount: 1, principals: [reader.principal], hiddenColumns: ["ssn"] }]);
    expect(copies[0].readers).toBeUndefined();
    expect((await table.call("listTables")).tables).toEqual([table.path.table]);
  });
});

describe("the sweep", () => {
  test("keeps a replaced snapshot for a while, and then leaves no trace of rows that were deleted", async () => {
    const { table, reader, files } = await copiedTable(server, 120);
    const location = await locationFor(reader);
    await table.append([row(3, "gone-partition")]).then(async (file) => {
      await settle(server);
      await table.commit({ remove: [file, files[0]] });
    });
    await settle(server);
    await ageCopies(server, 110_000);
    await settle(server);
    expect((await reader.table.call("listSnapshots")).snapshots).toHaveLength(3);

    await ageCopies(server, 11_000);
    await settle(server);
    expect((await reader.table.call("listSnapshots")).snapshots).toHaveLength(1);
    expect(await reader.rows()).toEqual([seen(2, "b")]);
    const left = await tree(server, location);
    expect(left.filter((path) => path.endsWith(".parquet"))).toHaveLength(1);
    expect(left.filter((path) => path.startsWith("manifest/manifest"))).toHaveLength(3);
    const contents = await Promise.all(
      left
        .filter((path) => !path.endsWith("/"))
        .map((path) => server.storeOf(location).read(`${location}/${path}`, MAX_READ_BYTES)),
    );
    expect(left.join() + Buffer.concat(contents)).not.toContain("gone-partition");
    const { entries } = await server.admin.call("listAuditEntries", { query: { operation: "sweepProtectedCopy" } });
    expect(entries.map(({ resourceName }) => resourceName)).toContain(`${table.path.database}.${table.path.table}`);
  });

  test("expires beside a running refresh, and spares the files that it has written", async () => {
    const { table, reader, files } = await copiedTable(server, 60);
    await table.commit({ remove: [files[0]] });
    await settle(server);
    await table.append([row(3, "c")]);
    engine.busy = true;
    await sweepCopies(server);
    await engine.work();
    await ageCopies(server, 61_000);
    await sweepCopies(server);
    expect(await reader.rows()).toEqual([seen(2, "b"), seen(3, "c")]);
    expect((await tree(server, await locationFor(reader))).filter((path) => /^dt=a.*parquet/.test(path))).toEqual([]);
  });

  test.each([
    [
      "its rule is dropped",
      (table, { principal }) => table.call("dropPolicy", { body: { type: "ROW_FILTER", principal } }),
    ],
    ["its last reader is dropped", (_, { name }) => server.admin.call("dropUser", { path: { name } })],
    ["copies are turned off", (table) => table.call("deleteProtectedCopies")],
    ["its table is dropped", (table) => table.call("dropTable")],
    ["its database is dropped", (table) => table.call("dropDatabase")],
  ])("deletes a copy when %s, also during a refresh, and nothing of its table", async (_, change) => {
    const { table, reader } = await copiedTable(server);
    const location = await locationFor(reader);
    await table.append([row(3)]);
    const own = await tree(server, table.root);
    engine.busy = true;
    await sweepCopies(server);
    await change(table, reader);
    await sweepCopies(server);
    engine.busy = false;
    await settle(server);
    expect(await tree(server, location)).toEqual([]);
    expect(await tree(server, table.root)).toEqual(expect.arrayContaining(own));
  });

  test("does nothing for an idle table", async () => {
    await copiedTable(server);
    await ageCopies(server, 3_600_000);
    await settle(server);
    await settle(server);
    engine.reset();
    const calls = ["read", "list", "exists"].map((name) => vi.spyOn(server.platform.disk, name));
    const writes = ["update", "insert", "transaction"].map((name) => vi.spyOn(server.services.db, name));
    await ageCopies(server, 24 * 3_600_000);
    vi.clearAllMocks();
    await sweepCopies(server);
    expect([engine.calls, ...[...calls, ...writes].map(({ mock }) => mock.calls)].flat()).toEqual([]);
    vi.restoreAllMocks();
  });
});

test("a shorter maximum age has replaced snapshots go sooner", async () => {
  const { table, reader } = await copiedTable(server, 3_600);
  await table.append([row(3)]);
  await settle(server);
  await ageCopies(server, 90_000);
  await settle(server);
  expect((await reader.table.call("listSnapshots")).snapshots).toHaveLength(2);
  await table.turnOn(60);
  await settle(server);
  expect((await reader.table.call("listSnapshots")).snapshots).toHaveLength(1);
});
