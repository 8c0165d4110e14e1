import { partsOf } from "../../paimon/exact/columns.ts";
import { scanOption } from "../../paimon/exact/rules.ts";
import { quote } from "../../paimon/json-object.ts";
import { isTrue } from "../../paimon/schema/options.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { rootOf } from "../../paimon/types/column-type.ts";
import type { TypeRoot } from "../../paimon/types/data-type.ts";
import type { CatalogScope } from "../core/context.ts";
import { conflictsIn, maySelectColumn, type Rules } from "../policies/rules.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";

const CHAIN = "chain-table.enabled";
/** A plain append table cannot hold these, or not in both engines. */
const UNCOPIED: readonly TypeRoot[] = ["BLOB", "VECTOR", "GEOMETRY", "GEOGRAPHY"];

/** Why the table can have no copies now, if so. */
export function tableObstacle({ catalog }: CatalogScope, source: TableState): string | undefined {
  if (source.table.external || !isPaimonTable(source)) return "Only a managed Paimon table can have protected copies.";
  if (catalog.storage?.vending?.confinedToTable === false)
    return `Catalog ${catalog.name} gives all readers one storage key, which opens the table too. Have it vend keys by STS.`;
  const schema = schemaOf(source.branch);
  const option = isTrue(schema.options, CHAIN) ? CHAIN : scanOption(schema);
  return (
    option && `The table's option '${option}' has it read other rows than its newest snapshot's. Remove that option.`
  );
}

/** Why there can be no copy for these rules, if so. */
export function rulesObstacle(rules: Rules, { fields }: StoredSchema): string | undefined {
  const [conflict] = conflictsIn(rules, fields);
  if (conflict) return `The rules cannot be applied: ${conflict}`;
  const isVisible = maySelectColumn(rules);
  const visible = fields.filter(({ name }) => isVisible(name));
  if (visible.length === 0) return "The rules hide every column. Change a column grant.";
  const odd = partsOf(visible).find(({ type }) => UNCOPIED.includes(rootOf(type)));
  return odd && `A copy cannot hold the ${rootOf(odd.type)} in column ${quote(odd.path)}. Hide it with a column grant.`;
}
