import { describe, expect, it } from "vitest";
import { parseStored, stringifyJson } from "../../src/paimon/json.ts";
import { useServer } from "../support/server.ts";
import { added, FIELDS, newTable, snapshot } from "../support/tables.ts";

const server = useServer();
const oldClient = (id, more = {}) => ({ snapshot: snapshot(id, { uuid: undefined, ...more }) });

describe("a commit", () => {
  it("writes the snapshot file and the hint, keeping every field exactly", async () => {
    const table = await newTable(server);
    const extras = {
      watermark: -9223372036854775808n,
      nextRowId: 1700000000000000000n,
      future: { isLosslessNumber: true },
    };
    const { snapshot: sent } = await table.commit([added({}, 2)], extras);

    expect(parseStored(await table.files.read("snapshot/snapshot-1"))).toEqual(sent);
    expect(await table.files.read("snapshot/LATEST")).toBe("1");
    const figures = { recordCount: 10, fileSizeInBytes: 200, fileCount: 2, lastFileCreationTime: 1000 };
    expect(await table.latest()).toEqual({ snapshot: sent, ...figures });
  });

  it("is refused unless it follows the head, and leaves nothing behind", async () => {
    const table = await newTable(server);
    const first = await table.commit();
    const next = await table.nextCommit();
    expect(await table.send({ ...next, snapshot: snapshot(1) })).toBe(false);
    expect(await table.send({ ...next, snapshot: snapshot(3) })).toBe(false);
    expect(await table.send({ ...next, snapshot: snapshot(2), baseSnapshotUuid: "x" })).toBe(false);
    expect(await table.send({ ...next, baseSnapshotUuid: null })).toBe(false);
    expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1"]);
    expect((await table.latest()).snapshot).toEqual(first.snapshot);
    expect(await table.send(next)).toBe(true);
  });

  it("stays refused when the head later comes to fit it", async () => {
    const table = await newTable(server);
    const early = oldClient(2);
    expect(await table.send(early)).toBe(false);
    await table.send(oldClient(1));
    expect(await table.send(early)).toBe(false);
    expect(await table.send(oldClient(2))).toBe(true);
  });

  it("stays refused when the snapshot in its place has expired, or its schema has gone", async () => {
    const table = await newTable(server);
    const [late, early] = [await table.nextCommit(), { snapshot: snapshot(3, { uuid: undefined, schemaId: 1 }) }];
    await table.files.write("snapshot/snapshot-1", stringifyJson(snapshot(1)));
    expect([await table.send(late), await table.send(early)]).toEqual([false, false]);
    await table.commit();
    await table.files.delete("snapshot/snapshot-1");
    expect([await table.send(late), await table.send(early)]).toEqual([false, false]);
  });

  it("is acknowledged again when resent, and counted once, even after it has expired", async () => {
    const table = await newTable(server);
    const first = await table.commit([added({})]);
    expect(await table.send(first)).toBe(true);
    await table.commit([added({})]);
    await table.files.delete("snapshot/snapshot-1");
    expect(await table.send(first)).toBe(true);
    expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-2"]);
    expect((await table.latest()).fileCount).toBe(2);
  });

  it("has one winner in each race, across replicas", async () => {
    const table = await newTable(server);
    const other = table.via(await server.replica());
    for (let round = 1; round <= 5; round++) {
      const bodies = await Promise.all(Array.from({ length: 6 }, () => table.nextCommit([added({})])));
      const replies = await Promise.all(
        bodies.map((body, at) => (at % 2 ? other : table).call("commitTable", { body })),
      );
      const winners = bodies.filter((_, at) => replies[at].success);
      expect(winners).toHaveLength(1);
      expect(await table.latest()).toMatchObject({ snapshot: winners[0].snapshot, fileCount: round });
    }
  });

  it("gives every copy of one request the same answer", async () => {
    const table = await newTable(server);
    const other = table.via(await server.replica());
    const body = await table.nextCommit([added({})]);
    const replies = await Promise.all([table, other, table, other].map((api) => api.call("commitTable", { body })));
    expect(replies).toEqual(Array(4).fill({ success: true }));
    expect((await table.latest()).fileCount).toBe(1);
  });

  it("from a writer that outlived its table finds no table", async () => {
    const table = await newTable(server);
    const body = await table.nextCommit();
    await table.call("dropTable");
    const identifier = { database: table.path.database, object: table.path.table };
    await table.call("createTable", { body: { identifier, schema: { fields: FIELDS } } });
    expect(await table.fail("commitTable", { body })).toMatchObject({ status: 404, resourceType: "TABLE" });
  });

  it("is turned down for a missing schema or statistics of other columns, and changes nothing", async () => {
    const table = await newTable(server, { partitionKeys: ["dt"] });
    const bad = [await table.nextCommit([], { schemaId: 1 }), await table.nextCommit([added({ day: "1" })])];
    bad.push(await table.nextCommit([added({ dt: "x".repeat(3000) })]), await table.nextCommit([], { id: 0 }));
    for (const body of bad) expect((await table.fail("commitTable", { body })).status).toBe(400);
    expect(await table.latest()).toBeUndefined();
    await table.commit([added({ dt: "a\0\ud800" })]);
  });

  it("cannot overflow the table's statistics", async () => {
    const table = await newTable(server);
    const huge = { ...added({}), fileSizeInBytes: 9223372036854775807n };
    await table.commit([huge]);
    await table.commit([huge]);
    expect((await table.latest()).fileSizeInBytes).toBe(9223372036854775807n);
  });

  it("yields to a snapshot that an engine wrote directly, and the statistics become unknown", async () => {
    const table = await newTable(server);
    await table.commit([added({})]);
    const body = await table.nextCommit();
    const direct = snapshot(2);
    await table.files.write("snapshot/snapshot-2", stringifyJson(direct));
    expect(await table.send(body)).toBe(false);
    expect(await table.latest()).toMatchObject({ snapshot: direct, recordCount: 20, fileCount: -1 });
    await table.commit();
  });

  it("adopts a schema that an engine wrote directly", async () => {
    const table = await newTable(server);
    const schema = JSON.parse(await table.files.read("schema/schema-0"));
    const fields = [...FIELDS, { id: 3, name: "merged", type: "INT" }];
    await table.files.write("schema/schema-1", JSON.stringify({ ...schema, id: 1, highestFieldId: 3, fields }));
    await table.commit([], { schemaId: 1 });
    expect(await table.call("getTable")).toMatchObject({ schemaId: 1, schema: { fields } });
  });

  it("never reuses an expired id when the database is behind storage", async () => {
    const table = await newTable(server);
    await table.commit();
    const stale = await table.nextCommit();
    const newest = snapshot(9);
    await table.files.write("snapshot/snapshot-9", stringifyJson(newest));
    await table.files.write("snapshot/LATEST", "9");
    await table.files.delete("snapshot/snapshot-1");

    expect((await table.fail("commitTable", { body: stale })).status).toBe(500);
    expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-9"]);
    expect((await table.latest()).snapshot).toEqual(newest);
    expect(await table.send({ snapshot: newest })).toBe(true);
  });
});

describe("reading snapshots", () => {
  it("finds versions and lists newest first, without those that have expired", async () => {
    const table = await newTable(server);
    for (let i = 0; i < 4; i++) await table.commit();
    await table.call("createTag", { body: { tagName: "first", snapshotId: 1, timeRetained: "1 d" } });
    await table.files.delete("snapshot/snapshot-1");

    const at = async (version) => (await table.call("getSnapshot", { path: { version } })).snapshot;
    expect([await at("EARLIEST"), await at("LATEST"), await at("3"), await at("first")].map(({ id }) => id)).toEqual([
      2, 4, 3, 1,
    ]);
    expect(await at("first")).not.toHaveProperty("tagCreateTime");
    for (const version of ["1", "99999999999999999999", "missing"]) {
      expect((await table.fail("getSnapshot", { path: { version } })).resourceType).toBe("SNAPSHOT");
    }
    const page = await table.call("listSnapshots", { query: { maxResults: 2 } });
    const rest = await table.call("listSnapshots", { query: { maxResults: 2, pageToken: page.nextPageToken } });
    expect([...page.snapshots, ...rest.snapshots].map(({ id }) => id)).toEqual([4, 3, 2]);
    expect(rest.nextPageToken).toBeNull();
  });
});

describe("commit locks", () => {
  const options = { "rest.commit.lock-enabled": "true" };

  it("admit only the owner's commit, which ends the lease", async () => {
    const table = await newTable(server, { options });
    const { snapshot: head } = await table.commit();
    const lock = (operation, commitUser) => table.call(operation, { body: { tableId: table.id, commitUser } });

    expect(await lock("acquireCommitLock", "a")).toMatchObject({ acquired: true, commitUser: "a", snapshot: head });
    expect(await lock("acquireCommitLock", "b")).toEqual({ acquired: false, expiresAtMillis: 0, leaseMillis: 0 });
    await lock("releaseCommitLock", "b");
    expect(await table.send(await table.nextCommit([], { commitUser: "b" }))).toBe(false);
    expect((await lock("renewCommitLock", "a")).acquired).toBe(true);
    await table.commit([], { commitUser: "a" });
    expect((await lock("acquireCommitLock", "b")).acquired).toBe(true);
    await lock("releaseCommitLock", "b");
    await table.commit([], { commitUser: "c" });
  });

  it("cannot be renewed once they have run out, nor taken unless the table allows it", async () => {
    const table = await newTable(server, { options });
    const body = { tableId: table.id, commitUser: "a" };
    const { leaseMillis } = await table.call("acquireCommitLock", { body });
    server.advance(leaseMillis + 1);
    expect((await table.call("renewCommitLock", { body })).acquired).toBe(false);
    await table.commit([], { commitUser: "b" });
    await table.alter({ action: "removeOption", key: "rest.commit.lock-enabled" });
    expect((await table.fail("acquireCommitLock", { body })).message).toContain("rest.commit.lock-enabled");
  });
});

it("refuses a snapshot that names a file which no reader could open", async () => {
  const table = await newTable(server);
  const needed = ["baseManifestList", "deltaManifestList"];
  for (const field of [...needed, "changelogManifestList", "indexManifest", "statistics"]) {
    for (const name of [
      "",
      "../../x",
      "..",
      "a/b",
      "a\\b",
      "s3://bucket/x",
      ...(needed.includes(field) ? [null] : []),
    ]) {
      expect(await table.fail("commitTable", { body: await table.nextCommit([], { [field]: name }) })).toMatchObject({
        status: 400,
        message: expect.stringContaining(`The ${field} of snapshot 1`),
      });
    }
  }
  expect(await table.files.list("snapshot")).toEqual([]);
  await table.commit([], { changelogManifestList: null, indexManifest: "index-manifest-0", statistics: null });
});

it("still reads, and commits on top of, a stored snapshot without manifest lists", async () => {
  const table = await newTable(server);
  const stored = snapshot(1, { baseManifestList: null, deltaManifestList: "../x" });
  await table.files.write("snapshot/snapshot-1", stringifyJson(stored));
  expect((await table.latest()).snapshot).toEqual(stored);
  await table.commit();
});

it("refuses a snapshot that it could not read back", async () => {
  const table = await newTable(server);
  expect((await table.fail("commitTable", { body: await table.nextCommit([], { version: -1 }) })).status).toBe(400);
  expect(await table.latest()).toBeUndefined();
});

it("takes only the kinds of commit that Java can load", async () => {
  const table = await newTable(server);
  for (const commitKind of ["MERGE", "append", ""]) {
    expect(await table.fail("commitTable", { body: await table.nextCommit([], { commitKind }) })).toMatchObject({
      status: 400,
      message: expect.stringContaining("commitKind must be one of APPEND, COMPACT, OVERWRITE, ANALYZE"),
    });
  }
  expect(await table.latest()).toBeUndefined();
  for (const commitKind of ["APPEND", "COMPACT", "OVERWRITE", "ANALYZE"]) await table.commit([], { commitKind });
  expect((await table.latest()).snapshot.id).toBe(4);
});

it.each([
  ["partition.default-name", "NULL"],
  ["partition.legacy-name", "false"],
])("computes the partitions afresh once %s spells them differently", async (key, value) => {
  const table = await newTable(server, { partitionKeys: ["dt"] });
  await table.commit();
  await table.call("replaceTable", { body: { schema: (await table.call("getTable")).schema } });
  const { baseManifestList, deltaManifestList } = (await table.latest()).snapshot;
  // The manifests hold no file, so this row lasts only until they are read.
  await table.commit([added({ dt: "a" })], { baseManifestList, deltaManifestList });
  await table.alter({ action: "setOption", key: "unrelated", value });
  expect((await table.call("listPartitions")).partitions).toHaveLength(1);
  await table.alter({ action: "setOption", key, value });
  expect((await table.call("listPartitions")).partitions).toEqual([]);
});
