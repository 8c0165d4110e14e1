import { serializeSchema } from "../../../src/paimon/schema/table-schema.ts";
import { alterRequest, createRequest, randomRequests } from "../../paimon/schema/random/requests.ts";
import { COMMON_TYPES, DEFAULTS, RARE_TYPES } from "../../paimon/schema/random/types.ts";
import { differenceExamples, differenceOf } from "./differences.ts";

// Prints one request a line, with our answer to it, for the Java side to repeat.

const ROW = {
  type: "ROW",
  fields: [
    { id: 8, name: "x", type: "INT" },
    { id: 9, name: "y", type: "STRING" },
  ],
};
const TYPES = [
  ...COMMON_TYPES,
  ...RARE_TYPES,
  "STRING ARRAY",
  ROW,
  { type: "ARRAY", element: "INT ARRAY" },
  { type: "ARRAY", element: ROW },
  { type: "MAP", key: "INT", value: "BOOLEAN" },
  { type: "MAP", key: "STRING", value: ROW },
];

const AGGREGATE_FUNCTIONS =
  `bool_and bool_or collect first_non_null_value first_value hll_sketch last_value listagg max merge_map
  merge_map_with_keytime min nested_partial_update nested_update primary-key product rbm32 rbm64 sum theta_sketch`.split(
    /\s+/,
  );

function tableWith(type, options = {}) {
  const fields = [
    { id: 0, name: "k", type: "INT" },
    { id: 1, name: "c", type },
  ];
  return createRequest({
    fields,
    partitionKeys: [],
    primaryKeys: ["k"],
    options: { bucket: "1", "deletion-vectors.enabled": "true", ...options },
  });
}

/** What chance would take too long to cover: every type with every cast, default, format and index. */
function* everyType() {
  const settings = [
    ...AGGREGATE_FUNCTIONS.map((name) => ({ "merge-engine": "aggregation", "fields.c.aggregate-function": name })),
    ...["nested_update", "nested_partial_update"].flatMap((name) =>
      ["x", "nope"].map((key) => ({
        "merge-engine": "aggregation",
        "fields.c.aggregate-function": name,
        "fields.c.nested-key": key,
      })),
    ),
    ...["orc", "avro", "csv", "json", "row"].map((format) => ({ "file.format": format })),
    ...["bloom-filter", "bitmap", "bsi", "range-bitmap"].map((index) => ({ [`file-index.${index}.columns`]: "c" })),
    ...["btree", "bitmap", "multivalue", "fm", "full-text"].map((index) => ({ [`pk-${index}.index.columns`]: "c" })),
    ...["2", "3"].map((version) => ({
      "metadata.iceberg.storage": "table-location",
      "metadata.iceberg.format-version": version,
    })),
  ];
  for (const type of TYPES) {
    for (const options of settings) yield tableWith(type, options);
    const [plain, strict] = ["false", "true"].map(
      (value) => tableWith(type, { "disable-explicit-type-casting": value }).accepted,
    );
    for (const newDataType of TYPES) {
      const changes = [{ action: "updateColumnType", fieldNames: ["c"], newDataType, keepNullability: false }];
      yield* [plain, strict].map((table) => alterRequest(table, changes, true));
    }
    for (const newDefaultValue of DEFAULTS) {
      yield alterRequest(plain, [{ action: "updateColumnDefaultValue", fieldNames: ["c"], newDefaultValue }], true);
    }
  }
}

const SUITES = {
  random: (seed, tables) => randomRequests(Number(seed), Number(tables)),
  types: everyType,
  differences: differenceExamples,
};

const [suite, ...parameters] = process.argv.slice(2);
for (const request of SUITES[suite](...parameters)) {
  const { before, accepted, refused } = request;
  const line = {
    ...request,
    before: before && serializeSchema(before),
    accepted: accepted && serializeSchema(accepted),
    refused: refused && { kind: refused.kind, message: refused.message },
    difference: differenceOf(request),
  };
  console.log(JSON.stringify(line));
}
