import { TASKS } from "../../expression/tasks.ts";
import type { MaintenanceSettings, MaintenanceWindow, Task } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { DEFAULT_ORPHAN_DAYS, timeOfDay } from "../state/maintenance-policy.ts";

const DEFAULT_MAX_JOBS = 2;

export interface Settings {
  /** In the order in which they run. */
  readonly tasks: Task[];
  readonly window: MaintenanceWindow | undefined;
  readonly maxJobs: number;
  readonly orphanDays: number;
}

function checkWindow({ start, end, timeZone }: MaintenanceWindow): void {
  if (start === end) throw invalid(`The window starts and ends at ${start}. To run jobs at any time, have no window.`);
  try {
    timeOfDay(0, timeZone);
  } catch {
    throw invalid(`${quote(timeZone ?? "")} is not a time zone. Give an IANA name, such as Europe/Berlin.`);
  }
}

/** With the defaults filled in. */
export function checkedSettings(request: MaintenanceSettings): Settings {
  const { tasks, window, maxJobs = DEFAULT_MAX_JOBS, orphanDays = DEFAULT_ORPHAN_DAYS } = request;
  const repeated = tasks.find((task, at) => tasks.indexOf(task) !== at);
  if (repeated) throw invalid(`The task ${repeated} is listed twice.`);
  if (window) checkWindow(window);
  return { tasks: TASKS.filter((task) => tasks.includes(task)), window, maxJobs, orphanDays };
}
