import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { partitionAttributes, tableVersions } from "../../db/schema/hive.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";

// Hive clients send back the locations that they were told, as a database's option or a SerDe's `path`, and those are
// stored as given. The JSON is edited as text, since Postgres cannot parse all that it may hold, such as U+0000.

/** A JSON string without its closing quote. */
function opening(text: SQLWrapper): SQL {
  return sql`left(to_json((${text})::text)::text, -1)`;
}

function mentions(json: SQLWrapper, location: SQLWrapper): SQL {
  return sql`strpos(${json}, ${opening(location)}) > 0`;
}

/** Changes the strings that name `from` or something in it. */
function rewritten(json: SQLWrapper, from: SQLWrapper, to: SQLWrapper): SQL {
  const [old, next] = [opening(from), opening(to)];
  return sql`replace(replace(${json}, ${old} || '/', ${next} || '/'), ${old} || '"', ${next} || '"')`;
}

/** Call it while the tables still have their old locations. `to` is an expression on `tables`. */
export async function rewriteTableMentions(tx: Database, which: SQL | undefined, to: SQL): Promise<void> {
  const from = tables.location;
  const { attributes, branchId } = partitionAttributes;
  await tx
    .update(objects)
    .set({ definition: rewritten(objects.definition, from, to) })
    .from(tables)
    .where(and(eq(tables.id, objects.id), which, mentions(objects.definition, from)));
  await tx
    .update(tableVersions)
    .set({ content: rewritten(tableVersions.content, from, to) })
    .from(tables)
    .where(and(eq(tables.id, tableVersions.tableId), which, mentions(tableVersions.content, from)));
  await tx
    .update(partitionAttributes)
    .set({ attributes: rewritten(attributes, from, to) })
    .from(tables)
    .innerJoin(branches, eq(branches.tableId, tables.id))
    .where(and(eq(branches.id, branchId), which, mentions(attributes, from)));
}

export async function rewriteDatabaseMentions(
  tx: Database,
  catalogId: string,
  from: string,
  to: string,
): Promise<void> {
  const directoryIn = (warehouse: string): SQL => sql`${warehouse}::text || '/' || ${objects.name} || '.db'`;
  await tx
    .update(objects)
    .set({ definition: rewritten(objects.definition, directoryIn(from), directoryIn(to)) })
    .where(and(eq(objects.parentId, catalogId), mentions(objects.definition, directoryIn(from))));
}
