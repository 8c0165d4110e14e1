import { and, eq, gt, isNull, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { PUBLIC_ROLE } from "../../../access/caller.ts";
import { visibleAcross } from "../../../access/visibility.ts";
import type { Database } from "../../../db/database.ts";
import { beginEpoch } from "../../../db/epoch.ts";
import { maskBindings } from "../../../db/schema/hive.ts";
import { objects } from "../../../db/schema/objects.ts";
import type { Identifier } from "../../../generated/types.ts";
import { invalid, notFound } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { quote } from "../../../paimon/json-object.ts";
import { audit, auditEntry } from "../../core/audit.ts";
import type { CatalogContext } from "../../core/context.ts";
import { resolveMember } from "../../core/objects/find.ts";
import { demand, resourceOf } from "../../core/objects/guard.ts";
import { lockLive } from "../../core/objects/write.ts";
import { FUNCTION } from "../../functions.ts";
import { attachPolicy, openToManage } from "../../policies/attach.ts";
import { hasQueryAuth, QUERY_AUTH } from "../../state/policies/branch-schemas.ts";
import { isPaimonTable, schemaOf } from "../../state/table.ts";
import { mainOf } from "../lookup.ts";

// LAS masks a column by binding a function to it. Paimon's engines cannot run that function, so a bound
// column is refused to all but owners and administrators.

export interface MaskBinding {
  readonly id: number;
  readonly table: Identifier;
  readonly column: string;
  /** Null once the function has been purged. The column stays masked. */
  readonly mask: (Identifier & { readonly catalog: string }) | null;
}

/** Replaces the column's binding, if it has one. The function may be in another catalog. */
export async function bindMask(
  context: CatalogContext,
  table: Identifier,
  column: string,
  mask: Identifier & { readonly context: CatalogContext },
): Promise<void> {
  const state = await openToManage(context, mainOf(table));
  const resource = resourceOf(state);
  const udf = await resolveMember(mask.context, FUNCTION, mask, "SELECT");
  demand(context, udf, "SELECT");
  if (isPaimonTable(state) && !hasQueryAuth(schemaOf(state.branch))) {
    throw invalid(`Engines would read table ${resource.name} in clear. Set its option ${QUERY_AUTH} to true first.`);
  }
  await attachPolicy(context, state, PUBLIC_ROLE, (schemas) => {
    for (const [branch, { fields }] of schemas) {
      if (fields.some(({ name }) => name === column)) continue;
      throw notFound("COLUMN", column, `Branch ${branch} of table ${resource.name} has no column ${quote(column)}.`);
    }
    return async (tx) => {
      await beginEpoch(tx);
      const { id: functionId } = await lockLive(tx, udf, "key share");
      const present = await bindingOf(tx, state.table.id, column);
      await tx
        .insert(maskBindings)
        .values({ tableId: state.table.id, onColumn: stringifyJson(column), functionId })
        .onConflictDoUpdate({ target: [maskBindings.tableId, maskBindings.onColumn], set: { functionId } });
      const detail = {
        principal: PUBLIC_ROLE,
        column,
        function: resourceOf(udf).name,
        replaced: functionName(present),
      };
      await audit(tx, auditEntry(context, resource, detail));
    };
  });
}

const databases = alias(objects, "databases");
const udfs = alias(objects, "udfs");
const udfDatabases = alias(objects, "udf_databases");
const udfCatalogs = alias(objects, "udf_catalogs");

async function bindingsWhere(db: Database, where: SQL | undefined, limit?: number): Promise<MaskBinding[]> {
  const query = db
    .select({
      binding: maskBindings,
      table: { database: databases.name, object: objects.name },
      mask: { catalog: udfCatalogs.name, database: udfDatabases.name, object: udfs.name },
    })
    .from(maskBindings)
    .innerJoin(objects, eq(objects.id, maskBindings.tableId))
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .leftJoin(udfs, eq(udfs.id, maskBindings.functionId))
    .leftJoin(udfDatabases, eq(udfDatabases.id, udfs.parentId))
    .leftJoin(udfCatalogs, eq(udfCatalogs.id, udfs.catalogId))
    .where(where)
    .orderBy(maskBindings.id);
  return (await (limit ? query.limit(limit) : query)).map(({ binding, table, mask }) => ({
    id: binding.id,
    table,
    column: parseStored<string>(binding.onColumn),
    mask:
      mask?.catalog && mask.database && mask.object
        ? { catalog: mask.catalog, database: mask.database, object: mask.object }
        : null,
  }));
}

async function bindingOf(db: Database, tableId: string, column: string): Promise<MaskBinding | undefined> {
  const where = and(eq(maskBindings.tableId, tableId), eq(maskBindings.onColumn, stringifyJson(column)));
  return (await bindingsWhere(db, where))[0];
}

function functionName(binding: MaskBinding | undefined): string | undefined {
  return binding?.mask ? `${binding.mask.database}.${binding.mask.object}` : undefined;
}

/** Of a table that the caller has opened. */
export function bindingsOn(context: CatalogContext, tableId: string): Promise<MaskBinding[]> {
  return bindingsWhere(context.services.db, eq(maskBindings.tableId, tableId));
}

/** Those on tables that the caller may read, in the order in which they were made. */
export function listBindings(
  context: CatalogContext,
  { database, object }: { readonly database?: string | undefined; readonly object?: string | undefined },
  afterId: number,
  size: number,
): Promise<MaskBinding[]> {
  const visible = visibleAcross(context, context.catalog.id, "TABLE");
  const where = and(
    eq(objects.catalogId, context.catalog.id),
    isNull(objects.droppedAt),
    isNull(databases.droppedAt),
    database === undefined ? undefined : eq(databases.name, database),
    object === undefined ? undefined : eq(objects.name, object),
    visible && sql`(${databases.id} in ${visible.wholeDatabases} or ${visible.singly(sql`true`)})`,
    gt(maskBindings.id, afterId),
  );
  return bindingsWhere(context.services.db, where, size);
}

/** @param isMeant Whether the column's binding is the one that the caller expects. */
export async function unbindMask(
  context: CatalogContext,
  table: Identifier,
  column: string,
  isMeant: (binding: MaskBinding) => boolean,
): Promise<void> {
  const state = await openToManage(context, mainOf(table));
  const resource = resourceOf(state);
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const binding = await bindingOf(tx, state.table.id, column);
    if (!binding || !isMeant(binding))
      throw notFound("MASK_BINDING", column, `Column ${quote(column)} of ${resource.name} has no such mask.`);
    await tx.delete(maskBindings).where(eq(maskBindings.id, binding.id));
    await audit(tx, auditEntry(context, resource, { principal: PUBLIC_ROLE, column, dropped: functionName(binding) }));
  });
}
