import { notFound } from "../../../paimon/errors.ts";
import type { CatalogContext } from "../context.ts";
import { demandRead, type Member, resourceOf } from "./guard.ts";

/** The subtype of a table in a format that Paimon cannot read. In all else it is kept as a format table is. */
export const HIVE_ONLY = "hive-table";

export function speaksHive(context: CatalogContext): boolean {
  return "hive" in context;
}

/** To any other client a Hive-only table is missing, though its name is taken. */
export function hideHiveOnly(context: CatalogContext, member: Member): void {
  if (member.object.subtype !== HIVE_ONLY || speaksHive(context)) return;
  demandRead(context, member);
  const { type, name } = resourceOf(member);
  throw notFound(type, name, `Table ${name} is in a Hive format that Paimon cannot read. Use the LAS or DLF API.`);
}
