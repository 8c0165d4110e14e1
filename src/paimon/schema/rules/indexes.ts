import { isJsonObject } from "../../json-object.ts";
import { BINARIES, INTEGERS, ORDERED_ROOTS, TEMPORALS, TEXTS } from "../../types/casts.ts";
import {
  type ColumnType,
  describeType,
  isArray,
  isMap,
  isVector,
  rootOf,
  type TypeRoot,
  typeToSql,
} from "../../types/column-type.ts";
import { isBlank, split, trim } from "../../types/java-text.ts";
import type { Options } from "../options.ts";
import { type Candidate, firstProblem, type Problem, type Rule, repeated } from "./rule.ts";
import { isShredded } from "./shredding.ts";

type Fits = (type: ColumnType) => boolean;

function of(...roots: readonly TypeRoot[]): Fits {
  return (type) => roots.includes(rootOf(type));
}

const ORDERED = of(...ORDERED_ROOTS);

/** The range bitmap keys a value by a 64-bit integer. */
function fitsLong(type: ColumnType): boolean {
  const { root, precision = 0 } = describeType(type);
  return precision <= (root === "DECIMAL" ? 18 : root === "TIME" ? 9 : 6);
}

const FILE_INDEXES = new Map<string, Fits>([
  ["bloom-filter", of(...INTEGERS, "FLOAT", "DOUBLE", ...TEXTS, ...BINARIES, ...TEMPORALS)],
  ["bitmap", of("BOOLEAN", ...INTEGERS, "FLOAT", "DOUBLE", ...TEXTS, ...TEMPORALS)],
  ["bsi", of(...INTEGERS, "DECIMAL", ...TEMPORALS)],
  ["range-bitmap", (type) => ORDERED(type) && fitsLong(type)],
]);

const KEY_INDEXES: Readonly<Record<string, { fits: Fits; single?: true }>> = {
  "pk-btree.index.columns": { fits: ORDERED },
  "pk-bitmap.index.columns": { fits: ORDERED },
  "pk-multivalue.index.columns": { fits: (type) => isArray(type) && ORDERED(type.element) },
  "pk-fm.index.columns": { fits: of(...TEXTS) },
  "pk-full-text.index.columns": { fits: of(...TEXTS), single: true },
  "pk-vector.index.columns": { fits: (type) => isVector(type) && rootOf(type.element) === "FLOAT", single: true },
};

const DISTANCE_METRICS = ["l2", "cosine", "inner_product"];

function listed(options: Options, key: string): string[] {
  return options[key]?.split(",").map(trim) ?? [];
}

/** The columns that have a primary-key index. */
export function indexedColumns(options: Options): string[] {
  return Object.keys(KEY_INDEXES).flatMap((key) => listed(options, key));
}

/** An entry is a column, or `column[key]` for one key of a map. */
function columnOf(entry: string): string {
  return entry.endsWith("]") && entry.includes("[") ? entry.slice(0, entry.indexOf("[")) : entry;
}

function fileIndexProblem(table: Candidate, index: string, entry: string): Problem {
  const key = `file-index.${index}.columns`;
  const fits = FILE_INDEXES.get(index);
  if (!fits) return `Unknown file index in '${key}'. Use one of ${[...FILE_INDEXES.keys()].join(", ")}.`;
  return table.named(key, [columnOf(entry)], ({ name, type }) => {
    const keyed = isMap(type) && TEXTS.includes(rootOf(type.key)) && !isShredded(table, name) ? type.value : undefined;
    const indexed = name === entry ? type : keyed;
    if (indexed === undefined)
      return `'${entry}' in '${key}' needs a MAP column with text keys and the default layout.`;
    return !fits(indexed) && `'${entry}' of type ${typeToSql(indexed)} is not supported by the '${index}' index.`;
  });
}

function fileIndexesProblem(table: Candidate): Problem {
  const entries = table
    .entries("file-index.", ".columns")
    .flatMap(([index, names]) => split(names, ",").map((name) => ({ index, entry: trim(name) })));
  const unfit = firstProblem(entries, ({ index, entry }) => fileIndexProblem(table, index, entry));
  if (unfit) return unfit;
  const declared = new Set(entries.flatMap(({ index, entry }) => [`${index}.${entry}`, `${index}.${columnOf(entry)}`]));
  return firstProblem(table.entries("file-index.", ""), ([rest]) => {
    const [index, column, ...setting] = split(rest, ".");
    const undeclared = setting.length === 1 && setting[0] !== "columns" && !declared.has(`${index}.${column}`);
    return undeclared && `The option 'file-index.${rest}' needs '${column}' to be in 'file-index.${index}.columns'.`;
  });
}

function isSettingsObject(text: string): boolean {
  try {
    const settings: unknown = JSON.parse(text);
    return (
      isJsonObject(settings) &&
      Object.entries(settings).every(([key, value]) => !isBlank(key) && typeof value !== "object")
    );
  } catch {
    return false;
  }
}

function indexSettingsProblem(table: Candidate, columnsKey: string, column: string): Problem {
  const key = `fields.${column}.${columnsKey.replace(/columns$/, "options")}`;
  const text = table.text(key) ?? "";
  return !isBlank(text) && !isSettingsObject(text) && `'${key}' must be a JSON object of option names and values.`;
}

export const INDEX_RULES: readonly Rule[] = [
  fileIndexesProblem,
  (table) =>
    firstProblem(Object.entries(KEY_INDEXES), ([key, { fits, single }]) => {
      const names = listed(table.options, key);
      if (single && names.length > 1) return `'${key}' must name exactly one column.`;
      return table.named(key, names, ({ name, type }) =>
        fits(type)
          ? indexSettingsProblem(table, key, name)
          : `Column ${name} of type ${typeToSql(type)} cannot be in '${key}'.`,
      );
    }),
  (table) => {
    const name = repeated(indexedColumns(table.options));
    return name && `Column '${name}' can own at most one primary-key index.`;
  },
  (table) =>
    firstProblem(listed(table.options, "pk-vector.index.columns"), (name) => {
      const prefix = `fields.${name}.pk-vector`;
      if (isBlank(table.text(`${prefix}.index.type`)))
        return `The vector index on ${name} needs '${prefix}.index.type' to be set.`;
      const metric = table.choice(`${prefix}.distance.metric`, "inner_product").replaceAll("-", "_");
      return (
        !DISTANCE_METRICS.includes(metric) &&
        `'${prefix}.distance.metric' must be one of ${DISTANCE_METRICS.join(", ")}.`
      );
    }),
];
