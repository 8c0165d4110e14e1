import { and, eq, isNull } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { revokeJobToken } from "../../access/job-tokens.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import type { Job } from "../../generated/types.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { cancelledCause } from "./causes.ts";
import { cancelQueued } from "./end.ts";
import { openJob } from "./read.ts";
import { findJob, resourceOfJob } from "./rows.ts";
import { viewOf } from "./view.ts";

/**
 * A queued job ends at once. A running one loses its token at once, and ends when the runner has stopped it on its
 * engine. One that has ended is answered as it is.
 */
export async function cancelJob(context: CatalogContext, id: string): Promise<Job> {
  const { services, catalog, caller } = context;
  const found = await openJob(context, id, "UPDATE");
  const cancelledBy = displayName(caller.user);
  return services.db.transaction(async (tx) => {
    const isThis = eq(jobs.id, id);
    const [job] = await tx
      .update(jobs)
      .set({ cancelledBy })
      .where(and(isThis, isOpenJob, isNull(jobs.cancelledBy)))
      .returning();
    if (job) {
      await revokeJobToken(tx, id);
      await audit(tx, auditEntry(context, resourceOfJob(found), { job: id, task: job.task }));
    }
    await cancelQueued(context, tx, isThis, cancelledCause(cancelledBy));
    return viewOf(context, await findJob(tx, catalog.id, id));
  });
}
