import { eq, isNotNull, sql } from "drizzle-orm";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import type { TestServer } from "./server.ts";
import { added, newTable } from "./tables.ts";

const LAST_WEEK = Date.now() - 7 * 24 * 3_600_000;

/** A table with ten small files from each of its commits, all made a week ago. */
export async function tableWithSmallFiles(server: TestServer, commits = 1, api = server.admin, name = undefined) {
  const table = await newTable(server, {}, api, name);
  for (let done = 0; done < commits; done++)
    await table.commitReadable([added({}, 10)], { timeMillis: LAST_WEEK + done });
  return table;
}

/** Starts a job. The result reads it as it is now. */
export async function startJob(table, task = "compact", more = {}) {
  const { id } = await table.call("startJob", { body: { task, ...more } });
  const call = (operation) => table.call(operation, { path: { id } });
  return { id, read: () => call("getJob"), cancel: () => call("cancelJob") };
}

/** Ends every lease and every pause between attempts. */
export async function skipJobWaits({ services }) {
  await services.db
    .update(jobs)
    .set({ nextAt: sql`${jobs.nextAt} - 180000` })
    .where(isNotNull(jobs.nextAt));
}

/** Moves back the times of an attempt under way: when it began, and since when its engine has been silent. */
export async function ageRun({ services }, { id }, milliseconds) {
  const [{ run }] = await services.db.select().from(jobs).where(eq(jobs.id, id));
  const older = run.replaceAll(/(?<="(?:at|silentSince)":)\d+/g, (time) => String(time - milliseconds));
  await services.db.update(jobs).set({ run: older }).where(eq(jobs.id, id));
}

/** Runs the job through all its attempts, and returns it as it ended. */
export async function runToEnd(replica, job) {
  for (let steps = 0; steps < 12; steps++) {
    await skipJobWaits(replica);
    await runJobs(replica.services);
    const found = await job.read();
    if (found.endedAt) return found;
  }
  throw new Error(`The job is stuck: ${JSON.stringify(await job.read())}`);
}
