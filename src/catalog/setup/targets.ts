import { and, isNull } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import { groupBy } from "../../expression/groups.ts";
import type { PermissionResource } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import type { TableDefinition } from "../../paimon/schema/table-schema.ts";
import { isStorable } from "../core/names.ts";
import type { Target } from "../core/objects/guard.ts";
import { namesOf, RESOURCE_TYPES } from "../permissions/resource.ts";
import type { BranchSchemas } from "../state/policies/branch-schemas.ts";

export interface Placed {
  readonly catalog: string;
  readonly resource: PermissionResource;
}

/** Throws if the object is not there. */
export type FindTarget = (place: Placed) => Target;

/** Finds all these objects in three queries, and keeps them from being dropped until the transaction ends. */
export async function lockTargets(tx: Database, places: readonly Placed[]): Promise<FindTarget> {
  const found = new Map<string, ObjectRow>();
  async function read(
    parents: readonly ObjectRow[] | null,
    names: readonly (string | undefined)[],
  ): Promise<ObjectRow[]> {
    const wanted = [...new Set(names)].filter((name) => name !== undefined).filter(isStorable);
    const ids = parents?.map(({ id }) => id);
    const within = ids ? isAnyOf(objects.parentId, ids, "uuid") : isNull(objects.parentId);
    const isNamed = and(within, isAnyOf(objects.name, wanted), isNull(objects.droppedAt));
    const rows = await tx.select().from(objects).where(isNamed).for("key share");
    for (const row of rows) found.set(`${row.parentId} ${row.kind} ${row.name}`, row);
    return rows;
  }
  const resources = places.map(({ resource }) => resource);
  const catalogs = await read(
    null,
    places.map(({ catalog }) => catalog),
  );
  const databases = await read(
    catalogs,
    resources.map(({ database }) => database),
  );
  await read(
    databases,
    resources.map((one) => one.table ?? one.view ?? one.function),
  );

  return ({ catalog: catalogName, resource }) => {
    const { kind } = RESOURCE_TYPES[resource.type];
    const names = namesOf(resource);
    const catalog = found.get(`null CATALOG ${catalogName}`);
    if (!catalog) throw notFound("CATALOG", catalogName);
    if (kind === "CATALOG") return catalog;
    const database = found.get(`${catalog.id} DATABASE ${names[0]}`);
    if (database && kind === "DATABASE") return database;
    const object = database && found.get(`${database.id} ${kind} ${names[1]}`);
    if (!database || !object) throw notFound(kind, names.join("."));
    return { database, object };
  };
}

export interface LockedTable {
  readonly external: boolean;
  /** A change is under way that may have checked the table's rules already. A commit changes no schema. */
  readonly isChanging: boolean;
  readonly schemas: BranchSchemas;
}

/**
 * Nobody can take a hold on these tables until the transaction ends. It must come before `beginEpoch`, as a hold does.
 * @param dryRun Only reads them, so that no commit waits for a plan.
 */
export async function lockTables(
  tx: Database,
  ids: readonly string[],
  dryRun: boolean,
): Promise<Map<string, LockedTable>> {
  const { id, external, holder, intentKind } = tables;
  const query = tx
    .select({ id, external, holder, intentKind })
    .from(tables)
    .where(isAnyOf(id, ids, "uuid"))
    .orderBy(id);
  const rows = await (dryRun ? query : query.for("share"));
  const { tableId, name, definition } = branches;
  const defined = await tx
    .select({ tableId, name, definition })
    .from(branches)
    .where(isAnyOf(tableId, ids, "uuid"));
  const branchesOf = groupBy(defined, (row) => row.tableId);
  return new Map(
    rows.map((row) => {
      const schemas = branchesOf
        .get(row.id)
        ?.map((one) => [one.name, parseStored<TableDefinition>(one.definition)] as const);
      const isChanging = !dryRun && row.holder !== null && row.intentKind !== "commit";
      return [row.id, { external: row.external, isChanging, schemas: new Map(schemas) }];
    }),
  );
}
