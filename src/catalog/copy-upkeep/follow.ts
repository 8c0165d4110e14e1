import { inArray, or, type SQL } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { copies, copySettings } from "../../db/schema/copies.ts";
import type { ChangeType } from "../../db/schema/events.ts";
import { objects } from "../../db/schema/objects.ts";
import { type ChangeEvent, type EventReader, followEvents } from "../events/follow.ts";
import { requestSurvey } from "../state/copies.ts";

/** Of a database or a catalog, these concern every table in it. */
const INHERITED: readonly ChangeType[] = ["dropped", "restored", "storageChanged"];
const OF_ROWS: readonly ChangeType[] = ["committed", "statisticsComputed"];

async function lookAt(tx: Database, where: SQL | undefined): Promise<void> {
  await tx.update(copies).set({ dueAt: databaseNow }).where(where);
}

async function apply(tx: Database, events: readonly ChangeEvent[]): Promise<void> {
  const idsOf = (isWanted: (type: ChangeType) => boolean): string[] => [
    ...new Set(events.filter(({ type }) => isWanted(type)).map(({ objectId }) => objectId)),
  ];
  const [changed, parents] = [idsOf((type) => !OF_ROWS.includes(type)), idsOf((type) => INHERITED.includes(type))];
  if (changed.length > 0) await requestSurvey(tx, isAnyOf(copySettings.tableId, changed, "uuid"));
  if (parents.length > 0) {
    const isWithin = or(isAnyOf(objects.parentId, parents, "uuid"), isAnyOf(objects.catalogId, parents, "uuid"));
    await requestSurvey(tx, inArray(copySettings.tableId, tx.select({ id: objects.id }).from(objects).where(isWithin)));
  }
  await lookAt(
    tx,
    isAnyOf(
      copies.tableId,
      idsOf(() => true),
      "uuid",
    ),
  );
}

async function resync(tx: Database): Promise<null> {
  await requestSurvey(tx, undefined);
  await lookAt(tx, undefined);
  return null;
}

const READER: EventReader = { name: "copies", apply, resync };

/** Marks the copies of the tables that have changed as due. */
export function followSources(db: Database): Promise<void> {
  return followEvents(db, READER, 10);
}
