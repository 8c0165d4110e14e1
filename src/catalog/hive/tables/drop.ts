import type { Identifier } from "../../../generated/types.ts";
import type { CatalogContext } from "../../core/context.ts";
import type { Precondition } from "../../core/objects/write.ts";
import { dropTable } from "../../tables/alter.ts";
import { dropObject } from "../../trash/drop.ts";
import { ANY_TABLE, findView } from "../lookup.ts";

export function dropHiveTable(context: CatalogContext, name: Identifier, precondition?: Precondition): Promise<void> {
  return dropTable(context, name, ANY_TABLE, precondition);
}

export async function dropTableOrView(
  context: CatalogContext,
  name: Identifier,
  precondition?: Precondition,
): Promise<void> {
  const view = await findView(context, name, "DROP");
  await (view ? dropObject(context, view, precondition) : dropHiveTable(context, name, precondition));
}
