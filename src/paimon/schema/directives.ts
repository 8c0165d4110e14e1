import { invalid } from "../errors.ts";
import { quote } from "../json-object.ts";
import { BINARIES } from "../types/casts.ts";
import {
  type ColumnType,
  contentOf,
  type Field,
  holdsBlobs,
  isArray,
  isMap,
  isNullable,
  isVector,
  makeField,
  rootOf,
  tag,
  typeToSql,
  withContent,
} from "../types/column-type.ts";
import { parseInteger, trim } from "../types/java-text.ts";
import { vectorOf } from "../types/parse-type.ts";
import type { OptionsDraft } from "./options-draft.ts";

// SQL engines have no BLOB or VECTOR type, so their users ask for one in the column's comment.

const VECTOR_MARKER = "__VECTOR_FIELD";

/** Each marker, and the option that lists the columns which carry it. */
const MARKERS = new Map([
  ["__BLOB_FIELD", "blob-field"],
  ["__BLOB_DESCRIPTOR_FIELD", "blob-descriptor-field"],
  ["__BLOB_VIEW_FIELD", "blob-view-field"],
  [VECTOR_MARKER, "vector-field"],
]);

export const MAP_SETTINGS = [
  "map.storage-layout",
  "map.shared-shredding.max-columns",
  "map.shared-shredding.column-placement-policy",
];

export function isDirective(comment: string | null | undefined): boolean {
  return /^__(?:BLOB|VECTOR)/.test(trim(comment ?? ""));
}

function toVector({ name, type }: Field, dimension = ""): ColumnType {
  if (!isArray(type)) throw invalid(`Column ${name} with a VECTOR directive must be an ARRAY, not ${typeToSql(type)}.`);
  const length = parseInteger(trim(dimension), 32);
  if (length === undefined)
    throw invalid(`The directive of column ${name} needs a dimension, like '${VECTOR_MARKER};128'.`);
  return vectorOf(type.element, Number(length), isNullable(type));
}

function toBlob({ name, type }: Field, option: string): ColumnType {
  const content = option === "blob-field" ? contentOf(type) : undefined;
  const bytes = content ?? type;
  if (![...BINARIES, "BLOB"].includes(rootOf(bytes))) {
    throw invalid(
      `Column ${name} with a BLOB directive must be of type BYTES, BINARY or BLOB, not ${typeToSql(type)}. Only __BLOB_FIELD also takes an ARRAY or a MAP of those.`,
    );
  }
  const blob = tag("BLOB", isNullable(bytes));
  return content === undefined ? blob : withContent(type, blob);
}

/** Gives the column that a directive asks for, and lists it in the directive's option. */
export function applyDirective(field: Field, options: OptionsDraft): Field {
  if (field.description === undefined || !isDirective(field.description)) return field;
  const [marker = "", ...rest] = trim(field.description).split(";");
  const option = MARKERS.get(marker);
  if (!option) {
    throw invalid(
      `Unsupported directive ${quote(marker)} in the comment of column ${field.name}. Use one of ${[...MARKERS.keys()].join(", ")}.`,
    );
  }
  const type = marker === VECTOR_MARKER ? toVector(field, rest.shift()) : toBlob(field, option);
  options.addToList(option, field.name);
  return makeField(field.id, field.name, type, trim(rest.join(";")) || undefined);
}

/** Takes a dropped column out of the options that describe how it was stored. */
export function forgetColumn({ name, type }: Field, options: OptionsDraft): void {
  if (holdsBlobs(type)) {
    for (const [marker, option] of MARKERS) if (marker !== VECTOR_MARKER) options.removeFromList(option, name);
  } else if (isVector(type)) {
    options.removeFromList("vector-field", name);
    options.delete(`field.${name}.vector-dim`);
  } else if (isMap(type)) {
    for (const setting of MAP_SETTINGS) options.delete(`fields.${name}.${setting}`);
  }
}
