import { sql } from "drizzle-orm";
import type { Identifier } from "../../../generated/types.ts";
import { alreadyExists } from "../../../paimon/errors.ts";
import type { CatalogContext } from "../../core/context.ts";
import { findChild } from "../../core/objects/find.ts";
import { checkTableNameUnreserved } from "../../core/objects/pending-renames.ts";
import type { Precondition } from "../../core/objects/write.ts";
import { SQL_VIEW } from "../../views.ts";

// In Hive, tables and views share one namespace. The database's unique index covers each kind apart, as Paimon has it.

const NAME_LOCK = 0x6e616d65;

/**
 * The precondition of a write that gives a table or view this name: nothing of the other kind has the name, or is
 * taking it.
 */
export function freeOfOtherKind(
  { catalog }: CatalogContext,
  name: Identifier,
  own: "TABLE" | "VIEW",
  also?: Precondition,
): Precondition {
  return async (tx) => {
    await also?.(tx);
    const database = await findChild(tx, catalog.id, "DATABASE", name.database);
    // The write itself reports that.
    if (!database) return;
    await tx.execute(sql`select pg_advisory_xact_lock(${NAME_LOCK}::int, hashtext(${database.id + name.object}))`);
    // The reservation first: it ends only as the table takes the name, so one of the two checks sees the rename.
    if (own === "VIEW") await checkTableNameUnreserved(tx, database, name.object);
    const other = await findChild(tx, database.id, own === "VIEW" ? "TABLE" : "VIEW", name.object);
    if (other && (other.kind === "TABLE" || other.subtype === SQL_VIEW.subtype)) {
      throw alreadyExists("TABLE", `${name.database}.${name.object}`);
    }
  };
}
