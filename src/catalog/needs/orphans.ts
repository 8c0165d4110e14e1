import { and, eq, inArray, max } from "drizzle-orm";
import { auditEntries } from "../../db/schema/audit.ts";
import { jobs } from "../../db/schema/jobs.ts";
import { branches } from "../../db/schema/tables.ts";
import { counted } from "../../expression/quantities.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { MAIN } from "../core/names.ts";
import { branchResource } from "../state/table.ts";
import { DAY, type Need, type Outlook, soonest } from "./need.ts";
import { orphanRisk } from "./orphan-risks.ts";
import type { Subject } from "./subject.ts";

const PERIOD = 7 * DAY;
/** A file may wait a day for its commit, and clocks differ. The statement adds a margin for the engine's time zone. */
const LEAST_DAYS = 2;
/** With that margin, an engine in the east spares files for up to this much longer. */
const SPARED_DAYS = 2;

/** These remove metadata, and leave the files that only it referred to. */
const ORPHANING = ["deleteTag", "dropBranch", "forwardBranch", "rollbackTable", "replaceTable"];

export function orphanAge(days: number): string {
  return `Files that nothing refers to go once they are ${counted(days, "day")} old.`;
}

/** When a file of any branch may last have been written or abandoned. */
async function lastChange({ scope, state }: Subject): Promise<number> {
  const { db } = scope.services;
  const all = await db
    .select({ name: branches.name, head: branches.head })
    .from(branches)
    .where(eq(branches.tableId, state.table.id));
  const names = all.map(({ name }) => branchResource(state, name).name);
  const { resourceName, objectId, operation, outcome, time } = auditEntries;
  const [abandoned] = await db
    .select({ at: max(time) })
    .from(auditEntries)
    .where(
      and(
        inArray(resourceName, names),
        eq(objectId, state.table.id),
        inArray(operation, ORPHANING),
        eq(outcome, "changed"),
      ),
    );
  const commits = all.map(({ head }) => (head === null ? 0 : Number(parseSnapshotFile(head).timeMillis)));
  return Math.max(abandoned?.at ?? 0, ...commits);
}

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
  const isSettled =
    cleanedAt === undefined ? !subject.head : cleanedAt - (days + SPARED_DAYS) * DAY > (await lastChange(subject));
  if (isSettled && !isForJob) return {};

  const dueAt = cleanedAt === undefined ? now : cleanedAt + PERIOD;
  const risk = await orphanRisk(subject, isForJob);
  const since = cleanedAt === undefined ? "It has never been cleaned up." : "It has changed since its last clean-up.";
  const need: Need = {
    task: "removeOrphans",
    detail: isForJob ? orphanAge(days) : since,
    amount: 1,
    due: !isSettled && now >= dueAt,
    ...(risk && { leftAlone: risk, unsafe: true }),
  };
  const work = { task: "removeOrphans", olderThan: now - days * DAY } as const;
  return { plan: { need, work }, changesAt: soonest(now, [dueAt]) };
}
