import { and, gt, lte, not, or, type SQL, type SQLWrapper } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import type { ChangeType } from "../../db/schema/events.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches } from "../../db/schema/tables.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { type ChangeEvent, type EventReader, followEvents } from "../events/follow.ts";
import { isLiveTable, markBranchesDue } from "../state/health.ts";

const BRANCHES_PER_RESYNC = 2_000;
/** More new tables at once are an import, which must not keep changes to other tables waiting. */
const FEW_NEW_TABLES = 16;

/** It goes by what is dropped now, so the order of a batch's drops and restores does not matter. */
async function forgetDropped(tx: Database, where: SQL | undefined): Promise<void> {
  await tx.delete(health).where(and(where, not(isLiveTable(health.tableId))));
}

const distinct = (ids: readonly string[]): string[] => [...new Set(ids)];

async function apply(tx: Database, events: readonly ChangeEvent[]): Promise<void> {
  const objectsWith = (...types: ChangeType[]): string[] =>
    distinct(events.filter(({ type }) => types.includes(type)).map(({ objectId }) => objectId));
  const mark = async (column: SQLWrapper, ids: string[], isUrgent: boolean): Promise<void> => {
    if (ids.length > 0) await markBranchesDue(tx, isAnyOf(column, ids, "uuid"), isUrgent ? "changed" : "backlog");
  };

  const created = objectsWith("created");
  await mark(objects.id, created, created.length <= FEW_NEW_TABLES);
  await mark(objects.id, objectsWith("statisticsComputed"), false);
  await mark(objects.parentId, objectsWith("restored"), false);
  await mark(objects.catalogId, objectsWith("storageChanged"), false);
  await mark(objects.id, objectsWith("altered", "renamed", "restored", "headMoved", "branchesChanged"), true);
  const committedTo = events.flatMap(({ type, branchId }) => (type === "committed" && branchId ? [branchId] : []));
  await mark(branches.id, distinct(committedTo), true);

  const dropped = objectsWith("dropped");
  if (dropped.length === 0) return;
  await forgetDropped(tx, or(isAnyOf(health.tableId, dropped, "uuid"), isAnyOf(health.databaseId, dropped, "uuid")));
}

async function resync(tx: Database, after: string): Promise<string | null> {
  const [end] = await tx
    .select({ id: branches.id })
    .from(branches)
    .where(after ? gt(branches.id, after) : undefined)
    .orderBy(branches.id)
    .offset(BRANCHES_PER_RESYNC - 1)
    .limit(1);
  const inStep = (id: typeof branches.id | typeof health.branchId): SQL | undefined =>
    and(after ? gt(id, after) : undefined, end && lte(id, end.id));
  await markBranchesDue(tx, inStep(branches.id), "backlog");
  await forgetDropped(tx, inStep(health.branchId));
  return end?.id ?? null;
}

const READER: EventReader = { name: "health", apply, resync };

/** Marks the tables that have changed as due for a check. */
export function followChanges({ db }: Services): Promise<void> {
  return followEvents(db, READER, 10);
}

/** For a list, so that a table that is newer than the last sweep is there too, as unknown. It never throws. */
export async function catchUp(services: Services): Promise<void> {
  await attempt(services, "follow changes", () => followEvents(services.db, READER, 1));
}
