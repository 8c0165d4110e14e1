import { invalid } from "../errors.ts";
import { quote } from "../json-object.ts";
import { LIMITS } from "../limits.ts";
import type { Work } from "../slices.ts";
import { BINARIES, TEXTS } from "../types/casts.ts";
import {
  type ColumnType,
  describeType,
  type Field,
  isArray,
  isMap,
  isRow,
  rootOf,
  type TypeDescription,
  type TypeRoot,
  typesWithin,
  typeToSql,
} from "../types/column-type.ts";
import { isFloating, parseInteger, trim } from "../types/java-text.ts";
import { dateOf } from "../value/calendar.ts";

// Java casts a column's default from text whenever it writes a row, so one that it cannot cast stops every writer.

const MAX_SCALAR_LENGTH = 1000;
const EPOCH = /^-?\d+$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,9})?$/i;
const DATE = /^(\d+)(?:-(\d+)(?:-(\d+))?)?(?: .*)?$/;
const TIME = /^ *\d{1,9} *(?:: *\d{1,9} *(?:: *\d{1,9} *(?:\.\d* *)?)?)?(?:[+-] *\d{1,9} *(?:: *\d{1,9} *)?)?$/;
const TIMESTAMP =
  /^\d{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])(?:[ T](?:[01]?\d|2[0-3]):[0-5]?\d(?::[0-5]?\d(?:\.\d{0,9})?)?)?$/;
const NO_SECONDS = / \d+:\d+$/;

/** A fraction is allowed, and cut off. */
function isInteger(text: string, bits: number): boolean {
  const [, sign = "", digits] = /^([+-]?)(?=.)(\d*)(?:\.\d*)?$/.exec(text) ?? [];
  return digits !== undefined && parseInteger(`${sign}0${digits}`, bits) !== undefined;
}

function isDate(text: string): boolean {
  const [, year, month = "1", day = "1"] = DATE.exec(text.startsWith(" ") ? trim(text) : text) ?? [];
  return Number(year) <= 9999 && dateOf([year, month, day].map(Number)) !== undefined;
}

function isTimestamp(text: string): boolean {
  return TIMESTAMP.test(text) && !NO_SECONDS.test(text);
}

const SCALARS: Partial<Record<TypeRoot, (text: string, type: TypeDescription) => boolean>> = {
  BOOLEAN: (text) => /^(?:t|true|y|yes|1|f|false|n|no|0)$/i.test(text),
  TINYINT: (text) => isInteger(text, 8),
  SMALLINT: (text) => isInteger(text, 16),
  INT: (text) => isInteger(text, 32),
  BIGINT: (text) => isInteger(text, 64),
  FLOAT: isFloating,
  DOUBLE: isFloating,
  DECIMAL: (text) => DECIMAL.test(text),
  DATE: (text) => (EPOCH.test(text) ? isInteger(text, 32) : isDate(text)),
  TIME: (text) => (EPOCH.test(text) ? isInteger(text, 32) : TIME.test(text)),
  TIMESTAMP: (text, { precision = 0 }) =>
    EPOCH.test(text) ? precision % 3 === 0 && isInteger(text, 64) : isTimestamp(text),
  TIMESTAMP_LTZ: isTimestamp,
};

const ANY_TEXT: readonly TypeRoot[] = [...TEXTS, ...BINARIES];
const WITHOUT_DEFAULTS: readonly TypeRoot[] = ["MULTISET", "VECTOR", "VARIANT", "BLOB", "GEOMETRY", "GEOGRAPHY"];

/** Splits at the separators that are outside brackets and double quotes, and drops empty parts. */
function partsOf(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === "\\") at++;
    else if (char === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (char === "[" || char === "{" || char === "(") depth++;
    else if (char === "]" || char === "}" || char === ")") depth = Math.max(0, depth - 1);
    else if (depth === 0 && text.startsWith(separator, at)) {
      parts.push(text.slice(start, at));
      start = at + separator.length;
    }
  }
  return [...parts, text.slice(start)].map(trim).filter((part) => part !== "");
}

function itemsOf(text: string, ...forms: readonly RegExp[]): string[] | undefined {
  const inside = forms.map((form) => form.exec(trim(text))?.[1]).find((found) => found !== undefined);
  return inside === undefined ? undefined : partsOf(inside, ",");
}

function isItem(type: ColumnType, item: string | undefined): boolean {
  if (item === undefined) return false;
  const quoted = /^"(.*)"$/.exec(item)?.[1];
  return item === "null" || isValue(type, quoted?.replace(/\\(.)/g, "$1") ?? item);
}

function isValue(type: ColumnType, text: string): boolean {
  if (isArray(type)) {
    return itemsOf(text, /^\[(.*)\]$/, /^ARRAY\s*\((.*)\)$/i)?.every((item) => isItem(type.element, item)) ?? false;
  }
  if (isRow(type)) {
    const items = itemsOf(text, /^\{(.*)\}$/, /^STRUCT\s*\((.*)\)$/i);
    if (items?.length === 0) return true;
    return items?.length === type.fields.length && type.fields.every((field, at) => isItem(field.type, items[at]));
  }
  if (isMap(type)) {
    if (trim(text).toUpperCase() === "NULL") return true;
    const pairs = itemsOf(text, /^\{(.*)\}$/)?.map((entry) => partsOf(entry, "->"));
    const items =
      pairs?.flatMap(([key, ...value]) => [key, value.join("->") || undefined]) ?? itemsOf(text, /^MAP\s*\((.*)\)$/i);
    return (
      items !== undefined &&
      items.length % 2 === 0 &&
      items.every((item, at) => isItem(at % 2 ? type.value : type.key, item))
    );
  }
  const description = describeType(type);
  if (ANY_TEXT.includes(description.root)) return true;
  return text.length <= MAX_SCALAR_LENGTH && (SCALARS[description.root]?.(text, description) ?? false);
}

export function checkDefaultValue({ name, type, defaultValue }: Field): void {
  if (defaultValue === undefined) return;
  if (typeof type !== "string" && defaultValue.length > LIMITS.nestedDefaultLength) {
    throw invalid(`The default value of column ${name} is over the limit of ${LIMITS.nestedDefaultLength} characters.`);
  }
  const text = defaultValue.startsWith("'") && defaultValue.endsWith("'") ? defaultValue.slice(1, -1) : defaultValue;
  const takesDefault = !typesWithin(type).some((inner) => WITHOUT_DEFAULTS.includes(rootOf(inner)));
  if (takesDefault && defaultValue !== "'" && isValue(type, text)) return;
  const wayOut = takesDefault ? "Give a literal of that type" : "That type cannot have one";
  throw invalid(
    `Unsupported default value ${quote(defaultValue)} for column ${name} of type ${typeToSql(type)}. ${wayOut}.`,
  );
}

export function* checkingDefaults(fields: readonly Field[]): Work<void> {
  for (const field of fields) {
    checkDefaultValue(field);
    if (field.defaultValue !== undefined) yield 2 + field.defaultValue.length / 2;
  }
}
