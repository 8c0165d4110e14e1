import type { EngineKind, PartitionSpec } from "../generated/types.ts";
import { partitionLayout } from "../paimon/partition.ts";
import { ambiguityTest } from "../paimon/partition-spelling.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import { describeType, type Field } from "../paimon/types/data-type.ts";
import { isText } from "../paimon/value/codec.ts";

/** Procedures split the argument at `;`, `,` and `=`, trim the pieces, and know no escape. */
const PLAIN_KEY = /^(?![\0- ])[^;,=]+(?<![\0- ])$/;
const PLAIN_VALUE = /^(?![\0- ])[^;,\p{Cc}]+(?<! )$/u;

/** Besides text, the values that Paimon reads back as it spells them, in any time zone. */
const EXACT: Readonly<Record<string, RegExp>> = {
  BOOLEAN: /^(true|false)$/,
  TINYINT: /^-?\d+$/,
  SMALLINT: /^-?\d+$/,
  INT: /^-?\d+$/,
  BIGINT: /^-?\d+$/,
  DECIMAL: /^-?\d+(\.\d+)?$/,
  DATE: /^(\d+|\d{4}-\d\d-\d\d)$/,
  TIMESTAMP: /^\d{4}-\d\d-\d\d[T ][\d:.]+$/,
};

/** Spark parses each value as SQL, where a bare 007 is 7. In a literal, escapes hide the separators. */
function sparkValue(text: string): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${text.replaceAll(/[;,'\\$\p{Cc}]/gu, escaped)}'`;
}

/**
 * The argument `partitions`, which selects at least these. A column whose value cannot be said exactly is left out,
 * which selects more. Undefined stands for the whole table.
 */
export function partitionsArgument(
  kind: EngineKind,
  schema: StoredSchema,
  partitions: readonly PartitionSpec[],
): string | undefined {
  // Both engines refuse the argument for postponed buckets.
  if (schema.options.bucket === "-2") return undefined;
  const { fields, defaultName } = partitionLayout(schema);
  const isAmbiguous = ambiguityTest(schema);
  const isExact = ({ name, type }: Field, value: string): boolean => {
    const { root } = describeType(type);
    // In a text column the default name stands for null and for every blank text.
    if (value === defaultName) return !isText(root);
    return !isAmbiguous({ [name]: value }) && (isText(root) || EXACT[root]?.test(value) === true);
  };
  const pairOf = (field: Field, value: string | undefined): string[] => {
    if (value === undefined || !PLAIN_KEY.test(field.name) || !isExact(field, value)) return [];
    if (kind === "spark") return [`${field.name}=${sparkValue(value)}`];
    return PLAIN_VALUE.test(value) ? [`${field.name}=${value}`] : [];
  };
  const said = new Set(partitions.map((spec) => fields.flatMap((field) => pairOf(field, spec[field.name])).join(",")));
  return said.size === 0 || said.has("") ? undefined : [...said].join(";");
}
