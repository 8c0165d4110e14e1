import { describe, expect, it } from "vitest";
import { extendJobToken, issueJobToken, revokeJobToken } from "../../src/access/job-tokens.ts";
import { maskBindings } from "../../src/db/schema/hive.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { operations } from "../../src/generated/operations.ts";
import { fakeS3, KEYS } from "../storage/fake-s3.ts";
import { inNewCatalog, onTable } from "../support/catalogs.ts";
import { backUp, restored } from "../support/copies.ts";
import { branchAt, commits, lastAudited, rollBack } from "../support/history.ts";
import { runningJob } from "../support/running-job.ts";
import { useServer } from "../support/server.ts";
import { added, newTable, uniqueName } from "../support/tables.ts";
import { add, guardedTable } from "./guarded-table.ts";
import { openOperations } from "./open-operations.ts";

const server = useServer();
const EVERYONE = { principal: "role:public" };

const statusOf = (call) =>
  call.then(
    () => 200,
    (error) => error.status,
  );

async function commitAs(api, table, commitKind, more = {}) {
  const body = await table.nextCommit([], { commitKind, ...more });
  return statusOf(api.call("commitTable", { body }));
}

function rename(table, object) {
  const { database, table: name } = table.path;
  return table.call("renameTable", { body: { source: { database, object: name }, destination: { database, object } } });
}

describe("a job token", () => {
  it("commits a compaction, which the audit log shows under the job's name", async () => {
    const table = await newTable(server);
    await table.commit();
    const job = await runningJob(server, table, "compact");
    expect(job.api.token).toMatch(/^lwj_[\da-f]{64}$/);
    expect(await commitAs(job.api, table, "COMPACT")).toBe(200);
    expect((await table.latest()).snapshot.commitKind).toBe("COMPACT");
    expect((await lastAudited(server, table, "commitTable")).actor).toBe(`system:job-${job.id}`);
  });

  it.each([
    ["compact", ["COMPACT"]],
    ["compactManifests", ["COMPACT"]],
    ["expirePartitions", ["OVERWRITE"]],
    ["expireSnapshots", []],
    ["expireTags", []],
    ["removeOrphans", []],
  ])("of %s commits only snapshots of the kinds %j", async (task, kinds) => {
    const table = await newTable(server);
    const { api } = await runningJob(server, table, task);
    for (const kind of ["APPEND", "COMPACT", "OVERWRITE", "ANALYZE"])
      expect(await commitAs(api, table, kind), kind).toBe(kinds.includes(kind) ? 200 : 403);
  });

  it("commits the empty append that Flink can put before a compaction, and none that adds a file", async () => {
    const table = await newTable(server);
    const { api } = await runningJob(server, table, "compact");
    expect(await commitAs(api, table, "APPEND", { deltaRecordCount: 0 })).toBe(200);
    const body = await table.nextCommit([added({})], { deltaRecordCount: 0 });
    expect((await api.fail("commitTable", { body })).status).toBe(403);
  });

  it("changes nothing through the server but by a commit, and has no admin route", async () => {
    const table = await newTable(server);
    const open = await openOperations((await runningJob(server, table, "expirePartitions")).api);
    expect(open.filter((id) => !operations[id].path.startsWith("/v1/"))).toEqual([]);
    expect(open.filter((id) => operations[id].method !== "GET").sort()).toEqual([
      "acquireCommitLock",
      "authTableQuery",
      "commitTable",
      "createPartitions",
      "dropPartitions",
      "releaseCommitLock",
      "renewCommitLock",
    ]);
  });

  it("reads its table's other branches, and commits to its own alone", async () => {
    const table = await newTable(server);
    await table.commit();
    const side = await branchAt(table, table, "side", 1);
    const { api } = await runningJob(server, table, "compact", { branch: "side" });
    expect(await api.call("listBranches")).toEqual({ branches: ["side"] });
    expect((await api.call("getLatestSnapshot")).snapshot.snapshot.id).toBe(1);
    expect(await commitAs(api, table, "COMPACT")).toBe(403);
    expect(await commitAs(api.at(side.path), side, "COMPACT")).toBe(200);
  });

  it("gets nothing that is granted to everyone, and sees only its table's database", async () => {
    const [table, other] = [await newTable(server), await newTable(server)];
    await other.call("grantPermission", { body: { ...onTable(other, "SELECT"), ...EVERYONE } });
    const { api } = await runningJob(server, table, "compact");
    expect((await api.at(other.path).fail("getTable")).status).toBe(403);
    expect((await api.call("getDatabase")).name).toBe(table.path.database);
    // Flink gives up on any other answer.
    for (const database of [other.path.database, "absent"])
      expect((await api.at({ database }).fail("getDatabase")).status).toBe(404);
  });

  it("is narrowed by no filter, mask or mask binding for everyone", async () => {
    const { table, filter, mask } = await guardedTable(server);
    await filter(undefined, EVERYONE);
    await mask("name", undefined, EVERYONE);
    await server.services.db.insert(maskBindings).values({ tableId: table.id, onColumn: '"ssn"' });
    const { api } = await runningJob(server, table, "compact");
    expect(await api.call("authTableQuery", { body: {} })).toEqual({});
    expect((await api.call("getTable")).path).toBe(table.root);
    expect((await api.call("getTableToken")).token).toEqual({});
    expect(await commitAs(api, table, "COMPACT")).toBe(200);
  });

  it("gets keys for 75 minutes that can expire snapshots, and cannot touch pins or add metadata", async () => {
    const fake = await fakeS3();
    const storage = { type: "minio", endpoint: fake.endpoint, credentials: KEYS, vending: { type: "sts" } };
    const settings = { warehouse: "s3://bucket/w", storage, allowMetadataWrites: true };
    const table = await newTable(server, {}, await inNewCatalog(server.admin, settings));
    await (await runningJob(server, table, "expireSnapshots")).api.call("getTableToken");
    const { Policy, DurationSeconds } = fake.sessions.at(-1);
    const patterns = (effect, action) =>
      JSON.parse(Policy)
        .Statement.filter(({ Effect, Action }) => Effect === effect && Action.includes(action))
        .flatMap(({ Resource }) =>
          Resource.map((arn) => arn.replace("arn:aws:s3:::", "s3://").replace(table.root, "")),
        );
    const anyEndingInId = `s3://bucket/*${table.id.slice(-12)}`;
    expect(DurationSeconds).toBe("4500");
    expect(patterns("Allow", "s3:DeleteObject")).toEqual(["/*", ""]);
    expect(patterns("Deny", "s3:DeleteObject")).toEqual([
      `${anyEndingInId}*/schema/schema-*`,
      "*/tag/tag-lakeward-pin-*",
    ]);
    expect(patterns("Deny", "s3:PutObject")).toContain(`${anyEndingInId}*/snapshot/snapshot-*`);
  });
});

describe("a job token stops working", () => {
  const db = () => server.services.db;
  it.each([
    ["its job has ended", (_, job) => job.end()],
    ["it is revoked", (_, job) => revokeJobToken(db(), job.id)],
    ["the next attempt has begun", (_, job) => issueJobToken(db(), job.id, 600_000)],
    ["its time is over", (_, job) => extendJobToken(db(), job.id, -1)],
    ["the table is dropped", (table) => table.call("dropTable")],
    ["the table is renamed", (table) => rename(table, "renamed")],
    ["the table is rolled back", (table) => rollBack(table, 1)],
    ["the table gets a column, which a compaction would lose", (table) => table.alter(add("more"))],
  ])("once %s", async (_, change) => {
    const table = await newTable(server);
    await commits(table, 2);
    const job = await runningJob(server, table, "compact");
    await job.api.call("getTable");
    await change(table, job);
    expect((await job.api.fail("getTable")).status).toBe(401);
    expect((await job.api.at({ table: "renamed" }).fail("getTable")).status).toBe(401);
  });

  it("for a table that has taken the name", async () => {
    const table = await newTable(server);
    const { api } = await runningJob(server, table, "compact");
    await rename(table, uniqueName("t"));
    const successor = await newTable(server, {}, table, table.path.table);
    expect(await commitAs(api, successor, "COMPACT")).toBe(401);
    expect(await successor.latest()).toBeUndefined();
  });

  it("in a restored backup", async () => {
    const { api } = await runningJob(server, await newTable(server), "removeOrphans");
    const copy = await restored(server, await backUp(server));
    expect((await api.via(copy).fail("getTable")).status).toBe(401);
    await api.call("getTable");
  });

  it("without emptying any replica's caches", async () => {
    const epoch = () => db().select({ id: serverState.epoch, revoked: serverState.revocations }).from(serverState);
    const table = await newTable(server);
    const before = await epoch();
    await revokeJobToken(db(), (await runningJob(server, table, "compact")).id);
    expect(await epoch()).toEqual(before);
  });
});

it("the token for an engine's test opens a catalog, and shows nothing in it", async () => {
  const table = await newTable(server);
  await table.call("grantPermission", { body: { ...onTable(table, "SELECT"), ...EVERYONE } });
  const api = table.as(await issueJobToken(server.services.db, null, 600_000));
  expect(await openOperations(api)).toEqual(["getConfig", "listDatabases", "getDatabase"]);
  expect((await api.call("getConfig")).overrides.prefix).toBe("default");
  expect((await api.call("listDatabases")).databases).toEqual([]);
  expect((await api.fail("getDatabase")).status).toBe(404);
});
