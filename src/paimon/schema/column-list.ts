import { type ColumnType, contentOf, type Field, isRow, withContent } from "../types/column-type.ts";

/** A column being edited. Once `children` is open, it overrides the fields of the ROW inside `field.type`. */
export interface Slot {
  field: Field;
  children?: ColumnList;
  /** Its default has yet to be checked against the type that it ends up with. */
  defaultInDoubt?: boolean;
  previous?: Slot;
  next?: Slot;
}

/** What lies at the bottom of any ARRAYs and MAP values. */
function innermost(type: ColumnType): ColumnType {
  const content = contentOf(type);
  return content === undefined ? type : innermost(content);
}

function withChildren(type: ColumnType, children: ColumnList, inDoubt: Field[]): ColumnType {
  const content = contentOf(type);
  if (content !== undefined) return withContent(type, withChildren(content, children, inDoubt));
  return isRow(type) ? { ...type, fields: children.finish(inDoubt) } : type;
}

/** The fields of the ROW inside a column, or undefined if it has none. */
export function openChildren(slot: Slot): ColumnList | undefined {
  const row = innermost(slot.field.type);
  if (!isRow(row)) return undefined;
  slot.children ??= new ColumnList(row.fields);
  return slot.children;
}

/** Sibling columns in order. Finding, adding, renaming, moving and dropping one each take constant time. */
export class ColumnList {
  readonly #byName = new Map<string, Slot>();
  #first: Slot | undefined;
  #last: Slot | undefined;

  constructor(fields: readonly Field[]) {
    for (const field of fields) this.insert({ field }, undefined);
  }

  get size(): number {
    return this.#byName.size;
  }

  get first(): Slot | undefined {
    return this.#first;
  }

  get(name: string): Slot | undefined {
    return this.#byName.get(name);
  }

  find(test: (slot: Slot) => boolean): Slot | undefined {
    let slot = this.#first;
    while (slot && !test(slot)) slot = slot.next;
    return slot;
  }

  /** @param before Undefined for the end of the list. */
  insert(slot: Slot, before: Slot | undefined): void {
    this.#link(before ? before.previous : this.#last, slot);
    this.#link(slot, before);
    this.#byName.set(slot.field.name, slot);
  }

  remove(slot: Slot): void {
    this.#link(slot.previous, slot.next);
    this.#byName.delete(slot.field.name);
  }

  rename(slot: Slot, name: string): void {
    this.#byName.delete(slot.field.name);
    slot.field = { ...slot.field, name };
    this.#byName.set(name, slot);
  }

  /** @param inDoubt Gets the fields whose defaults are yet to be checked. */
  finish(inDoubt: Field[]): Field[] {
    const fields: Field[] = [];
    for (let slot = this.#first; slot; slot = slot.next) {
      const field = slot.children
        ? { ...slot.field, type: withChildren(slot.field.type, slot.children, inDoubt) }
        : slot.field;
      if (slot.defaultInDoubt) inDoubt.push(field);
      fields.push(field);
    }
    return fields;
  }

  #link(left: Slot | undefined, right: Slot | undefined): void {
    if (left) left.next = right;
    else this.#first = right;
    if (right) right.previous = left;
    else this.#last = left;
  }
}
