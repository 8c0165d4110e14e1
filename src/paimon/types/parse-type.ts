import { CatalogError, invalid } from "../errors.ts";
import { isJsonObject } from "../json-object.ts";
import { LIMITS } from "../limits.ts";
import { atOnce, type Work } from "../slices.ts";
import { asInteger } from "./coerce.ts";
import {
  type ColumnType,
  type Field,
  makeField,
  rootOf,
  type TypeRoot,
  tag,
  typesWithin,
  typeToSql,
  type VectorType,
} from "./column-type.ts";
import { fieldIds, renumberFields } from "./field-ids.ts";
import { isBlank, MAX_INT } from "./java-text.ts";
import { badType, checkTypeTextLength, formatScalar, parseScalar } from "./type-text.ts";

const NO_ID = -1;
const VECTOR_ELEMENTS: readonly TypeRoot[] = ["BOOLEAN", "TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE"];
const SUFFIX_TEXT = /^(.*[\s)>])(ARRAY|MULTISET)( NOT NULL| NULL)?$/i;
const VECTOR_TEXT = /^VECTOR ?<(.+), ?(\d+) ?> ?(NOT NULL|NULL)?$/i;

export function vectorOf(element: ColumnType, length: unknown, nullable: boolean): VectorType {
  if (!VECTOR_ELEMENTS.includes(rootOf(element))) {
    throw invalid(`Invalid element type for vector: ${typeToSql(element)}. Use one of ${VECTOR_ELEMENTS.join(", ")}.`);
  }
  if (typeof length !== "number" || !Number.isInteger(length) || length < 1 || length > MAX_INT) {
    throw invalid(`A VECTOR needs a length between 1 and ${MAX_INT}.`);
  }
  return { type: tag("VECTOR", nullable), element, length };
}

function checkColumnName(name: string): void {
  if (isBlank(name)) throw invalid("Field names must contain at least one non-whitespace character.");
}

function checkColumnCount(count: number): void {
  if (count > LIMITS.columns) throw invalid(`${count} columns are more than the limit of ${LIMITS.columns}.`);
}

/** Besides scalars, Java reads two nested types from text: `INT ARRAY` (or MULTISET) and `VECTOR<FLOAT, 3>`. */
function readText(text: string, depth: number): ColumnType {
  checkTypeTextLength(text);
  if (!/ARRAY|MULTISET|VECTOR/i.test(text)) return formatScalar(parseScalar(text));
  const tidy = text.trim().replace(/\s+/g, " ");
  const [, element, collection, nullability = ""] = SUFFIX_TEXT.exec(tidy) ?? [];
  if (element && collection) return readType({ type: (collection + nullability).toUpperCase(), element }, depth);
  const [, component, length, suffix = ""] = VECTOR_TEXT.exec(tidy) ?? [];
  if (component) return vectorOf(readType(component, depth + 1), Number(length), !/NOT/i.test(suffix));
  return formatScalar(parseScalar(text));
}

/** @param depth How many types enclose this one. */
function readType(input: unknown, depth: number): ColumnType {
  if (depth > LIMITS.typeDepth)
    throw invalid(`The type is nested deeper than the limit of ${LIMITS.typeDepth} levels.`);
  if (typeof input === "string") return readText(input, depth);
  if (!isJsonObject(input) || typeof input.type !== "string") {
    throw invalid('A type must be text such as "INT", or an object such as {"type": "ARRAY", "element": "INT"}.');
  }
  // pypaimon writes "MAP<STRING NOT NULL, INT>", with the map's own nullability only in `nullable`.
  const nullable = typeof input.nullable === "boolean" ? input.nullable : !input.type.trimEnd().endsWith("NOT NULL");
  const root = /^(?:ARRAY|MULTISET|VECTOR|MAP|ROW)/.exec(input.type)?.[0];
  switch (root) {
    case "ARRAY":
    case "MULTISET":
      return { type: tag(root, nullable), element: readType(input.element, depth + 1) };
    case "VECTOR":
      return vectorOf(readType(input.element, depth + 1), input.length, nullable);
    case "MAP":
      return {
        type: tag(root, nullable),
        key: readType(input.key, depth + 1),
        value: readType(input.value, depth + 1),
      };
    case "ROW":
      if (!Array.isArray(input.fields)) throw badType(input.type, "it needs a list of fields");
      return { type: tag(root, nullable), fields: input.fields.map(fieldReader(input.fields.length, depth + 1)) };
    default:
      throw badType(input.type, "an object must be an ARRAY, MULTISET, VECTOR, MAP or ROW, and other types are text");
  }
}

function optionalText(value: unknown, what: string): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === "object") throw invalid(`Its ${what} must be text.`);
  return String(value);
}

function readField(input: unknown, depth: number): Field {
  if (!isJsonObject(input) || typeof input.name !== "string") throw invalid("Every field needs a name and a type.");
  const { name, type, description, defaultValue } = input;
  checkColumnName(name);
  try {
    const id = asInteger(input.id ?? NO_ID);
    if (typeof id !== "number" || (id | 0) !== id) throw invalid("Its id must be a 32-bit integer.");
    const comment = optionalText(description, "description");
    return makeField(id, name, readType(type, depth), comment, optionalText(defaultValue, "default value"));
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    throw invalid(`Column ${name.slice(0, LIMITS.nameLength)}: ${error.message}`);
  }
}

/** Reads the fields of one level in turn. */
function fieldReader(count: number, depth: number): (input: unknown) => Field {
  checkColumnCount(count);
  const names = new Set<string>();
  return (input) => {
    const field = readField(input, depth);
    if (names.has(field.name)) throw invalid(`Field names must be unique. Found duplicates: [${field.name}]`);
    names.add(field.name);
    return field;
  };
}

/** Reads a type in any client's spelling and gives it in Java's. */
export function parseType(input: unknown): ColumnType {
  return readType(input, 0);
}

/** Reads columns or parameters. Their ids are kept, unless any is absent: then all are numbered afresh. */
export function* parsingFields(input: readonly unknown[]): Work<Field[]> {
  const read = fieldReader(input.length, 0);
  const fields: Field[] = [];
  for (const item of input) {
    const field = read(item);
    fields.push(field);
    yield typeof field.type === "string" ? 1 : typesWithin(field.type).length;
  }
  return fieldIds(fields).includes(NO_ID) ? renumberFields(fields) : fields;
}

/** The same without a pause. */
export function parseFields(input: readonly unknown[]): Field[] {
  return atOnce(parsingFields(input));
}
