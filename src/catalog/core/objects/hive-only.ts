import { notFound } from "../../../paimon/errors.ts";
import type { CatalogContext } from "../context.ts";
import { lacking, type Member, mayRead, resourceOf } from "./guard.ts";

/** The subtype of a table in a format that Paimon cannot read. In all else it is kept as a format table is. */
export const HIVE_ONLY = "hive-table";

/** Which tables a look-up by name finds. */
export interface TableSearch {
  readonly includeHiveOnly?: boolean;
}

/** Reports a Hive-only table as missing, though its name is taken, unless the search includes such tables. */
export function hideHiveOnly(context: CatalogContext, member: Member, search: TableSearch, need: string): void {
  if (member.object.subtype !== HIVE_ONLY || search.includeHiveOnly) return;
  if (!mayRead(context, member)) throw lacking(context, need, member);
  const { type, name } = resourceOf(member);
  throw notFound(type, name, `Table ${name} is in a Hive format that Paimon cannot read. Use the LAS or DLF API.`);
}
