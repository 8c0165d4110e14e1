import { NULL_PARTITION } from "../../catalog/hive/tables/model.ts";
import type { PartitionSpec } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { partitionLayout, partitionNamer } from "../../paimon/partition.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { codecOf } from "../../paimon/value/codec.ts";

/** Between a table's partition specs and Hive's lists of values, which spell null and dates in their own way. */
export interface PartitionSpelling {
  valuesOf(spec: PartitionSpec): string[];
  specOf(values: readonly string[]): PartitionSpec;
  /** Such as `dt=2026-01-02/hr=3`. */
  nameOf(spec: PartitionSpec): string;
  specNamed(name: string): PartitionSpec;
}

function unescaped(text: string): string {
  return text.replaceAll(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export function partitionSpelling(schema: StoredSchema): PartitionSpelling {
  const { fields, defaultName, legacy, formatTable } = partitionLayout(schema);
  const keys = schema.partitionKeys;
  const verbatim = partitionNamer({ ...schema, options: { type: "format-table" } });
  const readers = fields.map(({ name, type }) => {
    const [from, to] = formatTable ? [] : [codecOf(type, legacy), codecOf(type, false)];
    return (spec: PartitionSpec): string => {
      const text = spec[name] ?? defaultName;
      if (text === defaultName) return NULL_PARTITION;
      const value = from?.parse(text);
      return to && value !== undefined ? to.print(value) : text;
    };
  });
  const valuesOf = (spec: PartitionSpec): string[] => readers.map((read) => read(spec));
  const zip = (values: readonly string[]): PartitionSpec =>
    Object.fromEntries(keys.map((key, at) => [key, values[at] ?? ""]));

  function specOf(values: readonly string[]): PartitionSpec {
    if (keys.length === 0) throw invalid("The table is not partitioned.");
    if (values.length !== keys.length) throw invalid(`A partition needs one value for each of ${keys.join(", ")}.`);
    return zip(values.map((value) => (value === NULL_PARTITION ? defaultName : value)));
  }

  return {
    valuesOf,
    specOf,
    nameOf: (spec) => verbatim(zip(valuesOf(spec))).name,
    specNamed(name) {
      const pairs = name.split("/").map((pair) => pair.split("=").map(unescaped));
      if (pairs.some((pair, at) => pair.length !== 2 || pair[0]?.toLowerCase() !== keys[at]?.toLowerCase())) {
        throw invalid(`A partition's name must be of the form ${keys.map((key) => `${key}=VALUE`).join("/")}.`);
      }
      return specOf(pairs.map(([, value = ""]) => value));
    },
  };
}
