import { invalid, notFound } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { type ColumnType, contentOf, isMap, withContent } from "../types/column-type.ts";
import { type ColumnList, openChildren, type Slot } from "./column-list.ts";

// A path names a column and then fields inside it. An ARRAY or a MAP on the way takes one segment of its own:
// [c, element, x] is the field x of ARRAY<ROW<x>>, and [c, element] is the ROW itself.

/** Where a path ends. */
export interface Place {
  readonly siblings: ColumnList;
  readonly name: string;
  /** How many ARRAY elements and MAP values the path goes on into, below the named column. */
  readonly steps: number;
  /** The columns that the path passes through. */
  readonly ancestors: readonly Slot[];
  readonly label: string;
}

export function locate(columns: ColumnList, path: readonly string[]): Place {
  if (path.length === 0 || path.length > LIMITS.typeDepth + 1) {
    throw invalid(`A column path needs between 1 and ${LIMITS.typeDepth + 1} names.`);
  }
  const label = path.join(".");
  const ancestors: Slot[] = [];
  let siblings = columns;
  for (let at = 0; ; at++) {
    const name = path[at] ?? "";
    if (at === path.length - 1) return { siblings, name, steps: 0, ancestors, label };
    const slot = siblings.get(name);
    if (!slot) throw notFound("COLUMN", path.slice(0, at + 1).join("."));

    let type = slot.field.type;
    for (let steps = 1, content = contentOf(type); content !== undefined; steps++, content = contentOf(type)) {
      at++;
      if (isMap(type) && path[at] === "key") throw invalid(`Cannot change ${label}: the keys of a MAP are fixed.`);
      if (at === path.length - 1) return { siblings, name, steps, ancestors, label };
      type = content;
    }
    const children = openChildren(slot);
    if (!children) throw notFound("COLUMN", label, `Column ${label} does not exist: ${name} has no fields.`);
    ancestors.push(slot);
    siblings = children;
  }
}

export function typeAt(type: ColumnType, steps: number): ColumnType {
  return steps === 0 ? type : typeAt(contentOf(type) ?? type, steps - 1);
}

export function withTypeAt(type: ColumnType, steps: number, replacement: ColumnType): ColumnType {
  return steps === 0 ? replacement : withContent(type, withTypeAt(contentOf(type) ?? type, steps - 1, replacement));
}
