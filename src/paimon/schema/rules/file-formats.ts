import { BINARIES, ORDERED_ROOTS, TIMESTAMPS } from "../../types/casts.ts";
import { isRow, type TypeDescription, type TypeRoot, typesWithin, typeToSql } from "../../types/column-type.ts";
import { blobFileColumns } from "./large-objects.ts";
import { type Candidate, type Column, firstProblem, holds, type Problem, type Rule, when } from "./rule.ts";

const PLAIN: readonly TypeRoot[] = [...ORDERED_ROOTS, ...BINARIES];
const GEOSPATIAL: readonly TypeRoot[] = ["GEOMETRY", "GEOGRAPHY"];
/** Avro is the strictest about the names of nested fields. */
const AVRO_NAME = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;

function only(...roots: readonly TypeRoot[]): (column: Column) => boolean {
  return (column) => column.within.every((type) => roots.includes(type.root));
}

function tooPrecise({ root, precision = 0 }: TypeDescription): boolean {
  return root === "TIME" ? precision > 3 : TIMESTAMPS.includes(root) && precision > 6;
}

function fitsAvro(column: Column): boolean {
  const names = typesWithin(column.type).flatMap((type) => (isRow(type) ? type.fields : []));
  return (
    !holds(column, "VARIANT", ...GEOSPATIAL) &&
    !column.within.some(tooPrecise) &&
    names.every(({ name }) => AVRO_NAME.test(name))
  );
}

/** Which columns each format can hold. The last three come as plug-ins, which judge their own columns. */
const FORMATS = new Map<string, (column: Column) => boolean>([
  ["parquet", () => true],
  ["orc", only(...PLAIN, "BLOB", "ARRAY", "MULTISET", "MAP", "ROW")],
  ["avro", fitsAvro],
  ["csv", only(...PLAIN)],
  ["json", only(...PLAIN, "ARRAY", "VECTOR", "MAP", "ROW")],
  ["text", (column) => column.type === "STRING"],
  ["row", () => true],
  ["lance", () => true],
  ["mosaic", () => true],
  ["vortex", () => true],
]);

function formatProblem(table: Candidate, key: string, columns: readonly Column[]): Problem {
  const format = table.choice(key, "parquet");
  const fits = FORMATS.get(format);
  if (!fits) return `Unknown file format '${format}'. Set '${key}' to one of ${[...FORMATS.keys()].join(", ")}.`;
  if (format === "text" && columns.length !== 1) return "The text format holds exactly one column, of type STRING.";
  return firstProblem(
    columns,
    (column) =>
      !fits(column) &&
      `The ${format} format cannot hold column ${column.name} of type ${typeToSql(column.type)}. Change the type or '${key}'.`,
  );
}

/** The formats of data files, on every level, and of changelog files. */
export function formatsInUse(table: Candidate): string[] {
  return [
    table.choice("file.format", "parquet"),
    ...table.perLevel("file.format.per.level"),
    table.choice("changelog-file.format", "parquet"),
  ];
}

function inVectorFile(table: Candidate, column: Column): boolean {
  return column.root === "VECTOR" && table.has("vector.file.format");
}

function dataFileColumns(table: Candidate): Column[] {
  const blobs = new Set(blobFileColumns(table));
  return table.columns.filter((column) => !blobs.has(column) && !inVectorFile(table, column));
}

function icebergProblem(table: Candidate, column: Column): Problem {
  const refuse = (cause: string): string =>
    `Column ${column.name} cannot be published in Iceberg metadata: ${cause}. Change that, or remove 'metadata.iceberg.storage'.`;
  if (
    column.within.some((type) => tooPrecise(type) || (TIMESTAMPS.includes(type.root) && Number(type.precision) < 3))
  ) {
    return refuse("a TIMESTAMP needs a precision from 3 to 6, and a TIME one of at most 3");
  }
  if (holds(column, "BLOB", "VECTOR")) return refuse("it holds a BLOB or a VECTOR");
  if (column.within.some((type) => type.root === "GEOGRAPHY" && type.crs?.includes(",")))
    return refuse("its CRS contains a comma");
  if (!holds(column, "VARIANT", ...GEOSPATIAL)) return false;
  const version = table.number("metadata.iceberg.format-version", 2);
  if (holds(column, ...GEOSPATIAL) ? version !== 3 : version < 3)
    return refuse("its type needs 'metadata.iceberg.format-version' = '3'");
  return (
    table.choice("metadata.iceberg.storage", "") === "rest-catalog" &&
    refuse("the Iceberg REST client cannot read its type")
  );
}

export const FILE_FORMAT_RULES: readonly Rule[] = [
  (table) => formatProblem(table, "file.format", dataFileColumns(table)),
  (table) =>
    table.has("vector.file.format") &&
    formatProblem(
      table,
      "vector.file.format",
      table.columns.filter((column) => inVectorFile(table, column)),
    ),
  (table) =>
    formatsInUse(table).some((format) => format !== "parquet") &&
    firstProblem(
      table.columns,
      (column) =>
        holds(column, "VARIANT", ...GEOSPATIAL) &&
        `Column ${column.name} of type ${typeToSql(column.type)} needs parquet in 'file.format', 'file.format.per.level' and 'changelog-file.format'.`,
    ),
  (table) =>
    table.perLevel("file.format.per.level").includes("avro") &&
    firstProblem(
      table.columns,
      ({ name, root, within }) =>
        TIMESTAMPS.includes(root) &&
        within.some(tooPrecise) &&
        `'file.format.per.level' names avro, whose timestamps have a precision of at most 6, and column ${name} has more.`,
    ),
  (table) =>
    firstProblem(table.list("clustering.columns"), (name) => {
      const column = table.column(name);
      return (
        column && holds(column, ...GEOSPATIAL) && `The geospatial column ${name} cannot be in 'clustering.columns'.`
      );
    }),
  when(
    (table) => table.choice("metadata.iceberg.storage", "disabled") !== "disabled",
    [(table) => firstProblem(table.columns, (column) => icebergProblem(table, column))],
  ),
];
