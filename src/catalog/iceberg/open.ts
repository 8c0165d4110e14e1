import { notFound } from "../../paimon/errors.ts";
import { admit, openTable } from "../changes/open.ts";
import { offerFor, served } from "../copies/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { absence, TABLE } from "../core/objects/find.ts";
import { demandNoRules, maySelect, resourceOf } from "../core/objects/guard.ts";
import type { CachedTable } from "../state/cache.ts";
import { lookUp } from "../state/lookup.ts";
import { isTableName, type TableRef, tableRef } from "../state/ref.ts";
import { isPaimonTable, type TableState } from "../state/table.ts";
import { isHidden, type Namespace } from "./browse.ts";

export interface IcebergName {
  readonly namespace: Namespace;
  readonly table: string;
  readonly prefetched?: CachedTable | undefined;
}

/** Undefined for a name such as `t$files`, which a client tries as a table's before it answers for it itself. */
export function refOf({ namespace, table, prefetched }: IcebergName): TableRef | undefined {
  return isTableName(table) ? tableRef({ database: namespace.join("."), table }, prefetched) : undefined;
}

async function resolve(context: CatalogContext, name: IcebergName): Promise<TableRef> {
  const ref = refOf(name);
  if (ref && !(await isHidden(context, name.namespace))) return ref;
  throw notFound("TABLE", [...name.namespace, name.table].join("."));
}

/** For a caller who is about to read every row and column of the table's files. */
export async function openForIceberg(context: CatalogContext, name: IcebergName): Promise<TableState> {
  const ref = await resolve(context, name);
  const found = await lookUp(context, ref);
  if (!found) throw await absence(context, TABLE, ref, "SELECT");
  const copy = served(await offerFor(context, found, ref.branch, "appliesNoRules"));
  if (copy) return copy;
  // Only one who may read the table is told of a rule on it.
  if (maySelect(context, found.object)) demandNoRules(context, found, "Iceberg clients");
  return admit(context, found, ref, "select");
}

export function demandPaimonTable(state: TableState): TableState {
  if (isPaimonTable(state)) return state;
  const { type, name } = resourceOf(state);
  throw notFound(
    type,
    name,
    `Table ${name} is of type ${state.object.subtype}. Iceberg clients see only Paimon tables.`,
  );
}

/** Passes for the tables that a listing shows. */
export async function demandListed(context: CatalogContext, name: IcebergName): Promise<void> {
  demandPaimonTable(await openTable(context, await resolve(context, name), "read"));
}
