import { setTimeout } from "node:timers/promises";
import { effectText, isOpen } from "../../client/maintenance-text.ts";
import { span } from "../../expression/quantities.ts";
import type { Job } from "../../generated/types.ts";
import type { Session } from "../remote/command.ts";
import { EXIT, exitCodeOf } from "../remote/exit.ts";
import { time } from "../remote/output.ts";
import { taskName } from "./tasks.ts";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;
/** A job outlives a restart of the server, so the wait for it does too. */
const OUTAGE_MS = 60_000;

/** What it does or did, and why it waits or failed. */
export function jobDetail(job: Job): string {
  const effect = effectText(job);
  const retry = isOpen(job) && job.retryAt !== undefined && `Next attempt at ${time(job.retryAt)}.`;
  return [job.summary, effect && `${effect}.`, job.cause, retry].filter(Boolean).join(" ");
}

export function jobLine(job: Job): string {
  const { task, state, engine, startedAt, endedAt } = job;
  const where = state === "running" && engine ? ` on ${engine}` : "";
  const took = startedAt !== undefined && endedAt !== undefined ? ` after ${span(endedAt - startedAt)}` : "";
  return `${taskName(task)}: ${state}${where}${took}. ${jobDetail(job)}`.trim();
}

/** Notes each step of the job until it has ended. Unless it succeeded, the command's exit code says so. */
export async function followJob({ call, at, out }: Session<object>, started: Job): Promise<Job> {
  let job = started;
  let noted = "";
  let answeredAt = Date.now();
  for (let pause = FIRST_PAUSE_MS; isOpen(job); pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    if (jobLine(job) !== noted) out.note(jobLine(job));
    noted = jobLine(job);
    await setTimeout(pause);
    try {
      job = await call("getJob", { path: { ...at, id: job.id } });
      answeredAt = Date.now();
    } catch (error) {
      if (exitCodeOf(error) !== EXIT.unavailable || Date.now() - answeredAt > OUTAGE_MS) throw error;
    }
  }
  if (job.state !== "succeeded") process.exitCode = EXIT.failed;
  return job;
}
