import type { TypeRoot } from "../types/data-type.ts";

/** An input is a column of one of these types, null, or a literal. A date literal is a day number. */
export const SLOTS = {
  text: { roots: ["CHAR", "VARCHAR"], literal: "STRING" },
  integer: { roots: ["TINYINT", "SMALLINT", "INT", "BIGINT"], literal: "INT" },
  date: { roots: ["DATE"], literal: "INT" },
} as const satisfies Record<string, { roots: readonly TypeRoot[]; literal: string }>;

export type Slot = keyof typeof SLOTS;

/** A transform that takes a list of `inputs`. */
export interface Signature {
  readonly slots: readonly Slot[];
  /** How many inputs it takes, if not one per slot. Further inputs repeat the last slot. */
  readonly count?: readonly [min: number, max: number];
  readonly result: "STRING" | "INT" | "DATE";
  /** A further property that it needs, and the values that it may have. */
  readonly mode?: readonly [property: string, values: readonly string[]];
  /** The most characters in its result, from those of its text inputs and the values of its integer literals. */
  readonly longest?: (sizes: readonly number[]) => number;
  /** Whether it can give null though no input is. */
  readonly partial?: boolean;
}

const UNBOUNDED = Number.POSITIVE_INFINITY;

function first([size = 0]: readonly number[]): number {
  return size;
}

function sum(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}

/** What Java 2.1 can read. */
export const SIGNATURES: ReadonlyMap<string, Signature> = new Map<string, Signature>([
  ["UPPER", { slots: ["text"], result: "STRING", longest: first }],
  ["LOWER", { slots: ["text"], result: "STRING", longest: first }],
  ["CONCAT", { slots: ["text"], count: [1, UNBOUNDED], result: "STRING", longest: sum }],
  [
    "CONCAT_WS",
    {
      slots: ["text"],
      count: [2, UNBOUNDED],
      result: "STRING",
      longest: ([separator = 0, ...parts]) => sum(parts) + (parts.length > 1 ? separator * (parts.length - 1) : 0),
    },
  ],
  [
    "SUBSTRING",
    {
      slots: ["text", "integer", "integer"],
      count: [2, 3],
      result: "STRING",
      longest: ([text = 0, , length = UNBOUNDED]) => Math.min(text, length),
    },
  ],
  [
    "TRIM",
    {
      slots: ["text"],
      count: [1, 2],
      result: "STRING",
      mode: ["trimFlag", ["LEADING", "TRAILING", "BOTH"]],
      longest: first,
    },
  ],
  ["TRANSLATE", { slots: ["text", "text", "text"], result: "STRING", longest: first }],
  [
    "OVERLAY",
    {
      slots: ["text", "text", "integer", "integer"],
      count: [3, 4],
      result: "STRING",
      longest: ([text = 0, patch = 0, position = 0, length = -1]) => {
        const covers = length < 0 || (length >= patch && length < UNBOUNDED);
        if (position < 1 || position === UNBOUNDED) return 2 * text + patch;
        return covers ? Math.max(text, Math.min(text, position - 1) + patch) : text + patch;
      },
    },
  ],
  [
    "PAD",
    {
      slots: ["text", "integer", "text"],
      result: "STRING",
      mode: ["direction", ["LEFT", "RIGHT"]],
      longest: ([, length = 0]) => length,
    },
  ],
  ["LENGTH", { slots: ["text"], result: "INT" }],
  ["BIT_LENGTH", { slots: ["text"], result: "INT" }],
  ["DATE_ADD", { slots: ["date", "integer"], result: "DATE" }],
  ["DATE_DIFF", { slots: ["date", "date"], result: "INT" }],
  ["DATE_TRUNC", { slots: ["date", "text"], result: "DATE", partial: true }],
]);

/** These take one `fieldRef`, a DATE or a TIMESTAMP, and give an INT. */
export const DATE_PARTS: readonly string[] = [
  ...["YEAR", "QUARTER", "MONTH", "WEEK", "YEAR_OF_WEEK", "DAY", "DAY_OF_YEAR"],
  ...["DAY_OF_WEEK", "ISO_DAY_OF_WEEK", "WEEKDAY", "HOUR", "MINUTE", "SECOND"],
];

const TEXTS = SLOTS.text.roots;
const BINARIES = ["BINARY", "VARBINARY"] as const;
const NUMBERS = [...SLOTS.integer.roots, "FLOAT", "DOUBLE", "DECIMAL"] as const;
const TIMESTAMPS = ["TIMESTAMP", "TIMESTAMP_LTZ"] as const;
const NESTED = ["ARRAY", "MAP", "ROW"] as const;

/** The casts that Java can run on a value. They are not those that a schema change allows. */
const CASTS: readonly (readonly [from: readonly TypeRoot[], to: readonly TypeRoot[]])[] = [
  [TEXTS, [...TEXTS, ...BINARIES, ...NUMBERS, ...TIMESTAMPS, "BOOLEAN", "DATE", "TIME"]],
  [BINARIES, [...TEXTS, ...BINARIES]],
  [
    [...NUMBERS, "BOOLEAN"],
    [...TEXTS, ...NUMBERS],
  ],
  [SLOTS.integer.roots, ["BOOLEAN"]],
  [["INT", "BIGINT"], TIMESTAMPS],
  [
    ["DATE", "TIME"],
    [...TEXTS, ...TIMESTAMPS],
  ],
  [TIMESTAMPS, [...TEXTS, ...TIMESTAMPS, "INT", "BIGINT", "DATE", "TIME"]],
  [NESTED, TEXTS],
];

export function canCast(from: TypeRoot, to: TypeRoot): boolean {
  return CASTS.some(([sources, targets]) => sources.includes(from) && targets.includes(to));
}
