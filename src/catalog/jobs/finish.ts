import { revokeJobToken } from "../../access/job-tokens.ts";
import { readClock } from "../../db/clock.ts";
import type { Handle } from "../../engines/driver.ts";
import type { JobTask } from "../../generated/types.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { reconcile } from "../changes/reconcile.ts";
import { attempt } from "../core/failures.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { causeOf } from "./causes.ts";
import { endAttempt, type Verdict } from "./end.ts";
import { release, save } from "./lease.ts";
import { callEngine, type Result, runOf, SILENCE_MS, type Step, saveRun, TIME_LIMIT_MS } from "./step.ts";
import { findTarget } from "./target.ts";
import { figuresOf } from "./tasks/figures.ts";
import { judgeTask } from "./tasks/judge.ts";
import { judgeRefresh } from "./tasks/refresh.ts";

/** These need the server only to begin, so taking the token away does not stop them. */
const DELETING: readonly JobTask[] = ["expireSnapshots", "expireTags", "removeOrphans"];

/** Cancels what the job has on its engine, and forgets the handle. A copied database leaves the original's run alone. */
export async function freeEngine(step: Step): Promise<void> {
  const { services, lease } = step;
  const { handle, deployment } = lease.job;
  if (handle === null) return;
  const isOurs = deployment === (await currentDeployment(services)).id;
  if (isOurs) await callEngine(step, (driver, address) => driver.cancel(address, parseStored<Handle>(handle)));
  await save(services.db, lease, { handle: null, ...(isOurs && { mayRunUntil: null }) });
}

async function judge(step: Step, result: Result): Promise<Verdict> {
  if (result.state !== "ran" && result.state !== "broken") return result;
  const { planned } = runOf(step.lease.job);
  if (!planned && result.state === "broken") return result;
  const found = await findTarget(step.services, step.lease.job, planned?.target);
  if (typeof found === "string") return { state: "cancelled", cause: found };
  const rows = result.state === "ran" ? result.rows : undefined;
  const { task } = planned ?? {};
  if (task && "copyId" in task) return result.state === "ran" ? judgeRefresh(step, found, task) : result;
  const summary = task && (await judgeTask(step, await reconcile(step, found), task, rows));
  if (summary) return { state: "succeeded", summary };
  if (result.state === "broken") return result;
  return { state: "failed", cause: "The engine reported success, but the table needs as much as it did before." };
}

/**
 * Takes the engine's token away, frees the engine, and then judges by the table, which the run can no longer change.
 * Until the engine confirms, the job stays running and goes on holding back rollbacks and purges. If it stays silent,
 * the handle is kept, and no later attempt starts before that has been cancelled. A run that deletes files goes on
 * holding them back even then.
 */
export async function finishRun(step: Step, result: Result): Promise<void> {
  const { services, lease } = step;
  const { db } = services;
  await db.transaction(async (tx) => {
    await saveRun(tx, lease, { result });
    await revokeJobToken(tx, lease.job.id);
  });

  const silence = await freeEngine(step).catch((error: unknown) => causeOf(step, error));
  const { planned, silentSince } = runOf(lease.job);
  if (silence && planned && result.state !== "ran") {
    const now = await readClock(db);
    if (now - (silentSince ?? now) < SILENCE_MS) {
      const cause = stringifyJson(`It waits for the engine to confirm that the run has stopped. ${silence}`);
      await saveRun(db, lease, { silentSince: silentSince ?? now }, { cause });
      return release(db, lease);
    }
    if (DELETING.includes(lease.job.task)) await save(db, lease, { mayRunUntil: now + TIME_LIMIT_MS });
  }

  const verdict = await judge(step, result).catch(
    (error: unknown): Verdict => ({ state: "broken", cause: causeOf(step, error) }),
  );
  const table = lease.job.before === null ? undefined : await findTarget(services, lease.job);
  const after =
    typeof table === "object" ? await attempt(services, "measure a table", () => figuresOf(step, table)) : undefined;
  await endAttempt(step, verdict, after);
}
