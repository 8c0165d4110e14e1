import { BINARIES, NUMBERS, ORDERED_ROOTS, TEXTS } from "../../types/casts.ts";
import {
  type ColumnType,
  type Field,
  isArray,
  isMap,
  isRow,
  rootOf,
  type TypeRoot,
  typeToSql,
} from "../../types/column-type.ts";
import { sequenceGroups } from "./merging.ts";
import { type Candidate, type Column, firstProblem, type Rule, when } from "./rule.ts";

type Fits = (column: Column, table: Candidate) => boolean;

const ANY: Fits = () => true;

function of(...roots: readonly TypeRoot[]): Fits {
  return ({ root }) => roots.includes(root);
}

function fieldsOf(type: ColumnType | false): readonly Field[] | undefined {
  return type && isRow(type) ? type.fields : undefined;
}

/** An ARRAY of ROWs that has the fields which the column's options name. */
const NESTED_TABLE: Fits = ({ name, type }, table) => {
  const fields = fieldsOf(isArray(type) && type.element);
  const known = new Set(fields?.map((field) => field.name));
  const key = table.list(`fields.${name}.nested-key`);
  const order = table.list(`fields.${name}.nested-sequence-field`);
  const needsKey = order.length > 0 || table.has(`fields.${name}.nested-key-null-strategy`);
  return fields !== undefined && [...key, ...order].every((field) => known.has(field)) && (key.length > 0 || !needsKey);
};

/** A MAP of ROWs that have a value and, as text, its time. */
const TIMED_MAP: Fits = ({ name, type }, table) => {
  const fields = fieldsOf(isMap(type) && type.value) ?? [];
  const named = table.text(`fields.${name}.ts-field`);
  const time = named === undefined ? fields.at(-1) : fields.find((field) => field.name === named);
  return fields.length >= 2 && time !== undefined && TEXTS.includes(rootOf(time.type));
};

const FUNCTIONS = new Map<string, Fits>([
  ["bool_and", of("BOOLEAN")],
  ["bool_or", of("BOOLEAN")],
  ["collect", of("ARRAY")],
  ["first_non_null_value", ANY],
  ["first_not_null_value", ANY],
  ["first_value", ANY],
  ["hll_sketch", of("VARBINARY")],
  ["last_non_null_value", ANY],
  ["last_value", ANY],
  ["listagg", ({ type }) => type === "STRING" || type === "STRING NOT NULL"],
  ["max", of(...ORDERED_ROOTS, ...BINARIES)],
  ["merge_map", of("MAP")],
  ["merge_map_with_keytime", TIMED_MAP],
  ["min", of(...ORDERED_ROOTS, ...BINARIES)],
  [
    "nested_partial_update",
    (column, table) => table.has(`fields.${column.name}.nested-key`) && NESTED_TABLE(column, table),
  ],
  ["nested_update", NESTED_TABLE],
  ["primary-key", ANY],
  ["product", of(...NUMBERS)],
  ["rbm32", of("VARBINARY")],
  ["rbm64", of("VARBINARY")],
  ["sum", of(...NUMBERS)],
  ["theta_sketch", of("VARBINARY")],
]);

/** Only for such a table does Java build the aggregators while loading it. For others it waits for the first merge. */
function needsLookup(table: Candidate): boolean {
  return table.deletionVectors || table.changelogProducer === "lookup" || table.flag("force-lookup");
}

export const AGGREGATE_RULE: Rule = when(
  (table) => table.keyed && ["partial-update", "aggregation"].includes(table.mergeEngine),
  [
    (table) =>
      firstProblem(table.columns, ({ name }) => {
        const given = table.aggregateFunction(name);
        return (
          given !== undefined &&
          !FUNCTIONS.has(given) &&
          `Unknown aggregate function '${given}' for column ${name}. Use one of ${[...FUNCTIONS.keys()].join(", ")}.`
        );
      }),
    (table) => {
      if (!needsLookup(table)) return false;
      const ordering =
        table.mergeEngine === "aggregation"
          ? table.list("sequence.field")
          : sequenceGroups(table).flatMap((group) => group.ordering);
      const exempt = new Set([...table.primaryKeys, ...ordering]);
      return firstProblem(table.columns, (column) => {
        const given = table.aggregateFunction(column.name) ?? "last_non_null_value";
        return (
          !exempt.has(column.name) &&
          !FUNCTIONS.get(given)?.(column, table) &&
          `The aggregate function ${given} does not fit column ${column.name} of type ${typeToSql(column.type)}, or the fields that its options name.`
        );
      });
    },
  ],
);
