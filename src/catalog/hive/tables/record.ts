import type { CallerAt } from "../../../access/rights.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import type { Member } from "../../core/objects/guard.ts";
import { visibleSchema } from "../../policies/visible-schema.ts";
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

export function visibleRecord(callerAt: CallerAt, record: TableRecord): TableRecord {
  return { ...record, schema: visibleSchema(callerAt, record.object, record.schema) };
}
