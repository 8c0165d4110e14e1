import type { Options } from "../../../paimon/schema/options.ts";
import { HIVE_ONLY } from "../../core/objects/hive-only.ts";
import type { TableRecord } from "./record.ts";

interface Classes {
  readonly input: string;
  readonly output: string;
  readonly serde: string;
}

interface FormatRule extends Classes {
  /** As LAS spells it. */
  readonly label: string;
  /** The options of a table in this format. Absent if Paimon cannot read it. */
  readonly options?: Options;
}

const IO = "org.apache.hadoop.hive.ql.io";
const SERDE = "org.apache.hadoop.hive.serde2";
const TEXT: Classes = {
  input: "org.apache.hadoop.mapred.TextInputFormat",
  output: `${IO}.HiveIgnoreKeyTextOutputFormat`,
  serde: `${SERDE}.lazy.LazySimpleSerDe`,
};

function classes(stem: string, serde: string): Classes {
  return { input: `${stem}InputFormat`, output: `${stem}OutputFormat`, serde };
}

function files(format: string): Options {
  return { type: "format-table", "file.format": format };
}

const RULES = {
  paimon: {
    label: "Paimon",
    options: {},
    ...classes("org.apache.paimon.hive.mapred.Paimon", "org.apache.paimon.hive.PaimonSerDe"),
  },
  parquet: {
    label: "Parquet",
    options: files("parquet"),
    ...classes(`${IO}.parquet.MapredParquet`, `${IO}.parquet.serde.ParquetHiveSerDe`),
  },
  orc: { label: "ORC", options: files("orc"), ...classes(`${IO}.orc.Orc`, `${IO}.orc.OrcSerde`) },
  json: { label: "JSON", options: files("json"), ...TEXT, serde: "org.apache.hive.hcatalog.data.JsonSerDe" },
  csv: { label: "TextFile", options: files("csv"), ...TEXT },
  text: { label: "TextFile", options: files("text"), ...TEXT },
  lance: { label: "Lance", options: { type: "lance-table" }, input: "Lance", output: "Lance", serde: "" },
  iceberg: {
    label: "Iceberg",
    options: { type: "iceberg-table" },
    ...classes("org.apache.iceberg.mr.hive.HiveIceberg", "org.apache.iceberg.mr.hive.HiveIcebergSerDe"),
  },
  avro: { label: "Avro", ...classes(`${IO}.avro.AvroContainer`, `${SERDE}.avro.AvroSerDe`) },
  sequence: {
    label: "SequenceFile",
    ...TEXT,
    input: "org.apache.hadoop.mapred.SequenceFileInputFormat",
    output: `${IO}.HiveSequenceFileOutputFormat`,
  },
  rcfile: { label: "RcFile", ...classes(`${IO}.RCFile`, `${SERDE}.columnar.LazyBinaryColumnarSerDe`) },
  other: { label: "File", input: "", output: "", serde: "" },
} satisfies Record<string, FormatRule>;

export type Format = keyof typeof RULES;
export const FORMATS: Readonly<Record<Format, FormatRule>> = RULES;

const NAMES = Object.keys(RULES).filter((name): name is Format => name in RULES);

/** As Hive's text SerDe reads its properties, in which a number is the code of a character. */
export function delimiterIn(properties: Options): string | undefined {
  const given = properties["field.delim"] || properties["serialization.format"];
  return given && /^\d+$/.test(given) && Number(given) < 128 ? String.fromCharCode(Number(given)) : given || undefined;
}

export function formatLabelled(label: string): Format {
  return NAMES.find((name) => FORMATS[name].label === label) ?? "other";
}

/** @param recorded The format that a Hive-only table was created in. */
export function formatOf({ object, schema: { options } }: TableRecord, recorded: Format = "other"): Format {
  if (object.subtype === HIVE_ONLY) return recorded;
  if (object.subtype === "table" || object.subtype === "materialized-table") return "paimon";
  const fileFormat =
    object.subtype === "format-table" ? (options["file.format"]?.toLowerCase() ?? "parquet") : undefined;
  const fits = (rule?: Options): boolean => rule?.type === object.subtype && rule["file.format"] === fileFormat;
  return NAMES.find((name) => fits(FORMATS[name].options)) ?? "other";
}

/** Substrings of the input format's and the SerDe's class names, in lower case. The first row that matches wins. */
const SIGNS: readonly (readonly [Format, input: string, serde: string])[] = [
  ["paimon", "paimon", ""],
  ["paimon", "", "paimon"],
  ["iceberg", "iceberg", ""],
  ["other", "hudi", ""],
  ["parquet", "", "parquet"],
  ["orc", "", "orcserde"],
  ["avro", "avro", ""],
  ["sequence", "sequencefile", ""],
  ["rcfile", "rcfile", ""],
  ["json", "textinput", "json"],
  ["csv", "textinput", "lazysimple"],
  ["csv", "textinput", "opencsv"],
];

export function recognize(tableType: string | undefined, input = "", serde = ""): Format {
  const declared = (["paimon", "lance", "iceberg", "text"] as const).find((name) => name === tableType?.toLowerCase());
  const sign = SIGNS.find(([, a, b]) => input.toLowerCase().includes(a) && serde.toLowerCase().includes(b));
  return declared ?? sign?.[0] ?? "other";
}
