import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import type { JobRow } from "../../db/schema/jobs.ts";
import { SERVER_ACTOR } from "../core/audit.ts";
import { publish } from "../core/publish.ts";
import { storedFields } from "./rows.ts";

/**
 * Publishes the job's present state. A protected copy is refreshed after every commit, so only a failure is an event,
 * and without its cause, which may quote a hidden value.
 */
export async function publishJob(replica: Replica, tx: Database, job: JobRow): Promise<void> {
  const { id: jobId, branch, task, state, attempts: attempt, copyId } = job;
  if (state === "queued" || (copyId && state !== "failed")) return;
  const { summary, cause } = copyId || state === "running" ? {} : storedFields(job);
  const type = state === "running" ? "job.started" : (`job.${state}` as const);
  await publish(tx, { time: replica.now(), actor: SERVER_ACTOR }, job.tableId, [
    { type, data: { branch, jobId, task, attempt, summary, cause } },
  ]);
}
