import { invalid } from "../errors.ts";
import type { Work } from "../slices.ts";
import { checkOptionValues } from "./option-values.ts";
import { AGGREGATE_RULE } from "./rules/aggregates.ts";
import { FILE_FORMAT_RULES } from "./rules/file-formats.ts";
import { FORMAT_TABLE_RULES } from "./rules/format-tables.ts";
import { HISTORY_RULES } from "./rules/history.ts";
import { INDEX_RULES } from "./rules/indexes.ts";
import { KEY_RULES, LAYOUT_RULES } from "./rules/keys.ts";
import { LARGE_OBJECT_RULES } from "./rules/large-objects.ts";
import { MERGE_RULES } from "./rules/merging.ts";
import { Candidate, type Rule } from "./rules/rule.ts";
import { SHREDDING_RULES } from "./rules/shredding.ts";
import { CHANGELOG_RULE, SWITCH_RULES } from "./rules/switches.ts";
import { type TableKind, tableKind } from "./table-kind.ts";
import { costOfPass, type TableDefinition } from "./table-schema.ts";

const EVERY_KIND: readonly Rule[] = [
  ...KEY_RULES,
  (table) => table.number("target-file-row-num", 1) < 1 && "target-file-row-num should be at least 1.",
];

const PAIMON: readonly Rule[] = [
  ...EVERY_KIND,
  ...LAYOUT_RULES,
  CHANGELOG_RULE,
  ...SWITCH_RULES,
  ...MERGE_RULES,
  AGGREGATE_RULE,
  ...HISTORY_RULES,
  ...LARGE_OBJECT_RULES,
  ...FILE_FORMAT_RULES,
  ...SHREDDING_RULES,
  ...INDEX_RULES,
];

const OTHER: readonly Rule[] = [
  ...EVERY_KIND,
  (table) =>
    table.flag("query-auth.enabled") &&
    `query-auth.enabled is not supported on a ${tableKind(table.options)}, whose readers apply no filters or masks. Remove the option.`,
];

const RULES: Readonly<Record<TableKind, readonly Rule[]>> = {
  table: PAIMON,
  "materialized-table": PAIMON,
  "format-table": [...OTHER, ...FORMAT_TABLE_RULES],
  "object-table": OTHER,
  "lance-table": OTHER,
  "iceberg-table": OTHER,
};

/**
 * Java validates a table each time it loads one, so whatever it would refuse there must be refused here.
 * @param branches The branches that options may name.
 */
export function* validatingDefinition(definition: TableDefinition, branches: readonly string[]): Work<void> {
  const cost = costOfPass(definition);
  yield cost;
  checkOptionValues(definition.options);
  yield cost;
  const table = new Candidate(definition, branches);
  yield cost;
  for (const rule of RULES[tableKind(definition.options)]) {
    const problem = rule(table);
    if (problem) throw invalid(problem);
    yield cost / 16;
  }
}
