import type { ObjectRow } from "../../db/schema/objects.ts";
import { parseStored } from "../../paimon/json.ts";

/** What LAS or DLF sent about an object and the catalog's model has no field for. It is only stored and returned. */
export function attributesOf<Attributes>({ definition }: Pick<ObjectRow, "definition">): Partial<Attributes> {
  return parseStored<{ attributes?: Partial<Attributes> }>(definition).attributes ?? {};
}
