import { describe, expect, it } from "vitest";
import { claimNow, storeResult } from "../../src/catalog/health/claims.ts";
import { obstacle } from "../../src/catalog/health/examine.ts";
import { toResult } from "../../src/catalog/health/result.ts";
import { branches } from "../../src/db/schema/tables.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { settle } from "../health/support.ts";
import { useJobs } from "../jobs/setup.ts";
import { commits, forward, rollBack } from "../support/history.ts";
import { runToEnd, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { newFormatTable } from "../support/partitions.ts";
import { added, FIELDS, newDatabase, newTable, snapshot } from "../support/tables.ts";
import { briefly, follow, scopeOf, typesOf } from "./support.ts";

const { server } = useJobs();

const BY_DAY = { fields: [...FIELDS, { id: 3, name: "day", type: "DATE" }], partitionKeys: ["day"] };

async function followed(schema = {}) {
  const table = await newTable(server, schema);
  return { table, next: await follow(server.admin, scopeOf(table)) };
}

describe("a commit's event", () => {
  it("is a CloudEvent with its kind, its change in records and its partitions", async () => {
    const { table, next } = await followed(BY_DAY);
    const { database, table: name } = table.path;
    await table.commit([added({ day: "20514" }, 2), added({ day: "__DEFAULT_PARTITION__" })]);
    const [event, ...others] = await next();
    expect(others).toEqual([]);
    expect(event).toEqual({
      specversion: "1.0",
      id: expect.any(String),
      source: "/catalogs/default",
      type: "table.committed",
      subject: `${database}.${name}`,
      time: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
      datacontenttype: "application/json",
      data: {
        ...{ catalog: "default", database, name, objectId: table.id, actor: "admin", branch: "main" },
        ...{ snapshotId: 1, commitKind: "APPEND", recordChange: 30, partitionCount: 2 },
        partitions: [
          { name: "day=20514", values: { day: "2026-03-02" }, recordChange: 20 },
          { name: "day=__DEFAULT_PARTITION__", values: { day: null }, recordChange: 10 },
        ],
      },
    });
    await table.commit([added({ day: "20514" }, -1)], { commitKind: "OVERWRITE" });
    expect(await next()).toMatchObject([{ data: { snapshotId: 2, commitKind: "OVERWRITE", recordChange: -10 } }]);
  });

  it("comes once however often the commit is sent, and not for one that is refused", async () => {
    const { table, next } = await followed();
    const [first, rival] = [await table.nextCommit(), await table.nextCommit()];
    expect([await table.send(first), await table.send(first), await table.send(rival)]).toEqual([true, true, false]);
    expect(await next()).toMatchObject([{ data: { snapshotId: 1, recordChange: 10 } }]);
  });

  it("lists the first 100 partitions and counts all, with exact numbers", async () => {
    const { table, next } = await followed({ partitionKeys: ["dt"] });
    const statistics = Array.from({ length: 150 }, (_, at) => added({ dt: String(at) }));
    await table.commit([{ ...statistics[0], recordCount: 2n ** 60n }, ...statistics.slice(1)]);
    const [{ data }] = await next();
    expect([data.partitions.length, data.partitionCount, data.recordChange]).toEqual([100, 150, 2n ** 60n + 1490n]);
  });

  it("says so if it went past the server", async () => {
    const { table, next } = await followed();
    await table.commitReadable();
    await next();
    await table.files.write("snapshot/snapshot-2", stringifyJson(snapshot(2)));
    await table.alter({ action: "updateComment", comment: "c" });
    expect((await next())[0]).toMatchObject({
      type: "table.committed",
      data: { snapshotId: 2, formerSnapshotId: 1, recordChange: 10, fromStorage: true },
    });
  });
});

describe("an alter's event", () => {
  it("says what changed, and tells a rename from a drop and an add", async () => {
    const { table, next } = await followed({ options: { old: "1" } });
    await table.alter(
      { action: "renameColumn", fieldNames: ["name"], newName: "title" },
      { action: "dropColumn", fieldNames: ["dt"] },
      { action: "addColumn", fieldNames: ["dt"], dataType: "INT" },
      { action: "updateComment", comment: "a\0b" },
      { action: "removeOption", key: "old" },
      { action: "setOption", key: "fs.oss.accessKeySecret", value: "hunter2" },
    );
    const [{ type, data }] = await next();
    expect([type, data.schemaId, data.changeCount]).toEqual(["table.altered", 1, 6]);
    expect(data.changes).toEqual([
      { kind: "columnDropped", column: "dt", from: "STRING" },
      { kind: "columnRenamed", column: "title", from: "name", to: "title" },
      { kind: "columnAdded", column: "dt", to: "INT" },
      { kind: "commentChanged", to: "a\0b" },
      { kind: "optionSet", option: "fs.oss.accessKeySecret" },
      { kind: "optionRemoved", option: "old", from: "1" },
    ]);
  });

  it("goes by names in a replace, which also empties the table", async () => {
    const { table, next } = await followed();
    await table.commit();
    await next();
    await table.call("replaceTable", { body: { schema: { fields: [{ id: 0, name: "name", type: "STRING" }] } } });
    expect(await next()).toMatchObject([
      { type: "table.committed", data: { commitKind: "OVERWRITE", recordChange: -10 } },
      { type: "table.altered", data: { changes: [{ column: "id" }, { kind: "columnDropped", column: "dt" }] } },
    ]);
  });

  it("is there for databases and views too", async () => {
    const database = await newDatabase(server.admin);
    const { database: name } = database.path;
    const next = await follow(server.admin, { database: name });
    await database.call("alterDatabase", { body: { updates: { team: "a" } } });
    const identifier = { database: name, object: "v" };
    await database.call("createView", { body: { identifier, schema: { fields: FIELDS, query: "SELECT 1" } } });
    const changes = [{ action: "addDialect", dialect: "spark", query: "SELECT 2" }];
    await database.call("alterView", { path: { view: "v" }, body: { changes } });
    await database.call("renameView", { body: { source: identifier, destination: { database: name, object: "w" } } });
    expect(await next()).toMatchObject([
      { type: "database.altered", subject: name, data: { changes: [{ kind: "optionSet", option: "team", to: "a" }] } },
      { type: "view.created", subject: `${name}.v` },
      { type: "view.altered", data: { changes: [{ kind: "definitionChanged" }] } },
      { type: "view.renamed", subject: `${name}.v`, data: { to: { database: name, object: "w" } } },
    ]);
  });
});

it("tells of tags, branches, rollbacks, fast-forwards and labels, but not of grants", async () => {
  const { table, next } = await followed();
  const { database, table: name } = table.path;
  await commits(table, 3);
  await next();
  await table.call("createTag", { body: { tagName: "one", snapshotId: 1 } });
  await table.call("createTag", { body: { tagName: "three" } });
  await rollBack(table, 2);
  await rollBack(table, 2);
  await table.call("createBranch", { body: { branch: "b", fromTag: "one" } });
  await forward(table, "b");
  await table.call("dropBranch", { path: { branch: "b" } });
  const label = { entityType: "COLUMN", entityName: `${database}.${name}.id`, key: "pii" };
  await table.call("upsertLabel", { body: { ...label, value: "yes" } });
  const resource = { type: "TABLE", database, table: name };
  await table.call("grantPermission", { body: { resource, access: "SELECT", principal: "role:public" } });
  expect(await next()).toMatchObject([
    { type: "tag.created", data: { tag: "one", snapshotId: 1 } },
    { type: "tag.created", data: { tag: "three", snapshotId: 3 } },
    { type: "tag.deleted", data: { tag: "three" } },
    { type: "table.rolledBack", data: { snapshotId: 2, formerSnapshotId: 3 } },
    { type: "branch.created", data: { branch: "b" } },
    { type: "table.fastForwarded", data: { branch: "main", fromBranch: "b", snapshotId: 1, formerSnapshotId: 2 } },
    { type: "branch.dropped", data: { branch: "b" } },
    { type: "label.set", data: { label: "pii", column: "id" } },
  ]);
});

it("has an event for each partition that is marked done, also for one without rows", async () => {
  const { table, next } = await followed(BY_DAY);
  await table.commit([added({ day: "20514" })]);
  await next();
  const specs = [{ day: "2026-03-02" }, { day: "20514" }, { day: "20515" }];
  await table.call("markPartitionsDone", { body: { specs } });
  expect((await next()).map(({ type, data }) => [type, data.partition])).toEqual([
    ["partition.done", { name: "day=20514", values: { day: "2026-03-02" } }],
    ["partition.done", { name: "day=20515", values: { day: "2026-03-03" } }],
  ]);
});

it("tells of a format table's partitions as they come and go", async () => {
  const table = await newFormatTable(server);
  const next = await follow(server.admin, scopeOf(table));
  await table.add(["a", "b"]);
  await table.add(["a"]);
  await table.drop(["b", "c"]);
  expect(await next()).toMatchObject([
    { type: "partition.added", data: { partitionCount: 2 } },
    { type: "partition.dropped", data: { partitions: [{ name: "dt=b", values: { dt: "b" } }] } },
  ]);
});

it("tells of a finding once, of the job that mends it, and that it has gone", async () => {
  const table = await tableWithSmallFiles(server, 3);
  const next = await follow(server.admin, scopeOf(table));
  await settle(server);
  const finding = { kind: "smallFiles", severity: "warning", task: "compact" };
  expect(await next()).toMatchObject([{ type: "health.found", data: { findingKind: "smallFiles", finding } }]);

  const { db } = server.services;
  const { id } = (await db.select().from(branches)).find(({ tableId }) => tableId === table.id);
  const claim = await claimNow(db, id);
  await storeResult(db, claim, toResult(obstacle("The store is away."), 0, claim.now));
  await table.call("getTableHealth");
  expect(await next()).toEqual([]);

  const job = await runToEnd(server, await startJob(table));
  await settle(server);
  const events = await next();
  expect(typesOf(events)).toEqual(["job.started", "table.committed", "job.succeeded", "health.cleared"]);
  expect(events[2].data).toMatchObject({ jobId: job.id, task: "compact", summary: "Compacted the table." });
});

it("gives a database's members events of their own when it is dropped and restored", async () => {
  const table = await newTable(server, {}, server.admin, "t");
  const { database } = table.path;
  const next = await follow(server.admin, { database });
  await table.call("dropDatabase");
  const { id } = (await table.call("listTrash")).entries.find(({ name }) => name === database);
  await table.call("restoreFromTrash", { path: { id }, body: {} });
  expect(briefly(await next())).toEqual([
    `table.dropped ${database}.t`,
    `database.dropped ${database}`,
    `database.restored ${database}`,
    `table.restored ${database}.t`,
  ]);
});
