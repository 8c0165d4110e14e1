import { type CallerAt, needsTrust, type Securable } from "../../access/rights.ts";
import type { Options } from "../../paimon/schema/options.ts";
import { withoutStatistics } from "../../paimon/schema/statistics-options.ts";

/** A definition of the table, without what follows from its rows if those are closed to the caller. */
export function visibleSchema<Schema extends { readonly options: Options }>(
  callerAt: CallerAt,
  table: Securable,
  schema: Schema,
): Schema {
  return needsTrust(callerAt, table) ? { ...schema, options: withoutStatistics(schema.options) } : schema;
}
