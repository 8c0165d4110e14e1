import type { CatalogContext } from "../../catalog/core/context.ts";
import { spellMember } from "../../catalog/hive/names.ts";
import type { Identifier } from "../../generated/types.ts";
import type { Session } from "./handler.ts";

export interface NamesTable {
  readonly CatalogId?: string;
  readonly DatabaseName: string;
  readonly TableName: string;
}

/** The catalog, and the table's or view's name as it is stored. */
export async function locate(input: NamesTable, { open }: Session): Promise<[CatalogContext, Identifier]> {
  const context = await open(input.CatalogId);
  return [
    context,
    await spellMember(context, ["TABLE", "VIEW"], { database: input.DatabaseName, object: input.TableName }),
  ];
}
