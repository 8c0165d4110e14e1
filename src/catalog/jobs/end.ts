import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { type JobRow, jobs } from "../../db/schema/jobs.ts";
import type { JobFigures } from "../../generated/types.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { noteAttemptFailed, noteRefreshEnded } from "../copy-refresh/ending.ts";
import { audit, serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { markDue } from "../state/health.ts";
import { cancelledCause } from "./causes.ts";
import { publishJob } from "./events.ts";
import { trimHistory } from "./history.ts";
import { type JobChanges, save } from "./lease.ts";
import { findJob, resourceOfJob, storedFields } from "./rows.ts";
import type { Ending, Result, Step } from "./step.ts";

/** The pauses between a job's attempts. After the last attempt it has failed. */
const RETRY_AFTER_MS = [20_000, 2 * 60_000];

export type Verdict = Exclude<Result, { state: "ran" }>;

const NO_RUN = { holder: null, run: null } satisfies JobChanges;

function endedAs(ending: Ending): JobChanges {
  const outcome =
    ending.state === "succeeded"
      ? { summary: stringifyJson(ending.summary), cause: null }
      : { summary: null, cause: stringifyJson(ending.cause) };
  // `confirmStop` goes on with these.
  const ifUnconfirmed = (value: SQLWrapper): SQL => sql`case when ${jobs.mayRunUntil} is not null then ${value} end`;
  const left = { handle: ifUnconfirmed(jobs.handle), nextAt: ifUnconfirmed(databaseNow) };
  return { ...NO_RUN, ...outcome, ...left, state: ending.state, endedAt: databaseNow };
}

/** Call it in the transaction that ends the job. The engine deletes files on storage, where no other entry shows it. */
async function recordEnd(scope: CatalogScope, tx: Database, id: string): Promise<void> {
  const found = await findJob(tx, scope.catalog.id, id);
  const { job } = found;
  const { task, state, requestedBy } = job;
  // The texts of a refresh may quote a hidden value, which is not for auditors.
  const detail = {
    job: id,
    task,
    state,
    engine: found.engine?.name,
    requestedBy,
    ...(!job.copyId && storedFields(job)),
  };
  const entry = serverEntry(scope, "endJob", resourceOfJob(found), detail);
  // A refresh changes nothing of its table.
  await audit(tx, job.copyId ? { ...entry, event: null } : entry);
  await publishJob(scope.services, tx, job);
  await trimHistory(tx, job);
  await (job.copyId ? noteRefreshEnded(tx, job, job.copyId) : markDue(tx, job.tableId));
}

/** Ends those of the catalog's queued jobs that meet the condition. Nobody holds a queued job, so it takes no lease. */
export async function cancelQueued(
  scope: CatalogScope,
  tx: Database,
  where: SQL | undefined,
  cause: string,
): Promise<void> {
  const ended = await tx
    .update(jobs)
    .set(endedAs({ state: "cancelled", cause }))
    .where(and(eq(jobs.catalogId, scope.catalog.id), eq(jobs.state, "queued"), where))
    .returning({ id: jobs.id });
  for (const { id } of ended) await recordEnd(scope, tx, id);
}

function endingOf(verdict: Verdict, { cancelledBy }: JobRow): Ending {
  if (verdict.state !== "broken") return verdict;
  if (cancelledBy === null) return { state: "failed", cause: verdict.cause };
  return { state: "cancelled", cause: cancelledCause(cancelledBy) };
}

/** Ends the job, or queues it for another attempt. */
export function endAttempt(step: Step, verdict: Verdict, after: JobFigures | undefined): Promise<void> {
  const { services, lease } = step;
  return services.db.transaction(async (tx) => {
    // With the row locked, no request to cancel can come between this read and the write.
    await save(tx, lease, { run: null });
    const { id, attempts, cancelledBy, copyId } = lease.job;
    const pause = RETRY_AFTER_MS[attempts - 1];
    if (verdict.state === "broken" && cancelledBy === null && pause !== undefined) {
      // If the next attempt succeeds, this is all that is left of the cause. That of a refresh is not for a log.
      const logged = { job: id, attempt: attempts, ...(!copyId && { cause: verdict.cause }) };
      services.log.info(logged, "a job will be tried again");
      const cause = stringifyJson(verdict.cause);
      if (copyId) await noteAttemptFailed(tx, copyId, cause);
      return save(tx, lease, { ...NO_RUN, state: "queued", nextAt: fromNow(pause), cause, summary: null });
    }
    await save(tx, lease, { ...endedAs(endingOf(verdict, lease.job)), after: after && stringifyJson(after) });
    await recordEnd(step, tx, id);
  });
}
