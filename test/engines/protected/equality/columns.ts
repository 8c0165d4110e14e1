/** Types with their awkward values, in the form that Java's `Values` takes. */

const SECOND = 10n ** 9n;
const NOON = 1_767_268_800n * SECOND;

const field = (name, type) => ({ name, type });

const COLUMN_TYPES = [
  ["BOOLEAN", [true, false]],
  ["TINYINT", [-128, 127]],
  ["SMALLINT", [-32_768, 32_767]],
  ["INT", [-(2 ** 31), 2 ** 31 - 1]],
  ["BIGINT", [-(2n ** 63n), 2n ** 63n - 1n]],
  ["FLOAT", [0.1, -3.4e38]],
  ["DOUBLE", [0.1, 5e-324]],
  ["DECIMAL(5, 2)", ["-999.99", "0.10"]],
  ["DECIMAL(38, 10)", ["9999999999999999999999999999.9999999999", "0.0000000001"]],
  // Paimon's library neither pads nor cuts text, and an engine's cast would do both.
  ["CHAR(5)", ["ab", "abcde", "", "longer than five"]],
  ["VARCHAR(5)", ["ab ", "é😀", "", "longer than five"]],
  ["STRING", ["", " ", 'it\'s \\ "so"\n', "😀".repeat(20)]],
  ["BINARY(3)", ["00ff10", "01"]],
  ["VARBINARY(3)", ["", "00ff"]],
  ["BYTES", ["", "c328"]],
  // The second is a day that the Julian calendar's end skipped.
  ["DATE", [0, -141_430, -719_162, 2_932_896]],
  ["TIME(0)", [0, 86_399n * SECOND]],
  ["TIME(3)", [1_000_000, 86_399_999_000_000]],
  ["TIMESTAMP(0)", [NOON, -SECOND]],
  ["TIMESTAMP(3)", [NOON + 1_000_000n, -1_000_000]],
  ["TIMESTAMP(6)", [NOON + 1_000n, -1_000, -30_000_000_000n * SECOND]],
  ["TIMESTAMP(9)", [NOON + 123_456_789n, NOON + 1n]],
  ["TIMESTAMP(3) WITH LOCAL TIME ZONE", [NOON + 1_000_000n, 0]],
  ["TIMESTAMP(6) WITH LOCAL TIME ZONE", [NOON + 1_000n, -30_000_000_000n * SECOND]],
  ["TIMESTAMP(9) WITH LOCAL TIME ZONE", [NOON + 123_456_789n, 0]],
  [{ type: "ARRAY", element: "VARCHAR(3)" }, [[], ["a", null, ""]]],
  [{ type: "ARRAY", element: "INT NOT NULL" }, [[], [1, 2]]],
  [{ type: "MAP", key: "STRING NOT NULL", value: "DECIMAL(5, 2)" }, [[], [["a", "1.50"]], [["", null]]]],
  [{ type: "MULTISET", element: "STRING NOT NULL" }, [[], [["a", 2]]]],
  [
    { type: "ROW", fields: [field("a b", "STRING"), field("list", { type: "ARRAY", element: "DATE" })] },
    [
      [null, null],
      ["x", [1, null]],
    ],
  ],
  [{ type: "ROW", fields: [field("code", "CHAR(3)")] }, [["x"], [null]]],
].map(([type, values]) => ({ type, values }));

/** Spark's timestamps end at microseconds, and it takes a multiset for a map. */
export function typesFor(engine: string) {
  return COLUMN_TYPES.filter(({ type }) => engine !== "spark" || !/TIMESTAMP\(9|MULTISET/.test(JSON.stringify(type)));
}

export const TEXT_PARTITIONS = [
  "eu-1",
  "eu-2",
  "us-1",
  "",
  " ",
  "a/b=c",
  "it's 100%",
  "é😀",
  "null",
  "__DEFAULT_PARTITION__",
];

export const PARTITION_TYPES = [
  { type: "STRING", values: TEXT_PARTITIONS },
  { type: "DATE", values: [20_454, 20_455, -1, 0] },
  { type: "INT", values: [0, -1, 7, 2 ** 31 - 1] },
  { type: "TIMESTAMP(6)", values: [NOON, NOON + 1_000n, NOON + 60n * SECOND, -SECOND] },
  { type: "DECIMAL(20, 2)", values: ["0.00", "-1.50", "100.00", "999999999999999999.99"] },
  { type: "TIMESTAMP(3)", values: [NOON, NOON + 1_000_000n, 0] },
  { type: "BIGINT", values: [0, 2n ** 53n + 1n, 2n ** 53n, -(2n ** 63n)] },
];

const ODD_NAMES = ["select", "Mixed Case", "a.b", "it's", "back`tick", "größe", "a-b", "1st", '"q"', "x;--"];

/** Paimon's Spark connector cannot write a column with a backtick in its name. */
export function namesFor(engine: string) {
  return ODD_NAMES.filter((name) => engine !== "spark" || !name.includes("`"));
}

/** Gives each field, at any depth, the id that a request needs. */
export function numbered(fields, ids = { next: 0 }) {
  return fields.map(({ name, type, defaultValue }) => ({
    id: ids.next++,
    name,
    type: type.fields ? { ...type, fields: numbered(type.fields, ids) } : type,
    ...(defaultValue && { defaultValue }),
  }));
}
