import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { jobs } from "../../src/db/schema/jobs.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { ago, consumerAt, DAY, HOUR, MINUTE, watching } from "../health/support.ts";
import { useJobs } from "../jobs/setup.ts";
import { runToEnd, startJob } from "../support/jobs.ts";
import { added, newTable, snapshot } from "../support/tables.ts";
import { needsAt, planned, preview } from "./planned.ts";
import { commitFiles, times } from "./real-manifests.ts";

const { server, engine } = useJobs();

/** A table whose snapshots have these ages, oldest first. All but the last are written past the server, which is quicker. */
async function history(ages, options = {}) {
  const table = await newTable(server, { options });
  const { snapshot: first } = await table.commitReadable([], ago(ages[0]));
  for (const [at, age] of ages.slice(1).entries()) {
    const { baseManifestList, deltaManifestList } = first;
    const next = snapshot(at + 2, ago(age, { baseManifestList, deltaManifestList }));
    await table.files.write(`snapshot/snapshot-${next.id}`, stringifyJson(next));
  }
  await table.call("runDoctor", { body: { database: table.path.database, repair: true } });
  return table;
}

const aged = (length, age) => times(length, () => age);

describe("snapshots", () => {
  it.each([
    ["beyond the newest ten", aged(60, 2 * HOUR), {}, 50],
    ["whose successor is older than the retention", [...aged(31, 2 * HOUR), ...aged(29, MINUTE)], {}, 30],
    ["beyond the table's minimum", aged(60, 2 * HOUR), { "snapshot.num-retained.min": "35" }, 25],
    ["beyond the table's maximum, however young", aged(60, MINUTE), { "snapshot.num-retained.max": "12" }, 48],
    ["that are younger than the table's own time: none", aged(60, DAY), { "snapshot.time-retained": "2 d" }, undefined],
  ])("expire %s", async (_, ages, options, amount) => {
    expect((await needsAt(server, await history(ages, options), Date.now())).expireSnapshots?.amount).toBe(amount);
  });

  it("that a consumer has not read stay, and the job is told how many may go", async () => {
    const table = await history(aged(60, 2 * HOUR));
    await consumerAt(table, "slow", 26);
    await consumerAt(table, "quick", 61);
    expect((await planned(table, "expireSnapshots")).detail).toBe("25 snapshots of 60 are past the table's retention.");
    await runToEnd(server, await startJob(table, "expireSnapshots"));
    expect(engine.statements[0].sql).toContain("max_deletes => 25");
    expect(await planned(table, "expireSnapshots")).toBeUndefined();
    expect((await needsAt(server, table, Date.now())).dueAt).toBeGreaterThan(Date.now() + HOUR);
  });

  it.each([
    ["twenty are past it", 30, HOUR],
    ["a few have waited a day", 12, HOUR + DAY],
  ])("become due by time alone once %s", async (_, length, wait) => {
    const table = await history(aged(length, 0));
    const { dueAt } = await needsAt(server, table, Date.now());
    expect(Math.abs(dueAt - Date.now() - wait)).toBeLessThan(MINUTE);
    expect((await needsAt(server, table, dueAt - 1)).expireSnapshots?.due).not.toBe(true);
    expect(await needsAt(server, table, dueAt)).toMatchObject({ dueAt: null, expireSnapshots: { due: true } });
  });

  it("are searched, not all read", async () => {
    const table = await history(times(300, (at) => (300 - at) * 30_000));
    const reads = [];
    const replica = await watching(
      server,
      (call, path) => call === "read" && /snapshot-\d/.test(path) && reads.push(path),
    );
    expect((await planned(table.via(replica), "expireSnapshots")).detail).toMatch(/^1[78]\d snapshots/);
    expect(reads.length).toBeLessThan(20);
  });

  it("are left alone, even on request, where changelogs must outlive them", async () => {
    const table = await history(aged(40, 2 * HOUR), { "changelog-producer": "none", "changelog.time-retained": "7 d" });
    expect((await planned(table, "expireSnapshots")).leftAlone).toMatch(/changelog/);
    expect((await table.fail("startJob", { body: { task: "expireSnapshots" } })).message).toMatch(/changelog/);
  });
});

it("tags expire only by their own retention, and are due once every time zone agrees", async () => {
  const table = await history([0]);
  await table.call("createTag", { body: { tagName: "kept" } });
  await table.call("createBranch", { body: { branch: "pinned", fromTag: "kept" } });
  await table.call("createTag", { body: { tagName: "daily", timeRetained: "1 d" } });
  const at = async (wait) => (await needsAt(server, table, Date.now() + wait)).expireTags;
  expect(await at(23 * HOUR)).toBeUndefined();
  expect(await at(25 * HOUR)).toMatchObject({ amount: 1, due: false });
  expect(await at(1_000 * DAY)).toMatchObject({ amount: 1, due: true });
  expect(Math.abs((await needsAt(server, table, Date.now())).dueAt - Date.now() - 36 * HOUR)).toBeLessThan(MINUTE);
});

describe("partitions", () => {
  const NOW = Date.UTC(2030, 5, 15);
  const WEEK = { "partition.expiration-time": "7 d" };
  const formatted = (formatter) => ({ ...WEEK, "partition.timestamp-formatter": formatter });

  it.each([
    ["never expire without the option", {}, ["2001-01-01"], undefined],
    ["expire by their value", WEEK, ["2030-06-01", "2030-6-2 10:00:00", "2030-06-09", "other", "20300601"], 2],
    ["expire by the table's format", formatted("yyyyMMdd"), ["20300601", "20300614", "2030-06-01", "20300231"], 1],
    ["expire by a format with literals", formatted("dd.MM.yyyy'T'HH"), ["01.06.2030T05", "01x06x2030T05"], 1],
    ["stay if Java would find no day in them", formatted("yyyy-MM"), ["2001-01"], undefined],
    ["stay if the format is not understood", formatted("dd MMM yyyy"), ["01 Jan 2001"], undefined],
    ["expire by a pattern", { ...WEEK, "partition.timestamp-pattern": "$dt-01" }, ["2030-05", "2030-07"], 1],
    ["expire by their last write", { ...WEEK, "partition.expiration-strategy": "update-time" }, ["a", "b", "c"], 1],
  ])("%s", async (_, options, values, amount) => {
    const table = await newTable(server, { partitionKeys: ["dt"], options });
    await table.commitReadable(values.map((dt, at) => added({ dt }, 1, NOW - (at === 0 ? 9 : 1) * DAY)));
    expect((await needsAt(server, table, NOW)).expirePartitions?.amount).toBe(amount);
  });
});

describe("orphans", () => {
  const clean = async (table) => runToEnd(server, await startJob(table, "removeOrphans"));
  const ageJobs = (table, by) =>
    server.services.db
      .update(jobs)
      .set({ startedAt: sql`${jobs.startedAt} - ${by}::bigint` })
      .where(eq(jobs.tableId, table.id));

  it("are looked for weekly, until a clean-up has seen the last change", async () => {
    expect(await planned(await newTable(server), "removeOrphans")).toBeUndefined();
    const table = await history([8 * DAY]);
    expect((await preview(table, ["removeOrphans"], { orphanDays: 9 })).tasks[0].detail).toMatch(/never.* 9 days old/);
    await clean(table);
    expect(await needsAt(server, table, Date.now() + 100 * DAY)).toEqual({ dueAt: null });

    await table.commitReadable([], ago(0));
    expect(await planned(table, "removeOrphans")).toBeUndefined();
    await ageJobs(table, 7 * DAY);
    expect((await planned(table, "removeOrphans")).detail).toMatch(/changed since/);
  });

  it("are looked for again after a tag is deleted, which leaves its files", async () => {
    const table = await history([30 * DAY]);
    await table.call("createTag", { body: { tagName: "old" } });
    await clean(table);
    await ageJobs(table, 7 * DAY);
    expect(await planned(table, "removeOrphans")).toBeUndefined();
    await table.call("deleteTag", { path: { tag: "old" } });
    expect(await planned(table, "removeOrphans")).toBeDefined();
  });

  it("are not removed while a manifest is missing, whose data would seem orphaned", async () => {
    const table = await newTable(server);
    const [manifest] = await commitFiles(server, table, times(2));
    await table.files.delete(`manifest/${manifest}`);
    expect((await table.fail("startJob", { body: { task: "removeOrphans" } })).message).toMatch(
      /would delete live data/,
    );
  });

  it("are not removed from a directory that other tables may share", async () => {
    const options = { "data-file.external-paths": "file:///shared", "data-file.external-paths.strategy": "none" };
    const table = await history([0], options);
    expect((await planned(table, "removeOrphans")).leftAlone).toMatch(/other tables may share/);
    expect((await table.fail("startJob", { body: { task: "removeOrphans" } })).status).toBe(400);
  });
});
