import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import type { Member } from "../../core/objects/guard.ts";
import { schemaOf, type TableState } from "../../state/table.ts";

/** A table's definition. Hive knows no branches, so it is that of the main one. */
export interface TableRecord extends Member {
  readonly location: string;
  readonly external: boolean;
  readonly schema: StoredSchema;
}

export function recordOf({ database, object, table, branch }: TableState): TableRecord {
  return { database, object, location: table.location, external: table.external, schema: schemaOf(branch) };
}
