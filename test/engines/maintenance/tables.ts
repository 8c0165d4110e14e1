import { vi } from "vitest";
import type { Api } from "../../support/api.ts";
import { newDatabase } from "../../support/tables.ts";

export const ENGINES = ["flink", "spark"];
export const ENGINE_URLS = { flink: process.env.LAKEWARD_TEST_FLINK, spark: process.env.LAKEWARD_TEST_SPARK };

export const KEYED = { primary_keys: ["id"], options: { bucket: "1" } };

/** Commits of one row each, which are `(id, item, city)`. After `keys` of them, the ids come round again. */
export function smallCommits(count: number, keys = count) {
  return Array.from({ length: count }, (_, at) => [[at % keys, `item ${at}`, at % 2 ? "Oslo" : "Rome"]]);
}

/** A table that pypaimon has created and written, in a database of its own. */
export async function writtenTable(pypaimon, catalog: Api, layout: object, commits: unknown[]) {
  const table = (await newDatabase(catalog)).at({ table: "orders" });
  await pypaimon("create", table, layout);
  if (commits.length > 0) await pypaimon("write", table, commits);
  return table;
}

/** Dozens of tests wait at once, so each asks seldom. */
export function eventually<T>(check: () => Promise<T>) {
  return vi.waitFor(check, { timeout: 300_000, interval: 3_000 });
}

export async function jobsOf(table: Api) {
  return (await table.call("listJobs", { query: { database: table.path.database } })).jobs.reverse();
}

/** The table's first job of that task, once it has ended. */
export function endOf(table: Api, task: string) {
  return eventually(async () => {
    const jobs = await jobsOf(table);
    const job = jobs.find((job) => job.task === task);
    if (!job?.endedAt) throw new Error(`No ${task} job has ended: ${JSON.stringify(jobs)}`);
    return job;
  });
}

/** Newest first. */
export async function snapshotsOf(table: Api) {
  return (await table.call("listSnapshots")).snapshots;
}

export async function fileCount(table: Api) {
  return (await table.call("getLatestSnapshot")).snapshot.fileCount;
}
