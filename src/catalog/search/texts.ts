import { fold } from "../../expression/search-terms.ts";
import type { SearchMatch } from "../../generated/types.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { Work } from "../../paimon/slices.ts";
import { type ColumnType, childrenOf, type Field, isRow } from "../../paimon/types/column-type.ts";
import type { Source } from "./sources.ts";

/** One searchable text of an object. */
export interface Text extends SearchMatch {
  readonly folded: string;
}

/** Those of a row, also where an array or a map holds it. */
function fieldsIn(type: ColumnType): readonly Field[] {
  return isRow(type) ? type.fields : childrenOf(type).flatMap(fieldsIn);
}

/** Lazily, since the paths of a deeply nested schema are far longer than the schema. */
export function* columnsOf(fields: readonly Field[], prefix = ""): Generator<{ path: string; field: Field }> {
  for (const field of fields) {
    const path = prefix + field.name;
    yield { path, field };
    yield* columnsOf(fieldsIn(field.type), `${path}.`);
  }
}

function* allTexts({ name, comment, fields, labels, content }: Source): Generator<SearchMatch> {
  yield { in: "name", text: name };
  const paths = new Map<number, string>();
  for (const { path, field } of columnsOf(fields)) {
    paths.set(field.id, path);
    yield { in: "column", text: path };
  }
  if (comment) yield { in: "comment", text: comment };
  for (const { path, field } of columnsOf(fields))
    if (field.description) yield { in: "comment", column: path, text: field.description };
  for (const { fieldId, key, value } of labels)
    yield { in: "label", column: paths.get(fieldId), text: `${key}=${value}` };
  if (content) yield { in: "definition", text: content };
}

/** Names first, so that those are what is left of an object that is over the limit. */
export function* textsOf(source: Source): Work<Text[]> {
  const texts: Text[] = [];
  let room: number = LIMITS.searchedText;
  for (const found of allTexts(source)) {
    const text = found.text.slice(0, room);
    const folded = fold(text).slice(0, room).toWellFormed();
    texts.push({ ...found, text, folded });
    room -= folded.length + 1;
    if (room <= 0) break;
    yield 2 + folded.length / 32;
  }
  return texts;
}

/** A search entry without its n-grams, under the names of its columns. */
export interface Entry {
  readonly object_id: string;
  readonly name: string;
  readonly columns: string;
  readonly labels: string;
  readonly comments: string;
}

export function* entryOf(source: Source): Work<Entry> {
  const texts = yield* textsOf(source);
  const lines = (...places: Text["in"][]): string =>
    texts
      .filter((text) => places.includes(text.in))
      .map(({ folded }) => folded)
      .join("\n");
  return {
    object_id: source.id,
    name: lines("name"),
    columns: lines("column"),
    labels: lines("label"),
    comments: lines("comment", "definition"),
  };
}
