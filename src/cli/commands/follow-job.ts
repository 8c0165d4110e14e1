import { effectText, isOpen } from "../../client/maintenance-text.ts";
import { span } from "../../expression/quantities.ts";
import type { Job } from "../../generated/types.ts";
import type { Session } from "../remote/command.ts";
import { EXIT } from "../remote/exit.ts";
import { follow } from "../remote/follow.ts";
import { time } from "../remote/output.ts";
import { taskName } from "./tasks.ts";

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
  const read = (): Promise<Job> => call("getJob", { path: { ...at, id: started.id } });
  const job = await follow<Job>(out, started, { read, isOpen, line: jobLine });
  if (job.state !== "succeeded") process.exitCode = EXIT.failed;
  return job;
}
