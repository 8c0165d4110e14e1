import type { Command } from "commander";
import { ApiError } from "../../client/errors.ts";
import { TASK_TEXT } from "../../client/maintenance-text.ts";
import { userMessage } from "../../client/user-message.ts";
import { TASKS } from "../../expression/tasks.ts";
import type { Job, Task } from "../../generated/types.ts";
import { option, remote, type Session } from "../remote/command.ts";
import { exitCodeOf } from "../remote/exit.ts";
import { plain } from "../remote/output.ts";
import { followJob, jobLine } from "./follow-job.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";
import { TASK_FORMS, taskName, tasksNamed } from "./tasks.ts";

interface RunFlags extends BranchFlag {
  readonly engine?: string;
  readonly wait: boolean;
}

const DELETES_NOTHING: readonly Task[] = ["compact", "compactManifests"];

async function tasksOfFindings(session: Session<RunFlags>, name: string): Promise<Task[]> {
  const { findings } = await session.call("getTableHealth", { path: tablePath(session, name) });
  for (const { task, title, advice } of findings) if (!task) session.out.note(`No task mends "${title}". ${advice}`);
  return TASKS.filter((task) => findings.some((finding) => finding.task === task));
}

/** A task that is refused, as compaction is beside a writer that compacts, does not keep the others from running. */
async function start(session: Session<RunFlags>, name: string, task: Task): Promise<Job | undefined> {
  const { call, flags, out } = session;
  try {
    const job = await call("startJob", { path: tablePath(session, name), body: { task, engine: flags.engine } });
    out.note(`${taskName(task)}: job ${job.id}`);
    return job;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 400)) throw error;
    out.note(`error: ${taskName(task)}: ${userMessage(error)}`);
    process.exitCode = exitCodeOf(error);
    return undefined;
  }
}

/** One job takes a bounded part of a large need. */
async function noteWhatIsLeft(session: Session<RunFlags>, name: string, jobs: readonly Job[]): Promise<void> {
  const done = jobs.filter(({ state }) => state === "succeeded").map(({ task }) => task);
  if (done.length === 0) return;
  const { findings } = await session.call("getTableHealth", { path: tablePath(session, name) });
  for (const { task, detail } of findings)
    if (task && done.includes(task)) session.out.note(`${taskName(task)} has more to do, so run it again. ${detail}`);
}

export function runCommand(): Command {
  return remote<RunFlags>({
    usage: "run <table> [task...]",
    description: "run tasks on a table now; by default, those that mend its findings",
    examples: ["maintenance run sales.orders", "maintenance run sales.orders compact expire-snapshots --yes"],
    notes: `The exit code is 1 if a job fails or is cancelled. Jobs go on if you stop the command.\n\n${TASK_FORMS}`,
    options: [
      ON_BRANCH,
      option("--engine <name>", "by default the policy's, or the only one"),
      option("--no-wait", "only queue the jobs"),
    ],
    confirm: "later",
    async run(session, name, ...named) {
      const { flags, out, confirm } = session;
      const tasks = named.length > 0 ? tasksNamed(named) : await tasksOfFindings(session, name);
      if (tasks.length === 0) return out.done(`No finding on ${name} calls for a task. Nothing was started.`, []);
      const deleting = tasks.filter((task) => !DELETES_NOTHING.includes(task));
      const warnings = deleting.map((task) => `${taskName(task)}: ${TASK_TEXT[task].does}`);
      if (deleting.length > 0) await confirm(`${warnings.join(" ")} Run ${tasks.map(taskName).join(", ")} on ${name}?`);

      const jobs: Job[] = [];
      for (const task of tasks) {
        const job = await start(session, name, task);
        if (job) jobs.push(job);
      }
      if (flags.wait) for (const [at, job] of jobs.entries()) jobs[at] = await followJob(session, job);
      out.show(jobs, () => jobs.map(jobLine).map(plain).join("\n") || "Nothing was started.");
      await noteWhatIsLeft(session, name, jobs);
    },
  });
}
