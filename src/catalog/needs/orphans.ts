import { and, eq, max } from "drizzle-orm";
import { jobs } from "../../db/schema/jobs.ts";
import { span } from "../../expression/quantities.ts";
import { MAIN } from "../core/names.ts";
import { DAY, type Need, type Outlook, soonest } from "./need.ts";
import { orphanRisk } from "./orphan-risks.ts";
import type { Subject } from "./subject.ts";

const PERIOD = 7 * DAY;
/** A day for a file to be committed, and another for an engine that reads the time in a zone of its own. */
const LEAST_DAYS = 2;

/**
 * Only a listing of the whole table finds orphans, so this goes by time: weekly, until a clean-up has run late enough to
 * see the files of the last change. It covers every branch, and so belongs to `main`.
 */
export async function orphanCleanUp(subject: Subject, orphanDays: number, isForJob: boolean): Promise<Outlook> {
  const { scope, state, now } = subject;
  if (state.branch.name !== MAIN) return {};
  const days = Math.max(LEAST_DAYS, orphanDays);
  const [last] = await scope.services.db
    .select({ at: max(jobs.startedAt) })
    .from(jobs)
    .where(and(eq(jobs.tableId, state.table.id), eq(jobs.task, "removeOrphans"), eq(jobs.state, "succeeded")));
  const cleanedAt = last?.at ?? undefined;
  const changedAt = Math.max(Number(subject.head?.timeMillis ?? 0), state.branch.schemaTime);
  const isSettled = cleanedAt === undefined ? !subject.head : cleanedAt - days * DAY > changedAt;
  if (isSettled && !isForJob) return {};

  const dueAt = cleanedAt === undefined ? now : cleanedAt + PERIOD;
  const risk = await orphanRisk(subject, isForJob);
  const since = cleanedAt === undefined ? "It has never been cleaned up." : "It has changed since its last clean-up.";
  const need: Need = {
    task: "removeOrphans",
    detail: `${isSettled ? "" : `${since} `}Files that nothing refers to go once they are ${span(days * DAY)} old.`,
    amount: 1,
    due: !isSettled && now >= dueAt,
    ...(risk && { leftAlone: risk, unsafe: true }),
  };
  const work = { task: "removeOrphans", olderThan: now - days * DAY } as const;
  return { plan: { need, work }, changesAt: soonest(now, [dueAt]) };
}
