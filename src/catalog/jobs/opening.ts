import { and, eq, type SQL } from "drizzle-orm";
import { jobs } from "../../db/schema/jobs.ts";
import type { Context } from "../core/context.ts";
import type { Services } from "../core/services.ts";

// An engine that shares its procedures among sessions runs a call with the catalog, and so the token, of whichever
// session looked the procedure up last. A call that has loaded its table keeps the catalog that it has. So on such an
// engine only one job of a task is "opening" at a time: from its start until its token has loaded its table.

const LOOK_EVERY_MS = 200;
/** After that, a later sweep starts the next job. */
const LOOKS = 50;

const isStillOpening = (id: string): SQL | undefined =>
  and(eq(jobs.id, id), eq(jobs.isOpening, true), eq(jobs.state, "running"));

/** Call it once the caller has loaded a table. */
export async function noteTableOpened({ services, caller: { job } }: Context): Promise<void> {
  if (job) await services.db.update(jobs).set({ isOpening: false }).where(isStillOpening(job.id));
}

/** Whether the job makes way for the next one of its task within a few seconds. */
export async function makesWay({ db, sleep }: Services, id: string): Promise<boolean> {
  for (let looks = 0; looks < LOOKS; looks++) {
    if ((await db.$count(jobs, isStillOpening(id))) === 0) return true;
    await sleep(LOOK_EVERY_MS);
  }
  return false;
}
