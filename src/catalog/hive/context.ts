import type { ObjectRow } from "../../db/schema/objects.ts";
import { parseStored } from "../../paimon/json.ts";
import type { CatalogContext } from "../core/context.ts";

/** A request in a protocol that follows Hive's model. Only such a request finds Hive-only tables. */
export interface HiveContext extends CatalogContext {
  readonly hive: true;
}

/** What such a protocol said of an object beyond the catalog's own model. It is kept, and never acted on. */
export function attributesOf<Attributes>({ definition }: Pick<ObjectRow, "definition">): Partial<Attributes> {
  return parseStored<{ attributes?: Partial<Attributes> }>(definition).attributes ?? {};
}
