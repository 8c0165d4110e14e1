import { and, arrayOverlaps, eq, not, or, type SQL, sql } from "drizzle-orm";
import { visibleAcross, visibleDatabases } from "../../access/visibility.ts";
import { isAnyOf } from "../../db/lists.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { objects } from "../../db/schema/objects.ts";
import type { CatalogContext } from "../core/context.ts";
import { TYPES_FOR_NARROWED } from "./types.ts";

const MEMBER_KINDS = ["TABLE", "VIEW", "FUNCTION"] as const;

/** A condition on `objects`. */
function mayReadObject(context: CatalogContext): SQL | undefined {
  const { id } = context.catalog;
  const members = MEMBER_KINDS.map((kind) => {
    const visible = visibleAcross(context, id, kind);
    const isVisible = visible && or(sql`${objects.parentId} in ${visible.wholeDatabases}`, visible.singly(sql`true`));
    return and(eq(objects.kind, kind), isVisible);
  });
  return or(and(eq(objects.kind, "DATABASE"), visibleDatabases(context, id)), ...members);
}

/** Those of the objects that the caller may not read now. They have their events only as a former reader. */
export async function outOfReach(context: CatalogContext, ids: readonly string[]): Promise<Set<string>> {
  if (context.caller.admin || ids.length === 0) return new Set();
  const readable = await context.services.db
    .select({ id: objects.id })
    .from(objects)
    .where(and(isAnyOf(objects.id, ids, "uuid"), mayReadObject(context)));
  const hidden = new Set(ids);
  for (const { id } of readable) hidden.delete(id);
  return hidden;
}

/**
 * A condition on the audit log's entries, left-joined to their objects. It goes by the caller's present access, and not
 * by what they had when the event happened.
 * @param closed The tables on which the caller is narrowed.
 */
export function visibleEvents(context: CatalogContext, closed: ReadonlySet<string>): SQL | undefined {
  if (context.caller.admin) return undefined;
  const { objectId, feedType, feedReaders } = auditEntries;
  const isOpen = or(not(isAnyOf(objectId, [...closed], "uuid")), isAnyOf(feedType, TYPES_FOR_NARROWED));
  return or(and(mayReadObject(context), isOpen), arrayOverlaps(feedReaders, [...context.caller.principals]));
}
