import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { labels } from "../../db/schema/labels.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { branches } from "../../db/schema/tables.ts";
import { groupBy } from "../../expression/groups.ts";
import { parseStored } from "../../paimon/json.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { Field } from "../../paimon/types/column-type.ts";
import { MAIN } from "../core/names.ts";

/** All of an object that a search can match. */
export interface Source {
  readonly id: string;
  readonly catalogId: string;
  readonly name: string;
  readonly comment: string | undefined;
  readonly fields: readonly Field[];
  readonly labels: readonly { readonly fieldId: number; readonly key: string; readonly value: string }[];
  /** A semantic view's model. */
  readonly content: string | undefined;
}

/** What the stored definitions of the various kinds have for a search. */
interface Definition {
  readonly comment?: string | null;
  readonly options?: { readonly comment?: string };
  readonly fields?: Field[];
  readonly content?: string;
}

/** Of stored text, in memory at one time. A larger object is read alone. */
const BATCH_BYTES = 2_000_000;
const BATCH_OBJECTS = 250;

const definition = sql<string>`coalesce(
  (select ${branches.definition} from ${branches} where ${and(eq(branches.tableId, objects.id), eq(branches.name, MAIN))}),
  ${objects.definition})`;

const labelBytes = sql`octet_length(${labels.key}) + octet_length(${labels.value})`;

const storedBytes = sql`octet_length(${definition})
  + (select coalesce(sum(${labelBytes}), 0) from ${labels} where ${eq(labels.objectId, objects.id)})`.mapWith(Number);

/** Those of the objects that still exist, in the order of their ids. */
export async function inBatches(db: Database, ids: readonly string[]): Promise<string[][]> {
  if (ids.length === 0) return [];
  const rows = await db
    .select({ id: objects.id, bytes: storedBytes })
    .from(objects)
    .where(and(isAnyOf(objects.id, ids, "uuid"), sql`${objects.kind} <> 'CATALOG'`))
    .orderBy(objects.id);
  const batches: string[][] = [];
  let room = 0;
  for (const { id, bytes } of rows) {
    if (bytes > room || batches.at(-1)?.length === BATCH_OBJECTS) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= bytes;
  }
  return batches;
}

/** An object may have any number of labels, so those that lie past what is searched of it are not read. */
function readLabels(db: Database, ids: readonly string[]): Promise<(typeof labels.$inferSelect)[]> {
  const { objectId, fieldId, key, value } = labels;
  const soFar = sql`sum(${labelBytes}) over (partition by ${objectId} order by ${fieldId}, ${key})`.as("so_far");
  const all = db
    .select({ objectId, fieldId, key, value, soFar })
    .from(labels)
    .where(isAnyOf(objectId, ids, "uuid"))
    .as("counted");
  return db
    .select({ objectId: all.objectId, fieldId: all.fieldId, key: all.key, value: all.value })
    .from(all)
    .where(sql`${all.soFar} <= ${LIMITS.searchedText}::int`)
    .orderBy(all.fieldId, all.key);
}

function commentOf(kind: ObjectRow["kind"], { comment, options }: Definition): string | undefined {
  return (kind === "DATABASE" ? options?.comment : comment) || undefined;
}

/** @param batch One of those that `inBatches` gives. */
export async function readSources(db: Database, batch: readonly string[]): Promise<Source[]> {
  const rows = await db
    .select({ id: objects.id, catalogId: objects.catalogId, kind: objects.kind, name: objects.name, definition })
    .from(objects)
    .where(isAnyOf(objects.id, batch, "uuid"));
  const labelsOf = groupBy(await readLabels(db, batch), ({ objectId }) => objectId);
  return rows.map(({ kind, definition, ...object }) => {
    const stored = parseStored<Definition>(definition);
    return {
      ...object,
      comment: commentOf(kind, stored),
      fields: stored.fields ?? [],
      labels: (labelsOf.get(object.id) ?? []).map((label) => ({ ...label, value: parseStored<string>(label.value) })),
      content: stored.content,
    };
  });
}
