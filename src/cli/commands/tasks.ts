import { TASK_TEXT } from "../../client/maintenance-text.ts";
import { TASKS } from "../../expression/tasks.ts";
import type { JobTask, Task } from "../../generated/types.ts";
import { CommandError } from "../remote/exit.ts";
import { aligned } from "../remote/output.ts";

/** As it is typed: `expire-snapshots`. */
export function taskName(task: JobTask): string {
  return task.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** Each once, in the order in which they run. A name as `--json` prints it is taken too. */
export function tasksNamed(texts: readonly string[]): Task[] {
  const names = texts.flatMap((text) => text.split(",")).map((name) => name.trim());
  const isCalled = (task: Task, name: string): boolean => name === task || name === taskName(task);
  const stray = names.find((name) => !TASKS.some((task) => isCalled(task, name)));
  if (stray !== undefined)
    throw new CommandError(`"${stray}" is not a task. The tasks are ${TASKS.map(taskName).join(", ")}.`);
  return TASKS.filter((task) => names.some((name) => isCalled(task, name)));
}

export const TASK_FORMS = `A task is one of:\n${aligned(TASKS.map((task) => ["", taskName(task), TASK_TEXT[task].does]))}`;
