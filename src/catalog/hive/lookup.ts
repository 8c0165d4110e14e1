import { mayManage } from "../../access/rights.ts";
import type { Access, Identifier } from "../../generated/types.ts";
import { type Need, openTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { findChild, findDatabase, type MemberKind, resolveMember } from "../core/objects/find.ts";
import { type Member, mayKnowOfAbsence, mayRead, refusal, resourceOf } from "../core/objects/guard.ts";
import type { TableRef } from "../state/ref.ts";
import type { TableState } from "../state/table.ts";
import { SQL_VIEW } from "../views.ts";

/** Tables of every format, including those that Paimon cannot read. */
export const ANY_TABLE = { kind: "TABLE", includeHiveOnly: true } satisfies MemberKind;

/** Hive has no branches, so a name means the main one. */
export function mainOf({ database, object }: Identifier): TableRef {
  return { database, object, branch: MAIN, includeHiveOnly: true };
}

export function openMain(context: CatalogContext, name: Identifier, need: Need): Promise<TableState> {
  return openTable(context, mainOf(name), need);
}

/** In Hive, tables and views share one namespace. If both have the name, the table wins. Checks no access. */
export async function kindNamed(context: CatalogContext, name: Identifier): Promise<"TABLE" | "VIEW" | undefined> {
  const { db } = context.services;
  const database = await findDatabase(context, name.database);
  if (!database) return undefined;
  if (await findChild(db, database.id, "TABLE", name.object)) return "TABLE";
  return (await findChild(db, database.id, "VIEW", name.object))?.subtype === SQL_VIEW.subtype ? "VIEW" : undefined;
}

/** Undefined if the name is not a view's. A refusal is worded as for a table, so that it does not reveal which it is. */
export async function findView(context: CatalogContext, name: Identifier, need: Access): Promise<Member | undefined> {
  if ((await kindNamed(context, name)) !== "VIEW") return undefined;
  const view = await resolveMember(context, SQL_VIEW, name, need);
  if (!mayRead(context, view)) throw refusal(context, need, { ...resourceOf(view), type: "TABLE" });
  return view;
}

/** Whether a grant on this name is one on a view. Someone who may not know that is refused as if it were a table. */
export async function isViewToGrant(context: CatalogContext, name: Identifier): Promise<boolean> {
  if ((await kindNamed(context, name)) !== "VIEW") return false;
  const { database, object } = await resolveMember(context, SQL_VIEW, name, "GRANT");
  return mayManage(context, object) || mayKnowOfAbsence(context, database);
}
