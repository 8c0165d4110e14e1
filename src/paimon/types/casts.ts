import type { TypeRoot } from "./column-type.ts";

type Roots = readonly TypeRoot[];

export const TEXTS: Roots = ["CHAR", "VARCHAR"];
export const BINARIES: Roots = ["BINARY", "VARBINARY"];
export const INTEGERS: Roots = ["TINYINT", "SMALLINT", "INT", "BIGINT"];
export const TIMESTAMPS: Roots = ["TIMESTAMP", "TIMESTAMP_LTZ"];
export const TEMPORALS: Roots = ["DATE", "TIME", ...TIMESTAMPS];
const FRACTIONALS: Roots = ["DECIMAL", "FLOAT", "DOUBLE"];
export const NUMBERS: Roots = [...INTEGERS, ...FRACTIONALS];
export const ORDERED_ROOTS: Roots = ["BOOLEAN", ...NUMBERS, ...TEXTS, ...TEMPORALS];

const FROM_INTEGER: Roots = [...NUMBERS, ...TEXTS, "BOOLEAN"];
const FROM_TEXT: Roots = [...FROM_INTEGER, ...BINARIES, ...TEMPORALS];
const FROM_TIMESTAMP: Roots = [...TEMPORALS, ...TEXTS, "INT", "BIGINT"];

/**
 * The types that Java can read a column's old files as. `implicit` is what remains under
 * `disable-explicit-type-casting`. Length, precision and scale play no part.
 */
const CASTS: Partial<Record<TypeRoot, { readonly explicit: Roots; readonly implicit?: Roots }>> = {
  BOOLEAN: { explicit: [...NUMBERS, ...TEXTS] },
  TINYINT: { explicit: FROM_INTEGER, implicit: NUMBERS },
  SMALLINT: { explicit: FROM_INTEGER, implicit: ["SMALLINT", "INT", "BIGINT", ...FRACTIONALS] },
  INT: { explicit: [...FROM_INTEGER, ...TIMESTAMPS], implicit: ["INT", "BIGINT", ...FRACTIONALS] },
  BIGINT: { explicit: [...FROM_INTEGER, ...TIMESTAMPS], implicit: ["BIGINT", ...FRACTIONALS] },
  DECIMAL: { explicit: [...NUMBERS, ...TEXTS], implicit: FRACTIONALS },
  FLOAT: { explicit: [...NUMBERS, ...TEXTS], implicit: FRACTIONALS },
  DOUBLE: { explicit: [...NUMBERS, ...TEXTS], implicit: ["DECIMAL", "DOUBLE"] },
  CHAR: { explicit: FROM_TEXT, implicit: TEXTS },
  VARCHAR: { explicit: FROM_TEXT, implicit: ["VARCHAR"] },
  BINARY: { explicit: [...BINARIES, ...TEXTS], implicit: BINARIES },
  VARBINARY: { explicit: [...BINARIES, ...TEXTS], implicit: ["VARBINARY"] },
  DATE: { explicit: [...TIMESTAMPS, ...TEXTS] },
  TIME: { explicit: [...TIMESTAMPS, ...TEXTS] },
  TIMESTAMP: { explicit: FROM_TIMESTAMP, implicit: TEMPORALS },
  TIMESTAMP_LTZ: { explicit: FROM_TIMESTAMP, implicit: TIMESTAMPS },
  ARRAY: { explicit: TEXTS },
  MAP: { explicit: TEXTS },
  ROW: { explicit: TEXTS },
};

export function castTargets(from: TypeRoot, mode: "explicit" | "implicit"): Roots {
  return CASTS[from]?.[mode] ?? [];
}
