import { and, eq, isNotNull, like } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { type ObjectRow, objects } from "../../../db/schema/objects.ts";
import { tables } from "../../../db/schema/tables.ts";
import { type CatalogError, unavailable } from "../../../paimon/errors.ts";
import { parseStored } from "../../../paimon/json.ts";
import { objectOf, resourceOf, type Target } from "./guard.ts";

// A table that gets a new name and a new schema at once is renamed only after the schema file is written, when it is
// too late to refuse. So its recorded intent reserves the name: whatever would make the rename fail checks here, while
// it holds a row lock that conflicts with `reserveTableName`. The reservation ends with the intent, however that ends.

/** The effect, as an intent stores it. */
export interface TableRename {
  readonly do: "renameTable";
  readonly fromDatabaseId: string;
  readonly databaseId: string;
  readonly name: string;
}

export async function applyTableRename(
  tx: Database,
  tableId: string,
  { databaseId, name }: TableRename,
): Promise<void> {
  await tx.update(objects).set({ parentId: databaseId, name }).where(eq(objects.id, tableId));
}

function isRename(effect: { readonly do: string }): effect is TableRename {
  return effect.do === "renameTable";
}

/** Few tables are held at any moment, and an index lists them. */
async function pendingRenames(tx: Database): Promise<(TableRename & { tableId: string })[]> {
  const rows = await tx
    .select({ tableId: tables.id, intent: tables.intent })
    .from(tables)
    .where(and(isNotNull(tables.holder), eq(tables.intentKind, "change"), like(tables.intent, '%"renameTable"%')));
  return rows.flatMap(({ tableId, intent }) => {
    const { effects = [] } = parseStored<{ effects?: { do: string }[] }>(intent ?? "{}");
    return effects.filter(isRename).map((rename) => ({ ...rename, tableId }));
  });
}

function busy(what: string): CatalogError {
  return unavailable(`${what} Try again once that rename has finished.`);
}

/** @param except A table that may have reserved the name for itself. */
export async function checkTableNameUnreserved(
  tx: Database,
  database: ObjectRow,
  name: string,
  except?: string,
): Promise<void> {
  const isReserved = (await pendingRenames(tx)).some(
    (rename) => rename.tableId !== except && rename.databaseId === database.id && rename.name === name,
  );
  if (isReserved) throw busy(`A table is being renamed to ${database.name}.${name}.`);
}

/** Call it before renaming an object, with its row locked. */
export async function checkNotBeingRenamed(tx: Database, target: Target): Promise<void> {
  const { id, kind } = objectOf(target);
  if (kind !== "TABLE" || !(await pendingRenames(tx)).some(({ tableId }) => tableId === id)) return;
  throw busy(`Table ${resourceOf(target).name} is being renamed.`);
}

/** Call it before dropping a database, with its row locked. */
export async function checkNoTableMoving(tx: Database, { id, name }: ObjectRow): Promise<void> {
  const isMoving = (await pendingRenames(tx)).some(
    ({ fromDatabaseId, databaseId }) => (fromDatabaseId === id) !== (databaseId === id),
  );
  if (isMoving) throw busy(`A table is being moved into or out of database ${name}.`);
}
