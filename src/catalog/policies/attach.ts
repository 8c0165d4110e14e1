import { alreadyExists, invalid } from "../../paimon/errors.ts";
import { changeTable, type Transaction } from "../changes/change.ts";
import { checkTableId } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { absence, TABLE } from "../core/objects/find.ts";
import { demandManage, type Member, resourceOf } from "../core/objects/guard.ts";
import { hideHiveOnly } from "../core/objects/hive-only.ts";
import { requirePrincipal } from "../core/principals.ts";
import { lookUp } from "../state/lookup.ts";
import { type BranchSchemas, branchSchemas, hasQueryAuth, QUERY_AUTH } from "../state/policies/branch-schemas.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, hasBranch, isPaimonTable, type TableState } from "../state/table.ts";

/** Touches no file, so that policies can be listed and dropped whatever state the table's storage is in. */
export async function openToManage(context: CatalogContext, ref: TableRef, id?: string): Promise<TableState> {
  if (ref.branch !== MAIN)
    throw invalid("Policies and protected copies belong to a whole table. Name the table without a branch.");
  const found = await lookUp(context, ref);
  if (!found || !hasBranch(found)) throw await absence(context, TABLE, ref, "GRANT");
  hideHiveOnly(context, found, ref, "GRANT");
  demandManage(context, found);
  checkTableId(found, id);
  return found;
}

export function demandManaged(member: Member, external: boolean): void {
  if (!external && isPaimonTable(member)) return;
  const resource = resourceOf(member);
  const what = external ? "is external" : `is of type ${member.object.subtype}`;
  const message = `Table ${resource.name} ${what}, so engines would ignore its policies and column grants. They need a managed Paimon table.`;
  throw invalid(message, resource);
}

export function demandQueryAuth(member: Member, schemas: BranchSchemas): void {
  const { type, name } = resourceOf(member);
  for (const [branch, schema] of schemas) {
    if (hasQueryAuth(schema)) continue;
    const message = `Engines would ignore this rule on table ${branchResource(member, branch).name}. Set its option ${QUERY_AUTH} to true first.`;
    // Paimon's clients expect a conflict here.
    throw alreadyExists(type, name, message);
  }
}

/**
 * Adds a policy or column grant while no schema of the table can change, and only if engines would ask for it.
 * @param plan Refuses one that does not fit the schemas, or gives the transaction that stores it.
 */
export async function attachPolicy(
  context: CatalogContext,
  state: TableState,
  principal: string,
  plan: (schemas: BranchSchemas) => Transaction | Promise<Transaction>,
): Promise<void> {
  const { db } = context.services;
  demandManaged(state, state.table.external);
  await changeTable(context, state, {}, async (held) => {
    const schemas = await branchSchemas(db, held.table.id);
    demandQueryAuth(held, schemas);
    await requirePrincipal(db, principal);
    return plan(schemas);
  });
}
