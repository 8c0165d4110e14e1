import { holdsBlobs } from "../../types/column-type.ts";
import { isBlank, split, trim } from "../../types/java-text.ts";
import { nameList } from "../options.ts";
import { sequenceGroups } from "./merging.ts";
import { type Candidate, type Column, firstProblem, holds, type Problem, type Rule, repeated, when } from "./rule.ts";

const INLINE_BLOB_OPTIONS = ["blob-descriptor-field", "blob-view-field"];
const SCALAR_BLOB_OPTIONS = [...INLINE_BLOB_OPTIONS, "video-frame-field"];

function isBlob(column: Column): boolean {
  return holds(column, "BLOB") && holdsBlobs(column.type);
}

/** The BLOB columns whose bytes Paimon keeps in files of their own. */
export function blobFileColumns(table: Candidate): Column[] {
  const inline = new Set(INLINE_BLOB_OPTIONS.flatMap((key) => nameList(table.text(key))));
  return table.columns.filter((column) => isBlob(column) && !inline.has(column.name));
}

function retractionProblem(table: Candidate): Problem {
  const grouped = new Set(sequenceGroups(table).flatMap((group) => group.members));
  return firstProblem(
    blobFileColumns(table),
    ({ name }) =>
      grouped.has(name) &&
      (table.aggregateFunction(name) ?? "last_value") !== "last_value" &&
      !table.flag(`fields.${name}.ignore-retract`) &&
      `The BLOB column ${name} cannot be retracted from an aggregate. Set 'fields.${name}.ignore-retract' = 'true'.`,
  );
}

const KEYED_BLOB_RULES: readonly Rule[] = [
  (table) => {
    const keys = new Set([...table.primaryKeys, ...table.list("sequence.field")]);
    return firstProblem(
      blobFileColumns(table),
      ({ name }) => keys.has(name) && `The BLOB column ${name} cannot be in the primary key or in 'sequence.field'.`,
    );
  },
  (table) =>
    table.mergeEngine === "aggregation" &&
    "A table with a primary key and BLOB columns cannot use the aggregation merge engine.",
  (table) =>
    table.changelogProducer !== "none" &&
    "A table with a primary key and BLOB columns needs 'changelog-producer' = 'none'.",
  (table) =>
    (table.has("data-file.external-paths") || table.flag("pk-clustering-override")) &&
    "A table with a primary key and BLOB columns supports neither 'data-file.external-paths' nor 'pk-clustering-override'.",
  (table) => table.mergeEngine === "partial-update" && !table.flag("ignore-delete") && retractionProblem(table),
];

export const LARGE_OBJECT_RULES: readonly Rule[] = [
  (table) =>
    firstProblem(
      table.columns,
      (column) =>
        holds(column, "BLOB") &&
        !isBlob(column) &&
        `Column ${column.name} nests a BLOB too deeply. Only BLOB, ARRAY<BLOB> and MAP<K, BLOB> columns are supported.`,
    ),
  (table) =>
    table.named(
      "blob-field",
      nameList(table.text("blob-field")),
      (column) =>
        !isBlob(column) && `Column ${column.name} in 'blob-field' must be of type BLOB, ARRAY<BLOB> or MAP<K, BLOB>.`,
    ),
  (table) =>
    firstProblem(SCALAR_BLOB_OPTIONS, (key) =>
      table.named(
        key,
        nameList(table.text(key)),
        ({ name, root }) => root !== "BLOB" && `Column ${name} in '${key}' must be of type BLOB.`,
      ),
    ),
  (table) => {
    const name = repeated(SCALAR_BLOB_OPTIONS.flatMap((key) => [...new Set(nameList(table.text(key)))]));
    return name && `Column ${name} may be in only one of ${SCALAR_BLOB_OPTIONS.join(", ")}.`;
  },
  (table) =>
    table.keyed &&
    nameList(table.text("video-frame-field")).length > 0 &&
    "'video-frame-field' needs a table without a primary key.",
  when(
    (table) => table.columns.some(isBlob),
    [
      (table) =>
        !table.keyed &&
        !table.flag("data-evolution.enabled") &&
        "An append table with a BLOB column needs 'data-evolution.enabled' = 'true' and 'row-tracking.enabled' = 'true'.",
      (table) => table.columns.every(isBlob) && "A table with BLOB columns must have other normal columns.",
      (table) =>
        table.named(
          "partition",
          table.partitionKeys,
          (column) => isBlob(column) && `The BLOB column ${column.name} cannot be a partition key.`,
        ),
    ],
  ),
  when((table) => table.keyed && blobFileColumns(table).length > 0, KEYED_BLOB_RULES),
  (table) => {
    const text = table.text("vector-field") ?? "";
    const names = isBlank(text) ? [] : split(trim(text), ",");
    return table.named(
      "vector-field",
      names,
      ({ name, root }) => root !== "VECTOR" && `Column ${name} in 'vector-field' must be of type VECTOR.`,
    );
  },
  (table) =>
    table.has("vector.file.format") &&
    table.columns.every(({ root }) => root === "VECTOR") &&
    "A table with 'vector.file.format' must have a column that is not a VECTOR.",
];
