import { fromNow, readClock } from "../../db/clock.ts";
import { freeEngine } from "./finish.ts";
import { save } from "./lease.ts";
import type { Step } from "./step.ts";

const ASK_EVERY_MS = 60_000;

/**
 * A step of a job that has ended, though its engine never confirmed that the run stopped. The run holds changes to the
 * table back, so the engine is asked until it answers, is removed, or the run's time is over.
 */
export async function confirmStop(step: Step): Promise<undefined> {
  const { services, lease, engine } = step;
  // The job's cause tells of the silence already.
  if (engine) await freeEngine(step).catch(() => undefined);
  const mayRun = engine && (lease.job.mayRunUntil ?? 0) > (await readClock(services.db));
  const next = mayRun ? { nextAt: fromNow(ASK_EVERY_MS) } : { nextAt: null, handle: null, mayRunUntil: null };
  await save(services.db, lease, { ...next, holder: null });
}
