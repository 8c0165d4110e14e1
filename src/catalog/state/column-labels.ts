import { and, eq, ne, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { labels, WHOLE_OBJECT } from "../../db/schema/labels.ts";
import { type BranchRow, branches } from "../../db/schema/tables.ts";
import { parseStored } from "../../paimon/json.ts";
import type { TableDefinition } from "../../paimon/schema/table-schema.ts";
import { type Field, isRow } from "../../paimon/types/column-type.ts";
import { MAIN } from "../core/names.ts";

function fieldsOf({ definition }: Pick<BranchRow, "definition">): readonly Field[] {
  return parseStored<TableDefinition>(definition).fields;
}

function fieldsWithin({ type }: Field): readonly Field[] {
  return isRow(type) ? type.fields : [];
}

export async function findColumnId(
  db: Database,
  tableId: string,
  path: readonly string[],
  hold: boolean,
): Promise<number | undefined> {
  const query = db
    .select({ definition: branches.definition })
    .from(branches)
    .where(and(eq(branches.tableId, tableId), eq(branches.name, MAIN)));
  const [main] = await (hold ? query.for("share") : query);
  let fields = main ? fieldsOf(main) : [];
  let found: Field | undefined;
  for (const name of path) {
    found = fields.find((field) => field.name === name);
    fields = found ? fieldsWithin(found) : [];
  }
  return found?.id;
}

/** The new id of each column that lives on. */
function successors(
  before: readonly Field[],
  after: readonly Field[],
  by: "id" | "name",
  found = new Map<number, number>(),
): Map<number, number> {
  const remaining = new Map(after.map((field) => [field[by], field]));
  for (const field of before) {
    const successor = remaining.get(field[by]);
    if (!successor) continue;
    found.set(field.id, successor.id);
    successors(fieldsWithin(field), fieldsWithin(successor), by, found);
  }
  return found;
}

/**
 * Removes the labels of columns that a new schema lacks, since a rollback lets their ids be used again.
 * Call it once the branch's row has been written, so that no label is being set meanwhile.
 * @param by What makes a column the same one. A table that is replaced numbers its columns afresh.
 */
export async function carryColumnLabels(
  tx: Database,
  before: BranchRow,
  fields: readonly Field[],
  by: "id" | "name",
): Promise<void> {
  if (before.name !== MAIN) return;
  const taken = await tx
    .delete(labels)
    .where(and(eq(labels.objectId, before.tableId), ne(labels.fieldId, WHOLE_OBJECT)))
    .returning();
  if (taken.length === 0) return;
  const ids = successors(fieldsOf(before), fields, by);
  const kept = JSON.stringify(taken.map(({ fieldId, key, value }) => ({ id: ids.get(fieldId), key, value })));
  await tx.insert(labels).select(sql`
    select ${before.tableId}::uuid, id, key, value
    from json_to_recordset(${kept}::text::json) as kept(id int, key text, value text) where id is not null`);
}
