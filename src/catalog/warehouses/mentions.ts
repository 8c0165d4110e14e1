import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { partitionAttributes, tableVersions } from "../../db/schema/hive.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";

// Hive clients send back the locations that they were told, as a database's option or a SerDe's `path`, and those are
// stored as given. The JSON is edited as text, since Postgres cannot parse all that it may hold, such as U+0000.

/** 2 for JSON that is itself kept in a JSON string, as a table's attributes are in its former versions. */
type Depth = 1 | 2;

/** How a text is spelled inside a JSON string. */
function escaped(text: SQLWrapper): SQL {
  return sql`left(substr(to_json((${text})::text)::text, 2), -1)`;
}

/** The start of a string that names the location, followed by `next`. */
function spelling(location: SQLWrapper, next: "" | "/" | '"', depth: Depth): SQL {
  const once = sql`'"' || ${escaped(location)} || ${next}::text`;
  return depth === 1 ? once : escaped(once);
}

function mentions(json: SQLWrapper, location: SQLWrapper, depth: Depth = 1): SQL {
  return sql`strpos(${json}, ${spelling(location, "", depth)}) > 0`;
}

/** Changes the strings that name `from` or something in it. */
function rewritten(json: SQLWrapper, from: SQLWrapper, to: SQLWrapper, depth: Depth = 1): SQL {
  const replaced = (text: SQLWrapper, next: "/" | '"'): SQL =>
    sql`replace(${text}, ${spelling(from, next, depth)}, ${spelling(to, next, depth)})`;
  return replaced(replaced(json, "/"), '"');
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
    .set({ content: rewritten(tableVersions.content, from, to, 2) })
    .from(tables)
    .where(and(eq(tables.id, tableVersions.tableId), which, mentions(tableVersions.content, from, 2)));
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
