import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { bytesOf, fillPage } from "../../../db/large-pages.ts";
import { tableVersions } from "../../../db/schema/hive.ts";
import type { ObjectRow } from "../../../db/schema/objects.ts";
import { type CatalogError, invalid, notFound } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { audit, auditEntry } from "../../core/audit.ts";
import type { CatalogContext } from "../../core/context.ts";
import { demand, resourceOf } from "../../core/objects/guard.ts";
import { type TableRecord, visibleRecord } from "./record.ts";

// A version is a definition, not a snapshot. Its number is its schema's id, and the current definition is the newest.

type Content = Pick<TableRecord, "schema"> & Pick<ObjectRow, "definition" | "updatedAt">;

export function versionContent({ schema, object: { definition, updatedAt } }: TableRecord): string {
  return stringifyJson({ schema, definition, updatedAt } satisfies Content);
}

function noSuchVersion(table: TableRecord, id: number): CatalogError {
  return notFound("VERSION", String(id), `Table ${resourceOf(table).name} has no version ${id}.`);
}

/** Newest first. `next` is the number below which the list goes on, if it may. */
export async function listVersions(
  context: CatalogContext,
  table: TableRecord,
  size: number,
  before = Number.POSITIVE_INFINITY,
): Promise<{ items: TableRecord[]; next: number | undefined }> {
  const present = table.schema.id < before ? [table] : [];
  const older = lt(tableVersions.versionId, Math.min(before, table.schema.id));
  const query = context.services.db
    .select({ content: tableVersions.content, bytes: bytesOf(tableVersions.content) })
    .from(tableVersions)
    .where(and(eq(tableVersions.tableId, table.object.id), older));
  const { rows, isFull } = await fillPage(query, desc(tableVersions.versionId), size - present.length);
  const former = rows.map((row) => {
    const { schema, ...object } = parseStored<Content>(row.content);
    return visibleRecord(context, { ...table, schema, object: { ...table.object, ...object } });
  });
  const items = [...present, ...former];
  return { items, next: isFull ? items.at(-1)?.schema.id : undefined };
}

export async function getVersion(context: CatalogContext, table: TableRecord, id: number): Promise<TableRecord> {
  const [found] = (await listVersions(context, table, 1, id + 1)).items;
  if (found?.schema.id !== id) throw noSuchVersion(table, id);
  return found;
}

/** All of them go, or none. */
export async function deleteVersions(
  context: CatalogContext,
  table: TableRecord,
  ids: readonly number[],
): Promise<void> {
  demand(context, table, "ALTER");
  const resource = resourceOf(table);
  if (ids.includes(table.schema.id)) {
    throw invalid(`Version ${table.schema.id} is the current definition of ${resource.name}, and cannot be deleted.`);
  }
  if (ids.length === 0) return;
  await context.services.db.transaction(async (tx) => {
    const deleted = await tx
      .delete(tableVersions)
      .where(and(eq(tableVersions.tableId, table.object.id), inArray(tableVersions.versionId, [...ids])))
      .returning({ id: tableVersions.versionId });
    const gone = new Set(deleted.map(({ id }) => id));
    const missing = ids.find((id) => !gone.has(id));
    if (missing !== undefined) throw noSuchVersion(table, missing);
    await audit(tx, auditEntry(context, resource, { versions: gone.size, first: ids[0] }));
  });
}
