import { windowText } from "../../client/maintenance-text.ts";
import { counted } from "../../expression/quantities.ts";
import { TASKS } from "../../expression/tasks.ts";
import type { MaintenancePolicy, MaintenanceSettings, MaintenanceWindow } from "../../generated/types.ts";
import { wholeNumber } from "../flag-values.ts";
import { option } from "../remote/command.ts";
import { repeated } from "../remote/names.ts";
import type { Columns } from "../remote/output.ts";
import { timeWindow } from "../remote/window.ts";
import { taskName, tasksNamed } from "./tasks.ts";

export interface SettingFlags {
  readonly tasks?: string[];
  readonly engine?: string;
  readonly window?: MaintenanceWindow | "any";
  readonly maxJobs?: number;
  readonly orphanDays?: number;
}

export const SETTING_FLAGS = [
  option("--tasks <task,...>", "what runs; all tasks at first", repeated),
  option("--engine <name>", "needed once there are several"),
  option("--window <times>", 'when jobs may start, such as "22:00-06:00 Europe/Berlin"; or any', timeWindow),
  option("--max-jobs <count>", "how many of its jobs run at once; 2 at first", wholeNumber(1, 100)),
  option("--orphan-days <days>", "how old an orphan file must be; 3 at first", wholeNumber(2, 3_650)),
];

/** What the flags leave out stays as the policy that applies now has it. */
export function settingsFrom(flags: SettingFlags, present: MaintenancePolicy | undefined): MaintenanceSettings {
  const { engine, window, maxJobs, orphanDays } = { ...present, ...flags };
  const kept = present?.tasks.length ? present.tasks : TASKS;
  const tasks = flags.tasks ? tasksNamed(flags.tasks) : [...kept];
  return { tasks, engine, window: window === "any" ? undefined : window, maxJobs, orphanDays };
}

export const SETTINGS: Columns<MaintenanceSettings> = {
  Tasks: ({ tasks }) => tasks.map(taskName).join(", ") || "none (off)",
  Engine: ({ engine }) => engine ?? "the only one",
  Window: ({ window }) => windowText(window),
  "Jobs at once": ({ maxJobs }) => maxJobs,
  "Orphan age": ({ tasks, orphanDays }) =>
    tasks.includes("removeOrphans") && orphanDays ? counted(orphanDays, "day") : undefined,
};

/** Those that have a value, as rows of a name and the value. */
export function settingRows(settings: MaintenanceSettings): string[][] {
  return Object.entries(SETTINGS).flatMap(([name, cell]) => (cell(settings) ? [[name, String(cell(settings))]] : []));
}
