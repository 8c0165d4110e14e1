import { paginate } from "../../client/paging.ts";
import { counted } from "../../expression/quantities.ts";
import type { MaintenanceSettings, PlannedTask } from "../../generated/types.ts";
import type { Session } from "../remote/command.ts";
import type { Place } from "../remote/names.ts";
import { aligned, type Columns, collect, tabulate } from "../remote/output.ts";
import { settingRows } from "./maintenance-settings.ts";
import { TABLE_AND_BRANCH } from "./table-path.ts";
import { taskName } from "./tasks.ts";

export interface Preview {
  readonly settings: MaintenanceSettings;
  readonly tasks: readonly PlannedTask[];
  readonly unchecked: number;
}

const COLUMNS: Columns<PlannedTask> = {
  ...TABLE_AND_BRANCH,
  TASK: ({ task }) => taskName(task),
  DETAIL: ({ detail, leftAlone }) => (leftAlone ? `Left alone: ${leftAlone}` : detail),
};

export async function preview(
  { call, at }: Session<object>,
  where: Place,
  body: MaintenanceSettings,
): Promise<Preview> {
  let unchecked = 0;
  const pages = paginate("tasks", async (pageToken) => {
    const page = await call("previewMaintenance", { path: at, query: { ...where, pageToken }, body });
    unchecked = Math.max(unchecked, page.unchecked);
    return page;
  });
  const tasks = await collect(pages);
  return { settings: body, tasks, unchecked };
}

/** The totals cover every table, however few rows are shown. */
export function previewText({ settings, tasks, unchecked }: Preview, limit: number): string {
  const totals = settings.tasks.flatMap((task) => {
    const jobs = tasks.filter((planned) => planned.task === task && !planned.leftAlone).length;
    return jobs > 0 ? [`${jobs} to ${taskName(task)}`] : [];
  });
  const when = settings.window ? "in its window" : "now";
  const sentences = [
    tasks.length > limit && `${tasks.length - limit} more are not shown. Raise --limit to see them.`,
    totals.length > 0 ? `Jobs that it would queue ${when}: ${totals.join(", ")}.` : "It would queue no job now.",
    unchecked > 0 && `Left out, since they are not checked yet or have files missing: ${counted(unchecked, "table")}.`,
  ];
  return [
    aligned(settingRows(settings)),
    ...(tasks.length > 0 ? [tabulate(tasks.slice(0, limit), COLUMNS)] : []),
    sentences.filter(Boolean).join("\n"),
  ].join("\n\n");
}
