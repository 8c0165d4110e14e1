import { LRUCache } from "lru-cache";
import { type CatalogError, invalid } from "../errors.ts";
import { MAX_INT } from "./java-text.ts";

export type ScalarRoot =
  | "BOOLEAN"
  | "TINYINT"
  | "SMALLINT"
  | "INT"
  | "BIGINT"
  | "FLOAT"
  | "DOUBLE"
  | "DECIMAL"
  | "CHAR"
  | "VARCHAR"
  | "BINARY"
  | "VARBINARY"
  | "DATE"
  | "TIME"
  | "TIMESTAMP"
  | "TIMESTAMP_LTZ"
  | "VARIANT"
  | "BLOB"
  | "GEOMETRY"
  | "GEOGRAPHY";

export interface Scalar {
  readonly root: ScalarRoot;
  readonly nullable: boolean;
  readonly length?: number;
  readonly precision?: number;
  readonly scale?: number;
  readonly crs?: string;
  readonly algorithm?: string;
}

type Parameter = "length" | "precision" | "scale" | "crs" | "algorithm";

/** A type with its defaults, and the parameters that may follow its name in brackets. */
interface Spelling extends Omit<Scalar, "nullable"> {
  readonly takes?: readonly Parameter[];
}

const DEFAULT_CRS = "OGC:CRS84";
const EDGE_ALGORITHMS = ["spherical", "vincenty", "thomas", "andoyer", "karney"];
const MAX_TEXT_LENGTH = 8192;

const DECIMAL: Spelling = { root: "DECIMAL", precision: 10, scale: 0, takes: ["precision", "scale"] };
const TIME: Spelling = { root: "TIME", precision: 0, takes: ["precision"] };
const TIMESTAMP: Spelling = { root: "TIMESTAMP", precision: 6, takes: ["precision"] };
const TIMESTAMP_LTZ: Spelling = { ...TIMESTAMP, root: "TIMESTAMP_LTZ" };

const SPELLINGS = new Map<string, Spelling>([
  ["BOOLEAN", { root: "BOOLEAN" }],
  ["TINYINT", { root: "TINYINT" }],
  ["SMALLINT", { root: "SMALLINT" }],
  ["INT", { root: "INT" }],
  ["INTEGER", { root: "INT" }],
  ["BIGINT", { root: "BIGINT" }],
  ["FLOAT", { root: "FLOAT" }],
  ["DOUBLE", { root: "DOUBLE" }],
  ["DOUBLE PRECISION", { root: "DOUBLE" }],
  ["DECIMAL", DECIMAL],
  ["DEC", DECIMAL],
  ["NUMERIC", DECIMAL],
  ["CHAR", { root: "CHAR", length: 1, takes: ["length"] }],
  ["VARCHAR", { root: "VARCHAR", length: 1, takes: ["length"] }],
  ["STRING", { root: "VARCHAR", length: MAX_INT }],
  ["BINARY", { root: "BINARY", length: 1, takes: ["length"] }],
  ["VARBINARY", { root: "VARBINARY", length: 1, takes: ["length"] }],
  ["BYTES", { root: "VARBINARY", length: MAX_INT }],
  ["DATE", { root: "DATE" }],
  ["TIME", TIME],
  ["TIME WITHOUT TIME ZONE", TIME],
  ["TIMESTAMP", TIMESTAMP],
  ["TIMESTAMP WITHOUT TIME ZONE", TIMESTAMP],
  ["TIMESTAMP WITH LOCAL TIME ZONE", TIMESTAMP_LTZ],
  ["TIMESTAMP_LTZ", TIMESTAMP_LTZ],
  ["VARIANT", { root: "VARIANT" }],
  ["BLOB", { root: "BLOB" }],
  ["GEOMETRY", { root: "GEOMETRY", crs: DEFAULT_CRS, takes: ["crs"] }],
  ["GEOGRAPHY", { root: "GEOGRAPHY", crs: DEFAULT_CRS, algorithm: "spherical", takes: ["crs", "algorithm"] }],
]);

const TOKEN = /'(?:[^']|'')*'|`(?:[^`]|``)*`|[<>(),.]|\d+|[^\s<>(),.]+/g;
/** pypaimon up to 1.4 repeats NOT NULL when it resends a type that has parameters. */
const NULLABILITY = /(?: NOT NULL){1,8}$| NULL$/;

export function badType(text: string, cause: string): CatalogError {
  return invalid(`Cannot read the type '${text.slice(0, 200)}': ${cause}.`);
}

function unquote(token: string): string {
  const quote = token.charAt(0);
  return quote === "'" || quote === "`" ? token.slice(1, -1).replaceAll(quote + quote, quote) : token;
}

function rangeOf(parameter: Parameter, scalar: Scalar): readonly [number, number] {
  if (parameter === "length") return [1, MAX_INT];
  if (parameter === "scale") return [0, scalar.precision ?? 0];
  return scalar.root === "DECIMAL" ? [1, 38] : [0, 9];
}

function withParameter(scalar: Scalar, parameter: Parameter, token: string, text: string): Scalar {
  if (parameter === "crs") {
    if (unquote(token) === "" || /^[\d<>(),.]/.test(token)) throw badType(text, "it needs a CRS such as OGC:CRS84");
    return { ...scalar, crs: unquote(token) };
  }
  if (parameter === "algorithm") {
    const algorithm = unquote(token).toLowerCase();
    if (EDGE_ALGORITHMS.includes(algorithm)) return { ...scalar, algorithm };
    throw badType(text, `its edge algorithm must be one of ${EDGE_ALGORITHMS.join(", ")}`);
  }
  const [min, max] = rangeOf(parameter, scalar);
  const value = /^\d+$/.test(token) ? Number(token) : Number.NaN;
  if (!(value >= min && value <= max)) throw badType(text, `its ${parameter} must be between ${min} and ${max}`);
  return { ...scalar, [parameter]: value };
}

export function checkTypeTextLength(text: string): void {
  if (text.length > MAX_TEXT_LENGTH)
    throw badType(text, `it is longer than the limit of ${MAX_TEXT_LENGTH} characters`);
}

function readScalar(text: string): Scalar {
  checkTypeTextLength(text);
  const tokens = [...(text.match(TOKEN) ?? [])];
  const bracketed = tokens[1] === "(" ? tokens.splice(1, tokens.indexOf(")")).slice(1, -1) : undefined;
  const words = tokens.join(" ").toUpperCase();
  const spelling = SPELLINGS.get(words.replace(NULLABILITY, ""));
  if (!spelling) throw badType(text, "use a Paimon type such as INT, STRING, DECIMAL(10, 2) or TIMESTAMP(3)");

  const { takes = [], ...defaults } = spelling;
  let scalar: Scalar = { ...defaults, nullable: !words.endsWith(" NOT NULL") };
  if (!bracketed) return scalar;
  const wellFormed = bracketed.length % 2 === 1 && bracketed.every((token, at) => at % 2 === 0 || token === ",");
  if (!wellFormed || bracketed.length > takes.length * 2) {
    throw badType(text, takes.length === 0 ? "it takes no parameters" : `its parameters are (${takes.join(", ")})`);
  }
  for (const [at, parameter] of takes.entries()) {
    const token = bracketed[at * 2];
    if (token !== undefined) scalar = withParameter(scalar, parameter, token, text);
  }
  return scalar;
}

/** A table's columns share a few types, and each is asked about many times. */
const recent = new LRUCache<string, Scalar>({ max: 256, memoMethod: readScalar });

/** Reads a scalar type in any spelling that a client sends: any letter case, synonyms, omitted parameters. */
export function parseScalar(text: string): Scalar {
  return recent.get(text) ?? recent.memo(text);
}

function nameOf({ root, length, precision, scale, crs, algorithm }: Scalar): string {
  if (root === "VARCHAR" && length === MAX_INT) return "STRING";
  if (root === "VARBINARY" && length === MAX_INT) return "BYTES";
  if (root === "TIMESTAMP_LTZ") return `TIMESTAMP(${precision}) WITH LOCAL TIME ZONE`;
  const quotedCrs = crs !== undefined && /^\d|[\s<>(),.'`]/.test(crs) ? `'${crs.replaceAll("'", "''")}'` : crs;
  const parameters = [length, precision, scale, quotedCrs, algorithm].filter((value) => value !== undefined);
  return parameters.length === 0 ? root : `${root}(${parameters.join(", ")})`;
}

/** The spelling that Java writes. */
export function formatScalar(scalar: Scalar): string {
  return scalar.nullable ? nameOf(scalar) : `${nameOf(scalar)} NOT NULL`;
}
