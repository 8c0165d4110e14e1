import { jobs } from "../../db/schema/jobs.ts";
import { attempt, attemptBriefly } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { claimQueued, claimRunning, isDue } from "./claim.ts";
import { finishRun } from "./finish.ts";
import { type Lease, whileRenewing } from "./lease.ts";
import { makesWay } from "./opening.ts";
import { startRun } from "./start.ts";
import { openStep, type Result, type Step } from "./step.ts";
import { confirmStop } from "./unconfirmed.ts";
import { watchRun } from "./watch.ts";

// A job goes queued → running → succeeded, failed or cancelled, or back to queued for another attempt. An attempt is
// started, watched and finished, in steps that any replica can take. Each step leaves in the row all that the next needs.

const STARTS_PER_SWEEP = 16;

/** @param advance Gives the attempt's result, or else releases the job. */
function takeStep(
  services: Services,
  lease: Lease,
  advance: (step: Step) => Promise<Result | undefined>,
): Promise<void> {
  return attempt(services, "run a job", () =>
    whileRenewing(services, lease, async () => {
      const step = await openStep(services, lease);
      const result = await advance(step);
      if (result) await finishRun(step, result);
    }),
  );
}

/** Starts the queued jobs that there is room for, and those that each then makes way for. */
async function startJobs(services: Services, budget: { left: number }): Promise<void> {
  const start = async (lease: Lease): Promise<void> => {
    const { id, isOpening } = lease.job;
    await takeStep(services, lease, startRun);
    if (isOpening && (await attempt(services, "watch a job start", () => makesWay(services, id))))
      await startJobs(services, budget);
  };
  const starts: Promise<void>[] = [];
  while (budget.left > 0) {
    const lease = await attempt(services, "start a job", () => claimQueued(services));
    if (!lease) break;
    budget.left -= 1;
    starts.push(start(lease));
  }
  await Promise.all(starts);
}

/** One step of every running job, and then of the queued ones that there is room for. Calls may overlap. */
export async function runJobs(services: Services): Promise<void> {
  const claimed = await claimRunning(services);
  await Promise.all(
    claimed.map((lease) => takeStep(services, lease, lease.job.state === "running" ? watchRun : confirmStop)),
  );
  await startJobs(services, { left: STARTS_PER_SWEEP });
}

/** For the sweep, which must not wait for an engine. A slow step goes on in the background, under its lease. */
export async function runJobsBriefly(services: Services): Promise<void> {
  const [due] = await services.db.select({ id: jobs.id }).from(jobs).where(isDue).limit(1);
  if (due) await attemptBriefly(services, "run jobs", () => runJobs(services));
}
