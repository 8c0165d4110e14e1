import { sql } from "drizzle-orm";
import { issueJobToken } from "../../access/job-tokens.ts";
import { readClock } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { jobs } from "../../db/schema/jobs.ts";
import type { Statement } from "../../engines/driver.ts";
import { CatalogError, unavailable } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { changeTable } from "../changes/change.ts";
import { reconcile } from "../changes/reconcile.ts";
import { attempt } from "../core/failures.ts";
import { catalogOptions } from "../engines/open.ts";
import { cancelledCause, causeOf } from "./causes.ts";
import { publishJob } from "./events.ts";
import { freeEngine } from "./finish.ts";
import { JobLost, release, save } from "./lease.ts";
import { callEngine, type Result, type Step, saveRun } from "./step.ts";
import { alterationOf, changeOf, findTarget, requireOwnTable, targetOf } from "./target.ts";
import { figuresOf } from "./tasks/figures.ts";
import { prepareTask } from "./tasks/plan.ts";
import { prepareRefreshTask } from "./tasks/refresh.ts";
import { TOKEN_LIFE_MS } from "./watch.ts";

/** The handle is stored before the engine gets any work, so whoever takes the job over can cancel all that runs. */
async function submit(step: Step, statement: Statement): Promise<Result | undefined> {
  const { services, lease } = step;
  const { db } = services;
  let handle = await callEngine(step, (driver, address) => driver.open(address));
  try {
    await save(db, lease, { handle: stringifyJson(handle) });
    if (lease.job.cancelledBy !== null) return { state: "cancelled", cause: cancelledCause(lease.job.cancelledBy) };
    handle = await callEngine(step, (driver, address) => driver.submit(address, handle, statement));
    await saveRun(db, lease, { submitted: true }, { handle: stringifyJson(handle) });
  } catch (error) {
    // The new holder may never have seen this handle.
    if (error instanceof JobLost)
      await attempt(services, "free a run", () =>
        callEngine(step, (driver, address) => driver.cancel(address, handle)),
      );
    throw error;
  }
  await release(db, lease);
  return undefined;
}

async function planAndSubmit(step: Step): Promise<Result | undefined> {
  const { services, lease, engine } = step;
  if (!engine) return { state: "failed", cause: "Its engine was removed." };
  const found = await findTarget(services, lease.job);
  if (typeof found === "string") return { state: "cancelled", cause: found };
  const deployment = await requireOwnTable(step, found);
  await freeEngine(step);

  const at = await readClock(services.db);
  const table = await reconcile(step, found);
  const { job } = lease;
  const prepared = await (job.task === "refreshCopy"
    ? prepareRefreshTask(step, job.copyId ?? "", table, engine.kind, at)
    : prepareTask(step, { ...job, task: job.task }, table, engine.kind, at));
  if ("state" in prepared) return prepared;
  const { task, statement, summary, expiresBelow } = prepared;
  const target = targetOf(table);
  const before = job.copyId ? null : stringifyJson(await figuresOf(step, table));

  const changes = {
    deployment,
    expiresBelow: sql`greatest(${jobs.expiresBelow}, ${expiresBelow ?? null}::bigint)`,
    summary: stringifyJson(summary),
    before: sql`coalesce(${jobs.before}, ${before})`,
  };
  let token = "";
  const record = async (tx: Database): Promise<void> => {
    await saveRun(tx, lease, { planned: { at, target, task } }, changes);
    await prepared.record?.(tx);
    await publishJob(services, tx, lease.job);
    token = await issueJobToken(tx, lease.job.id, TOKEN_LIFE_MS);
  };
  if (job.copyId) {
    // A refresh only reads the table, and is stopped if that changes under it. A hold would delay commits and moves.
    await services.db.transaction(record);
  } else {
    // Under the table's hold, as rollbacks are: either one sees `expiresBelow`, or this sees the rollback.
    await changeTable(step, table, {}, async (held) => {
      const change = changeOf(held, target) ?? alterationOf(held, target);
      if (change) throw unavailable(change);
      return record;
    });
  }
  return submit(step, { ...statement, catalogOptions: catalogOptions(engine, step.catalog.name, token) });
}

/** An attempt's first step. It plans from the table as it is now, however long the job was queued. */
export function startRun(step: Step): Promise<Result | undefined> {
  return planAndSubmit(step).catch((error: unknown) => {
    const isRefused = error instanceof CatalogError && error.kind === "invalid";
    return { state: isRefused ? "failed" : "broken", cause: causeOf(step, error) };
  });
}
