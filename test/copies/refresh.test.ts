import { describe, expect, test } from "vitest";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { grant, statusOf } from "../access/grants.ts";
import { add, COLUMNS } from "../access/guarded-table.ts";
import { writerOf } from "../iceberg/paimon-table.ts";
import { skipJobWaits, startJob } from "../support/jobs.ts";
import { insertOverwrite, readWithRules } from "../support/refresh.ts";
import { trustedToken } from "../support/users.ts";
import { ageCopies, copiedTable, row, seen, settle, sourceTable, sweepCopies, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

const pathsOf = async (reader) => (await reader.files()).map(({ path }) => path).sort();
const snapshotsOf = async (reader) => (await reader.table.call("listSnapshots")).snapshots;
const lastJob = async (table) => (await table.call("listJobs", { query: table.path })).jobs[0];

/** Makes the change and lets the copy follow. Returns the directories whose files were kept, and the source rows read. */
async function refreshed(reader, change) {
  const [before, snapshots] = [await pathsOf(reader), await snapshotsOf(reader)];
  const read = [];
  engine.instead = async (copy, sql) => {
    read.push(...(await readWithRules(server, copy.at({ table: "source" }))).map(({ id }) => Number(id)));
    await insertOverwrite(server, copy, sql);
  };
  await change();
  await settle(server);
  const kept = (await pathsOf(reader)).filter((path) => before.includes(path));
  return {
    kept: kept.map((path) => path.replace(/\/?bucket-0.*/, "")),
    read: read.sort(),
    commits: (await snapshotsOf(reader)).length - snapshots.length,
  };
}

/** A table with one file for each of the rows, and a reader under the rules, whose copy is ready. */
async function withRules(rows, rules, schema = {}) {
  const table = await sourceTable(server, schema);
  const files = [];
  for (const one of rows) files.push(await table.append([one]));
  const reader = await table.reader();
  await rules(table, reader);
  await table.turnOn();
  await settle(server);
  return { table, reader, files };
}

describe("a refresh rewrites", () => {
  test("only the partition that a commit changed", async () => {
    const { table, reader } = await copiedTable(server);
    expect(await refreshed(reader, () => table.append([row(3, "b")]))).toEqual({
      kept: ["dt=a"],
      read: [2, 3],
      commits: 1,
    });
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b"), seen(3, "b")]);
    expect((await snapshotsOf(reader))[0]).toMatchObject({ totalRecordCount: 3, deltaRecordCount: 1 });
    expect((await lastJob(table)).summary).toMatch(/^Refreshed 1 partition of a protected copy: wrote 2 rows/);
  });

  test("a partition that has become empty and one that has grown, in one commit", async () => {
    const { table, reader, files } = await withRules([row(1), row(2, "b"), row(3, "c")], (t, r) =>
      t.filter(r, "id < 100"),
    );
    const result = await refreshed(reader, async () => {
      await table.commit({ remove: [files[0]] });
      await table.append([row(4, "b")]);
    });
    expect(result).toEqual({ kept: ["dt=c"], read: [2, 4], commits: 1 });
    expect(await reader.rows()).toEqual([row(2, "b"), row(3, "c"), row(4, "b")]);
    expect((await reader.table.call("listPartitions")).partitions.map(({ spec }) => spec.dt)).toEqual(["c", "b"]);
  });

  test("a partition of which only hidden rows are left, by a deletion vector", async () => {
    const { table, reader, files } = await copiedTable(server);
    const result = await refreshed(reader, () => table.commit({ vectors: [[files[0], [0]]] }));
    expect(result).toEqual({ kept: ["dt=b"], read: [], commits: 1 });
    expect(await reader.rows()).toEqual([seen(2, "b")]);
  });

  test("the masked partition in which the changed one lands, from all that land there", async () => {
    const rows = [row(1, "01-a"), row(2, "01-b"), row(3, "02-a"), row(4, null)];
    const { table, reader, files } = await withRules(rows, (t, r) => t.mask(r, "dt", "substring(dt, 1, 2)"));
    const result = await refreshed(reader, () => table.commit({ remove: [files[0]] }));
    expect(result).toEqual({ kept: ["dt=02", "dt=__DEFAULT_PARTITION__"], read: [2], commits: 1 });
    expect(await refreshed(reader, () => table.append([row(5, null)]))).toMatchObject({ kept: ["dt=01", "dt=02"] });
    expect(await reader.rows()).toEqual([row(2, "01"), row(3, "02"), row(4, null), row(5, null)]);
  });

  test.each([
    ["hidden", (table, reader) => table.hide(reader, "name"), "dt=b"],
    ["masked with a constant", (table, reader) => table.mask(reader, "name", "'x'"), "name=x/dt=b"],
    ["masked with another column", (table, reader) => table.mask(reader, "name", "ssn"), "name=secret-3/dt=b"],
  ])("by the other partition key, if one is %s", async (_, rules, untouched) => {
    const { table, reader } = await withRules([row(1), row(2), row(3, "b")], rules, { partitionKeys: ["name", "dt"] });
    expect(await refreshed(reader, () => table.append([row(4)]))).toEqual({
      kept: [untouched],
      read: [1, 2, 4],
      commits: 1,
    });
    expect((await reader.rows()).map(({ id }) => id)).toEqual([1n, 2n, 3n, 4n]);
  });

  test("everything, if the masked value of a changed partition is the engine's to decide", async () => {
    const { table, reader, files } = await withRules([row(1), row(2, "b")], (t, r) => t.mask(r, "dt", "upper(dt)"));
    const result = await refreshed(reader, async () =>
      table.commit({ remove: [await table.append([row(3, "é")]), files[0]] }),
    );
    expect(result).toEqual({ kept: [], read: [2], commits: 1 });
  });

  test("everything after a schema change, in the same directory", async () => {
    const { table, reader } = await copiedTable(server);
    const { path } = await reader.table.call("getTable");
    expect(await refreshed(reader, () => table.alter(add("note")))).toEqual({ kept: [], read: [1, 2], commits: 1 });
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b")].map((one) => ({ ...one, note: null })));
    expect(await reader.table.call("getTable")).toMatchObject({ path, schemaId: 1 });
  });

  test("everything after a rollback, also if the same id has been committed again", async () => {
    const table = await sourceTable(server);
    await table.append([row(1)]);
    const first = table.state;
    await table.append([row(2, "b")]);
    const reader = await table.reader();
    await table.filter(reader, "id < 100");
    await table.turnOn();
    await settle(server);
    const result = await refreshed(reader, async () => {
      await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 1 } } });
      table.state = first;
      await table.append([row(3, "c")]);
    });
    expect(result.kept).toEqual([]);
    expect(await reader.rows()).toEqual([row(1), row(3, "c")]);
  });

  test("everything after a fast-forward", async () => {
    const { table, reader } = await copiedTable(server);
    await table.call("createTag", { body: { tagName: "v1" } });
    await table.call("createBranch", { body: { branch: "next", fromTag: "v1" } });
    const onBranch = () => writerOf(server, branch, table.state).append([row(3, "c")]);
    const branch = await table.onBranch("next");
    expect(await refreshed(reader, onBranch)).toMatchObject({ read: [], commits: 0 });
    const forward = () => table.call("forwardBranch", { path: { branch: "next" }, body: {} });
    expect(await refreshed(reader, forward)).toEqual({ kept: [], read: [1, 2, 3], commits: 1 });
  });

  test("everything after a commit that does not build on the one before, or once that has expired", async () => {
    const { table, reader } = await copiedTable(server);
    table.state = { manifests: [], live: [], indexManifest: null };
    await refreshed(reader, () => table.append([row(3, "c")]));
    expect(await reader.rows()).toEqual([seen(3, "c")]);
    const result = await refreshed(reader, async () => {
      await table.append([row(4, "d")]);
      await table.files.delete("snapshot/snapshot-1", "snapshot/snapshot-2", "snapshot/snapshot-3");
    });
    expect(result).toEqual({ kept: [], read: [3, 4], commits: 1 });
  });

  test("nothing for a commit without files, and shows no commit of hidden rows to a new partition", async () => {
    const { table, reader } = await copiedTable(server);
    engine.reset();
    await table.commit({ merge: true });
    await settle(server);
    expect(engine.statements).toEqual([]);
    const result = await refreshed(reader, () => table.append([row(103, "c")]));
    expect(result).toEqual({ kept: ["dt=a", "dt=b"], read: [], commits: 0 });
    expect(await table.copies()).toMatchObject([{ state: "current", ageSeconds: 0 }]);
  });

  test("a table that has no rows yet into a copy that has none", async () => {
    const { table, reader } = await withRules([], (t, r) => t.filter(r, "id < 100"));
    expect(await reader.rows()).toEqual([]);
    await refreshed(reader, () => table.append([row(1)]));
    expect(await reader.rows()).toEqual([row(1)]);
  });
});

describe("the engine of a refresh", () => {
  async function running() {
    const copied = await copiedTable(server);
    await copied.table.append([row(3)]);
    engine.busy = true;
    await sweepCopies(server);
    const { catalogOptions, sql } = engine.statements.at(-1);
    return { ...copied, sql, job: copied.table.as(catalogOptions.token) };
  }

  test("reads the snapshot that was planned, and the next refresh brings what came since", async () => {
    const { table, reader } = await running();
    await table.append([row(4), row(104)]);
    await table.append([row(5, "b")]);
    engine.busy = false;
    await runJobs(server.services);
    expect((await reader.rows()).map(({ id }) => id)).toEqual([1n, 2n, 3n]);
    await settle(server);
    expect((await reader.rows()).map(({ id }) => id)).toEqual([1n, 2n, 3n, 4n, 5n]);
  });

  test("reaches no table by its real name, and cannot commit to the source", async () => {
    const { table, job } = await running();
    for (const operation of ["getTable", "getTableToken", "getLatestSnapshot"])
      expect(await statusOf(job.call(operation))).toBe(404);
    const source = job.at({ database: "refresh", table: "source" });
    const body = await table.nextCommit([], { commitKind: "OVERWRITE" });
    expect(await statusOf(source.call("commitTable", { body }))).toBe(403);
    expect(await statusOf(source.call("listSnapshots"))).toBe(403);
    // Flink also looks each name up as a view.
    expect(await statusOf(source.call("getView", { path: { view: "source" } }))).toBe(404);
    engine.reset();
    await settle(server);
  });

  test("gets no user's name for a table in its SQL, and column names as text", async () => {
    const fields = [...COLUMNS, { id: 4, name: "a`, ssn AS `b", type: "STRING" }];
    await withRules([row(1)], (t, r) => t.hide(r, "ssn"), { fields });
    expect(engine.statements.at(-1).sql).toContain(
      "SELECT `id`, `name`, `dt`, `a``, ssn AS ``b` FROM `lakeward`.`refresh`.`source`",
    );
  });

  test("is stopped only by someone with GRANT", async () => {
    const { table } = await running();
    const writer = await table.reader();
    await grant(table, "TABLE", "UPDATE", writer);
    const path = { id: (await lastJob(table)).id };
    expect(await statusOf(writer.table.call("cancelJob", { path }))).toBe(403);
    await table.call("cancelJob", { path });
    await settle(server);
    expect((await lastJob(table)).state).toBe("cancelled");
  });

  test("is shown no stored option that would have it read only a part of the table", async () => {
    const { table } = await copiedTable(server);
    await table.alter({ action: "setOption", key: "scan.partitions", value: "dt=a" });
    let options = {};
    engine.instead = async (copy, sql) => {
      ({ options } = (await copy.at({ table: "source" }).call("getTable")).schema);
      await insertOverwrite(server, copy, sql);
    };
    await settle(server);
    expect(options).toEqual({ "query-auth.enabled": "true" });
  });

  test("that fails at first has the copy shown as failing, also while it tries again", async () => {
    engine.instead = () => Promise.reject(new Error("No room"));
    const { table, reader } = await withRules([row(1)], (t, r) => t.filter(r, "id < 100"));
    engine.busy = true;
    await skipJobWaits(server);
    await sweepCopies(server);
    expect(await table.copies()).toMatchObject([{ state: "failing", cause: "No room" }]);
    expect((await reader.table.fail("getTableToken")).message).toContain("Its last refresh failed");
    expect(server.logs.filter(({ level, operation }) => level === "error" && operation === "getTableToken")).toEqual(
      [],
    );
    engine.reset();
    await settle(server);
  });

  test("runs beside the table's maintenance", async () => {
    const { table } = await running();
    const job = await startJob(table, "compactManifests");
    await runJobs(server.services);
    expect((await job.read()).attempts).toBe(1);
    engine.reset();
    await settle(server);
  });

  async function failThrice() {
    for (let steps = 0; steps < 6; steps++) {
      await skipJobWaits(server);
      await sweepCopies(server);
    }
  }

  test("has nothing published unless it asked for the rules", async () => {
    const { table, reader } = await copiedTable(server);
    engine.instead = async (copy) => {
      const writer = writerOf(server, copy);
      await writer.commit({ add: [await writer.file([row(103)])], commitKind: "OVERWRITE" });
    };
    await table.append([row(103)]);
    await failThrice();
    expect(await table.copies()).toMatchObject([
      { cause: expect.stringContaining("did not ask for the copy's rules") },
    ]);
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
    await table.call("deleteProtectedCopies");
  });

  test("that writes outside the planned partitions has the copy made again in full", async () => {
    const { table, reader } = await copiedTable(server);
    engine.instead = async (copy) => {
      await copy.at({ table: "source" }).call("authTableQuery", { body: {} });
      const writer = writerOf(server, copy);
      await writer.commit({ add: [await writer.file([seen(2, "b")])], commitKind: "OVERWRITE" });
    };
    await table.append([row(3)]);
    await sweepCopies(server);
    await runJobs(server.services);
    engine.reset();
    await skipJobWaits(server);
    await settle(server);
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b"), seen(3)]);
  });

  test("that fails is tried again after a pause, and its words reach only those who have GRANT", async () => {
    const { table, reader } = await copiedTable(server, 10);
    engine.instead = () => Promise.reject(new Error("Cannot cast secret-3"));
    await table.append([row(3)]);
    await failThrice();
    await ageCopies(server, 11_000);
    await settle(server);
    expect(await lastJob(table)).toMatchObject({ task: "refreshCopy", state: "failed", attempts: 3 });
    expect(await table.copies()).toMatchObject([{ state: "tooOld", cause: "Cannot cast secret-3" }]);
    const { message } = await reader.table.fail("getLatestSnapshot");
    expect(message).toContain("Its last refresh failed");
    const callers = [reader.table, table.as(await trustedToken(server, reader)), (await table.reader()).table];
    const listed = await Promise.all(callers.map((api) => api.call("listJobs")));
    const audited = await server.admin.call("listAuditEntries", { query: { operation: "endJob" } });
    expect(audited.entries.at(-1).detail).toMatchObject({ task: "refreshCopy", state: "failed" });
    expect(message + JSON.stringify([listed, audited, server.logs])).not.toMatch(/secret|copyId/);
    expect(listed.map(({ jobs }) => jobs.length > 0)).toEqual([false, true, true]);
    engine.reset();
    await ageCopies(server, 60_000);
    await settle(server);
    const [copy] = await table.copies();
    expect([copy.state, copy.cause]).toEqual(["current", undefined]);
  });
});
