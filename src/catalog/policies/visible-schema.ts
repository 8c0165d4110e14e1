import { type CallerAt, isBoundByRules, type Securable } from "../../access/rights.ts";
import type { Options } from "../../paimon/schema/options.ts";
import { withoutStatistics } from "../../paimon/schema/statistics-options.ts";

/** A definition of the table, without what follows from its rows if rules bind the caller: no engine filters that. */
export function visibleSchema<Schema extends { readonly options: Options }>(
  callerAt: CallerAt,
  table: Securable,
  schema: Schema,
): Schema {
  return isBoundByRules(callerAt, table) ? { ...schema, options: withoutStatistics(schema.options) } : schema;
}
