import { type Command, Option } from "commander";
import { qualified } from "../../client/names.ts";
import { paginate } from "../../client/paging.ts";
import { bytes, count } from "../../expression/quantities.ts";
import type { Job, JobFigures, JobState } from "../../generated/types.ts";
import { group, LIMIT, option, remote } from "../remote/command.ts";
import { place } from "../remote/names.ts";
import { aligned, time } from "../remote/output.ts";
import { followJob, jobDetail } from "./follow-job.ts";
import { TABLE_AND_BRANCH } from "./table-path.ts";
import { taskName } from "./tasks.ts";

const STATES: readonly JobState[] = ["queued", "running", "succeeded", "failed", "cancelled"];

const AFTER_CANCEL: Record<JobState, string> = {
  queued: "is being cancelled",
  running: "is being stopped on its engine",
  cancelled: "is cancelled",
  succeeded: "had already succeeded, so nothing was cancelled",
  failed: "had already failed, so nothing was cancelled",
};

function figuresRow(when: string, figures: JobFigures | undefined): string[][] {
  return figures
    ? [[when, count(figures.fileCount), bytes(figures.fileSizeInBytes), count(figures.snapshotCount)]]
    : [];
}

function jobText(job: Job): string {
  const fields = Object.entries({
    Job: job.id,
    Table: qualified(job.database, job.table),
    Branch: job.branch,
    Task: taskName(job.task),
    Copy: job.copyId,
    State: job.state,
    Summary: job.summary,
    Cause: job.cause,
    Engine: job.engine,
    "Requested by": job.requestedBy,
    Attempts: job.attempts,
    Created: time(job.createdAt),
    Started: time(job.startedAt),
    Ended: time(job.endedAt),
    "Next attempt": time(job.retryAt),
  }).filter(([, value]) => value);
  const figures = [...figuresRow("Before", job.before), ...figuresRow("After", job.after)];
  const tables = figures.length > 0 ? [fields, [["", "FILES", "SIZE", "SNAPSHOTS"], ...figures]] : [fields];
  return tables.map(aligned).join("\n\n");
}

export function jobCommands(): Command {
  return group("jobs", "follow and cancel the jobs that maintain tables and refresh protected copies", [
    remote<{ state?: JobState; limit: number }>({
      usage: "list [database.table]",
      description: "list the jobs of the catalog, a database or a table, newest first",
      examples: ["jobs list --state failed", "jobs list sales.orders"],
      options: [new Option("--state <state>", "only in this state").choices(STATES), LIMIT],
      run({ call, at, flags, out }, name?: string) {
        const query = { ...place(name), state: flags.state };
        return out.table(
          paginate("jobs", (pageToken) => call("listJobs", { path: at, query: { ...query, pageToken } })),
          {
            ID: (job) => job.id,
            CREATED: (job) => time(job.createdAt),
            ...TABLE_AND_BRANCH,
            TASK: (job) => taskName(job.task),
            STATE: (job) => job.state,
            DETAIL: jobDetail,
          },
          flags.limit,
        );
      },
    }),
    remote<{ wait?: boolean }>({
      usage: "show <id>",
      description: "show a job, with the table's figures before and after",
      examples: ["jobs show 0b6f3c1e-5d0a-4e43-9a53-7c1f0e2d8a11 --wait"],
      options: [option("--wait", "until it has ended; the exit code is then 1 unless it succeeded")],
      async run(session, id) {
        const found = await session.call("getJob", { path: { ...session.at, id } });
        const job = session.flags.wait ? await followJob(session, found) : found;
        session.out.show(job, () => jobText(job));
      },
    }),
    remote({
      usage: "cancel <id>",
      description: "cancel a job that has not ended; what it has committed stays",
      examples: ["jobs cancel 0b6f3c1e-5d0a-4e43-9a53-7c1f0e2d8a11"],
      async run({ call, at, out }, id) {
        const job = await call("cancelJob", { path: { ...at, id } });
        out.done(`Job ${id} ${AFTER_CANCEL[job.state]}.`, job);
      },
    }),
  ]);
}
