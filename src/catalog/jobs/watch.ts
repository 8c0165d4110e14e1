import { extendJobToken } from "../../access/job-tokens.ts";
import { readClock } from "../../db/clock.ts";
import type { Handle } from "../../engines/driver.ts";
import { span } from "../../expression/quantities.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { causeOf, engineCause } from "./causes.ts";
import { interruption } from "./interruption.ts";
import { release } from "./lease.ts";
import { callEngine, type Result, runOf, SILENCE_MS, type Step, saveRun, TIME_LIMIT_MS } from "./step.ts";

/** Each step extends it, so it runs out only when no replica is left to watch the job. */
export const TOKEN_LIFE_MS = 10 * 60_000;
/** Of an engine's answer, which is stored until it has been judged. */
const ROWS_KEPT = 10_000;

/** A later step of an attempt: its result if it has one, and otherwise the job is released. */
export async function watchRun(step: Step): Promise<Result | undefined> {
  const { services, lease } = step;
  const { db } = services;
  const { id, handle } = lease.job;
  const { planned, submitted, silentSince, result } = runOf(lease.job);
  if (result) return result;
  const interrupted = await interruption(step, planned?.target);
  if (interrupted) return interrupted;
  if (!planned || !submitted || handle === null)
    return { state: "broken", cause: "The server stopped while it was starting the job." };

  const progress = await callEngine(step, (driver, address) => driver.poll(address, parseStored<Handle>(handle))).catch(
    (error: unknown) => ({ state: "silent", cause: causeOf(step, error) }) as const,
  );
  if (progress.state === "succeeded") return { state: "ran", rows: progress.rows.slice(0, ROWS_KEPT) };
  if (progress.state === "failed") return { state: "broken", cause: engineCause(step, progress.cause) };
  if (progress.state === "lost") return { state: "broken", cause: "The engine lost the run. It may have restarted." };

  const now = await readClock(db);
  if (now - planned.at > TIME_LIMIT_MS)
    return { state: "failed", cause: `It ran for more than ${span(TIME_LIMIT_MS)}.` };
  const silence = progress.state === "silent" ? { since: silentSince ?? now, cause: progress.cause } : undefined;
  if (silence && now - silence.since >= SILENCE_MS) return { state: "broken", cause: silence.cause };
  await db.transaction(async (tx) => {
    await saveRun(tx, lease, { silentSince: silence?.since }, { cause: silence ? stringifyJson(silence.cause) : null });
    await extendJobToken(tx, id, TOKEN_LIFE_MS);
    await release(tx, lease);
  });
  return undefined;
}
