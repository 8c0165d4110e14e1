import { JOB_TOKEN_PREFIX } from "../../access/job-tokens.ts";
import { EngineError } from "../../engines/driver.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { StorageError } from "../../storage/store.ts";
import { describeFailure } from "../core/failures.ts";
import { JobLost } from "./lease.ts";
import type { Step } from "./step.ts";

const CAUSE_LENGTH = 1_000;
const JOB_TOKEN = new RegExp(`${JOB_TOKEN_PREFIX}\\w+`, "g");

/** A cause is shown to all who may read the table. An engine's address is for administrators. */
export function engineCause({ engine }: Step, message: string): string {
  const hidden = engine ? message.replaceAll(new URL(engine.url).host, engine.name) : message;
  const text = hidden.replaceAll(JOB_TOKEN, "…");
  return text.length > CAUSE_LENGTH ? `${text.slice(0, CAUSE_LENGTH)}…`.toWellFormed() : text;
}

/** Any failure of a step as a cause, so that none can keep a job running. A fault of ours is told only to the log. */
export function causeOf(step: Step, error: unknown): string {
  if (error instanceof JobLost) throw error;
  if (error instanceof EngineError) return engineCause(step, error.message);
  if (error instanceof CatalogError || error instanceof StorageError) return error.message;
  const { id } = step.lease.job;
  step.services.log.error({ job: id, ...describeFailure(error) }, "a step of a job failed");
  return `The server failed. Its log says why, under ${id}.`;
}

export function cancelledCause(user: string): string {
  return `User ${user} cancelled it.`;
}
