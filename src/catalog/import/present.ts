import { eq } from "drizzle-orm";
import { locations } from "../../db/schema/objects.ts";
import { invalid } from "../../paimon/errors.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { lookUpById } from "../state/lookup.ts";
import { isDropped, type TableLookup } from "../state/table.ts";
import type { Candidate } from "./checks.ts";
import { KEPT_ELSEWHERE } from "./protection.ts";

/** The table that has exactly this directory, in any catalog. */
export async function tableAt({ services }: CatalogContext, key: string): Promise<TableLookup | undefined> {
  const [claim] = await services.db.select().from(locations).where(eq(locations.key, key));
  return claim?.partition === "" ? lookUpById(services, claim.tableId, MAIN) : undefined;
}

/** How the table that is there differs from what was asked for. Throws unless it is a live one of this catalog. */
export async function noteOnPresent(
  context: CatalogContext,
  table: Candidate,
  found: TableLookup,
): Promise<string | undefined> {
  const { database, object } = found;
  const name = `${database.name}.${object.name}`;
  if (isDropped(found)) throw invalid("It belongs to a table that is in the trash.");
  if (object.catalogId !== context.catalog.id) {
    const other = await catalogWithId(context.services, object.catalogId);
    throw invalid(`Its directory is that of table ${name} in catalog ${other.name}.`);
  }
  const notes = [
    (database.name !== table.database || object.name !== table.name) && `The catalog has it as ${name}.`,
    found.table.external && "It is registered as an external table, which can have no policies.",
    table.external &&
      !(found.table.external || object.protected) &&
      `${KEPT_ELSEWHERE} \`lakeward trash protect\` prevents that.`,
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}
