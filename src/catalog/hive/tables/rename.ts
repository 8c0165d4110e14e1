import type { Identifier, Rename } from "../../../generated/types.ts";
import { changeTable } from "../../changes/change.ts";
import type { Effect } from "../../changes/effects.ts";
import { auditEntry } from "../../core/audit.ts";
import type { CatalogContext } from "../../core/context.ts";
import { checkName } from "../../core/names.ts";
import { resourceOf } from "../../core/objects/guard.ts";
import { authorizeRename, reserveTableName } from "../../core/objects/rename.ts";
import type { Precondition } from "../../core/objects/write.ts";
import type { TableState } from "../../state/table.ts";
import { renameTable } from "../../tables/alter.ts";
import { renameView } from "../../views.ts";
import { ANY_TABLE, findView, openMain } from "../lookup.ts";
import { type NewDefinition, planRedefinition, type Redefine, replacingView } from "./alter.ts";

/**
 * One change with both effects. The new name is reserved in the transaction that records the intent, before the schema
 * file is written, and taken in the one that records the schema.
 */
async function renameAndRedefine(
  context: CatalogContext,
  state: TableState,
  to: Identifier,
  redefine: Redefine,
  precondition?: Precondition,
): Promise<void> {
  checkName("table", to.object);
  const destination = await authorizeRename(context, ANY_TABLE, state, to);
  const reserve: Precondition = async (tx) => {
    await precondition?.(tx);
    await reserveTableName(tx, state, destination);
  };
  await changeTable(context, state, { precondition: reserve }, async (held) => {
    const change = await planRedefinition(context, held, redefine, true);
    const rename: Effect = {
      do: "renameTable",
      branchId: held.branch.id,
      fromDatabaseId: state.database.id,
      databaseId: destination.database.id,
      name: to.object,
    };
    const detail = { to: resourceOf(destination).name, schemaId: held.branch.schemaId + 1 };
    return { ...change, effects: [...change.effects, rename], audit: auditEntry(context, resourceOf(state), detail) };
  });
}

/** With a definition, the name and the definition both change, or neither does. */
export async function renameTableOrView(
  context: CatalogContext,
  names: Rename,
  definition: NewDefinition | undefined,
  precondition?: Precondition,
): Promise<void> {
  if (await findView(context, names.source, "ALTER")) {
    const redefine = definition && replacingView(definition.asView());
    return renameView(context, names, { precondition, redefine });
  }
  const state = await openMain(context, names.source, "alter");
  if (definition) await renameAndRedefine(context, state, names.destination, definition.asTable, precondition);
  else await renameTable(context, names, ANY_TABLE, precondition);
}
