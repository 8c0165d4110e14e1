import type { StoredSchema, TableDefinition } from "../../paimon/schema/table-schema.ts";
import { makeField, withNullability } from "../../paimon/types/column-type.ts";
import { permits } from "../state/policies/column-limits.ts";
import type { RuleSet } from "./rule-set.ts";

/** The others may name hidden columns, hold their statistics, or lead out of the copy's directory. */
const INHERITED_OPTIONS = ["partition.default-name", "partition.legacy-name"];

const OPTIONS = { bucket: "-1", "file.format": "parquet" };

/**
 * An append table of the visible columns. They keep their ids, so a session that has an older schema reads on. None is
 * required or has a default, since engines would refuse or replace a null that the source's reader gives.
 */
export function copyDefinition({ columns }: RuleSet, source: StoredSchema): TableDefinition {
  const isVisible = permits(columns);
  const inherited = Object.entries(source.options).filter(([key]) => INHERITED_OPTIONS.includes(key));
  return {
    fields: source.fields
      .filter(({ name }) => isVisible(name))
      .map(({ id, name, type, description }) => makeField(id, name, withNullability(type, true), description)),
    partitionKeys: source.partitionKeys.filter(isVisible),
    primaryKeys: [],
    options: { ...Object.fromEntries(inherited), ...OPTIONS },
    ...(source.comment !== undefined && { comment: source.comment }),
  };
}
