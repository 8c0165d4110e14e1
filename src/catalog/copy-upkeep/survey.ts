import { and, eq, gt, isNull, lt, or, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { isAnyOf } from "../../db/lists.ts";
import { type CopyRow, type CopySettingsRow, copies, copySettings } from "../../db/schema/copies.ts";
import { serverState } from "../../db/schema/server.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { tableObstacle } from "../copies/obstacles.ts";
import { basisOf, fitsBasis } from "../copies/rule-set.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { attemptEach } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import type { Services } from "../core/services.ts";
import { copyLocation, liveCopiesOf, retireCopies, warehouseOfCopy } from "../state/copies.ts";
import { markDue, markDueIfFound } from "../state/health.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch, isDropped, schemaOf, type TableState } from "../state/table.ts";
import { requireSameWarehouse } from "../state/warehouses/registry.ts";
import { type ReaderGroup, readerGroups } from "./readers.ts";

const TABLES_PER_SWEEP = 100;

export interface Allotment {
  readonly group: ReaderGroup;
  /** The copy that it has already. */
  readonly copy: CopyRow | undefined;
  readonly hasRoom: boolean;
}

/** Which groups get a copy. One that has a copy keeps it, so a new rule never takes one away from other readers. */
export function allot(
  { catalog }: CatalogScope,
  source: TableState,
  groups: readonly ReaderGroup[],
  existing: readonly CopyRow[],
): Allotment[] {
  const schema = schemaOf(source.branch);
  const byKey = new Map(existing.map((copy) => [copy.key, copy]));
  const possible = groups.filter(({ obstacle }) => obstacle === undefined);
  const inOrder = [...possible.filter(({ key }) => byKey.has(key)), ...possible.filter(({ key }) => !byKey.has(key))];
  const chosen = new Set(inOrder.slice(0, LIMITS.protectedCopies));
  return groups.map((group) => {
    const copy = chosen.has(group) ? byKey.get(group.key) : undefined;
    const isUsable = copy && fitsBasis(copy, schema) && warehouseOfCopy(copy) === catalog.warehouse;
    return { group, copy: isUsable ? copy : undefined, hasRoom: chosen.has(group) };
  });
}

/** Adds the copies that a table's readers lack, and retires those that nobody gets. It touches no file. */
export async function surveyTable(services: Services, { tableId, surveyedIn }: CopySettingsRow): Promise<void> {
  const { db } = services;
  const [state] = await db.select({ epoch: serverState.epoch }).from(serverState);
  const source = await lookUpById(services, tableId, MAIN);
  if (!source || !hasBranch(source)) return;
  const scope = { services, catalog: await catalogWithId(services, source.object.catalogId) };
  const obstacle = tableObstacle(scope, source);
  const groups = isDropped(source) || obstacle ? [] : await readerGroups(services, source);
  await db.transaction(async (tx) => {
    // Nothing is done if another replica was quicker, or something has changed since.
    const isUnchanged = sql`${copySettings.surveyedIn} is not distinct from ${surveyedIn}::uuid`;
    const [settings] = await tx
      .update(copySettings)
      .set({ surveyedIn: state?.epoch, surveyedAt: databaseNow })
      .where(and(eq(copySettings.tableId, tableId), isUnchanged))
      .returning();
    if (!settings) return;
    const existing = await tx.select().from(copies).where(liveCopiesOf(tableId));
    const allotted = allot(scope, source, groups, existing);
    const unwanted = existing.filter((copy) => !allotted.some((one) => one.copy === copy)).map(({ id }) => id);
    await retireCopies(tx, isAnyOf(copies.id, unwanted, "uuid"));
    const lacking = allotted.filter(({ copy, hasRoom }) => hasRoom && !copy);
    if (lacking.length > 0) await requireSameWarehouse(tx, scope);
    for (const { group } of lacking) {
      const id = services.newId();
      await tx.insert(copies).values({
        ...{ id, tableId, key: group.key, location: copyLocation(scope.catalog.warehouse, id) },
        ...{ rules: stringifyJson(group.rules), basis: stringifyJson(basisOf(schemaOf(source.branch))) },
        ...{ dueAt: databaseNow, createdAt: databaseNow },
      });
    }
    const isAsItWas = unwanted.length === 0 && allotted.every(({ copy }) => copy);
    if (isAsItWas && !obstacle) await markDueIfFound(tx, tableId, ["copiesBlocked", "readersWithoutCopy"]);
    else await markDue(tx, tableId);
  });
}

/** Every change of rules, grants or memberships begins an epoch, after which each table with copies is surveyed once. */
export async function surveyDueTables(services: Services): Promise<void> {
  const { surveyedIn, surveyedAt } = copySettings;
  const epoch = sql`(select ${serverState.epoch} from ${serverState})`;
  const due = await services.db
    .select()
    .from(copySettings)
    .where(or(isNull(surveyedIn), lt(surveyedIn, epoch), gt(surveyedIn, epoch)))
    .orderBy(surveyedAt)
    .limit(TABLES_PER_SWEEP);
  await attemptEach(services, "survey a table's readers", due, (settings) => surveyTable(services, settings));
}
