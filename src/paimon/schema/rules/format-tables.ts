import { KEY_TYPE_RULE } from "./keys.ts";
import { firstProblem, type Rule } from "./rule.ts";
import { CHANGELOG_RULE } from "./switches.ts";

/** The formats of a format table, each with the options that must not be empty. */
const FORMATS = new Map<string, readonly string[]>([
  ["parquet", []],
  ["orc", []],
  ["mosaic", []],
  ["csv", ["csv.field-delimiter", "csv.line-delimiter", "csv.quote-character", "csv.escape-character"]],
  ["json", ["json.line-delimiter"]],
  ["text", ["text.line-delimiter"]],
]);

export const FORMAT_TABLE_RULES: readonly Rule[] = [
  KEY_TYPE_RULE,
  CHANGELOG_RULE,
  (table) => {
    const format = table.choice("file.format", "parquet");
    const separators = FORMATS.get(format);
    if (!separators)
      return `A format table cannot have the format '${format}'. Set 'file.format' to one of ${[...FORMATS.keys()].join(", ")}.`;
    return firstProblem(separators, (key) => table.text(key) === "" && `${key} must not be empty.`);
  },
  (table) =>
    table.flag("metastore.partitioned-table") &&
    table.choice("format-table.implementation", "paimon") === "engine" &&
    "Cannot combine catalog-managed partitions (metastore.partitioned-table=true) with format-table.implementation=engine, which reads the directory itself.",
];
