import { isMap, isNullable, rootOf } from "../../types/column-type.ts";
import { parseInteger } from "../../types/java-text.ts";
import { formatsInUse } from "./file-formats.ts";
import { type Candidate, type Column, firstProblem, holds, type Problem, type Rule, when } from "./rule.ts";

const SHARED = "shared-shredding";
const PLACEMENT_POLICIES = ["plain", "sequential", "lru"];

export function isShredded(table: Candidate, column: string): boolean {
  return table.choice(`fields.${column}.map.storage-layout`, "default") === SHARED;
}

function layoutProblem(table: Candidate, column: Column, layout: string): Problem {
  const { name, type } = column;
  const prefix = `fields.${name}.map`;
  if (!isMap(type)) return `'${prefix}.storage-layout' needs a MAP column.`;
  if (layout === "default") return false;
  if (layout !== SHARED) return `'${prefix}.storage-layout' must be default or ${SHARED}.`;
  if (rootOf(type.key) !== "VARCHAR" || isNullable(type.key) || holds(column, "BLOB", "VECTOR")) {
    return `With ${SHARED}, column ${name} must be a MAP<STRING NOT NULL, V>, and V must hold no BLOB or VECTOR.`;
  }
  if ((parseInteger(table.text(`${prefix}.${SHARED}.max-columns`) ?? "1", 32) ?? 0n) < 1n) {
    return `'${prefix}.${SHARED}.max-columns' must be an integer above 0.`;
  }
  const policy = `${prefix}.${SHARED}.column-placement-policy`;
  return (
    !PLACEMENT_POLICIES.includes(table.choice(policy, "lru")) &&
    `'${policy}' must be one of ${PLACEMENT_POLICIES.join(", ")}.`
  );
}

function rangeProblem(
  table: Candidate,
  key: string,
  otherwise: number,
  min: number,
  max = Number.POSITIVE_INFINITY,
): Problem {
  const value = table.number(key, otherwise);
  return (
    !(value >= min && value <= max) &&
    `'${key}' is ${value}, but must be ${Number.isFinite(max) ? `between ${min} and ${max}` : `at least ${min}`}.`
  );
}

const ADMISSION_RATIO = "variant.shredding.minFieldCardinalityRatio";

export const SHREDDING_RULES: readonly Rule[] = [
  (table) =>
    firstProblem(table.entries("fields.", ".map.storage-layout"), ([name, layout]) =>
      table.named(`fields.${name}.map.storage-layout`, [name], (column) =>
        layoutProblem(table, column, layout.toLowerCase()),
      ),
    ),
  when(
    (table) => table.columns.some(({ name, root }) => root === "MAP" && isShredded(table, name)),
    [
      (table) =>
        formatsInUse(table).some((format) => !["", "parquet", "orc"].includes(format)) &&
        `MAP ${SHARED} needs parquet or orc files throughout.`,
      (table) =>
        [
          table.choice("file.compression", ""),
          table.choice("changelog-file.compression", ""),
          ...table.perLevel("file.compression.per.level"),
        ].some((codec) => !["", "none", "lz4", "zstd"].includes(codec)) &&
        `MAP ${SHARED} needs none, lz4 or zstd compression throughout.`,
      (table) =>
        table.columns.some((column) => holds(column, "VARIANT", "MULTISET")) &&
        `MAP ${SHARED} cannot be used in a table with VARIANT or MULTISET fields.`,
      (table) => table.bucket === -2 && `MAP ${SHARED} cannot be used with postponed buckets.`,
    ],
  ),
  (table) => rangeProblem(table, "variant.shredding.maxInferBufferRow", 4096, 1),
  (table) => rangeProblem(table, ADMISSION_RATIO, 0.1, 0, 1),
  when(
    (table) => table.choice("variant.shredding.inferenceMode", "per-file") === "adaptive",
    [
      (table) => rangeProblem(table, "variant.shredding.adaptive.maxInferBufferRow", 256, 1),
      (table) =>
        rangeProblem(table, "variant.shredding.adaptive.retentionRatio", 0.05, 0, table.number(ADMISSION_RATIO, 0.1)),
    ],
  ),
];
