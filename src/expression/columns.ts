import type { StoredField } from "../generated/types.ts";

interface Composite {
  readonly type: string;
  readonly element?: unknown;
  readonly key?: unknown;
  readonly value?: unknown;
  readonly length?: unknown;
  readonly fields?: StoredField[];
}

/** A column, or a field somewhere inside one. */
export interface Column {
  readonly field: StoredField;
  /** The names that lead to it, its own included. */
  readonly path: readonly string[];
  /** Without the fields of rows, which are columns of their own, and without a last `NOT NULL`. */
  readonly type: string;
  readonly nullable: boolean;
}

const NOT_NULL = " NOT NULL";

function isComposite(type: unknown): type is Composite {
  return typeof type === "object" && type !== null && "type" in type;
}

function outline(type: unknown): string {
  if (!isComposite(type)) return String(type);
  const parts = [type.key, type.value, type.element, type.length].filter((part) => part !== undefined);
  return parts.length > 0
    ? type.type.replace(/^\w+/, (root) => `${root}<${parts.map(outline).join(", ")}>`)
    : type.type;
}

function addInside(type: unknown, path: readonly string[], found: Column[]): void {
  if (!isComposite(type)) return;
  if (type.fields) addFields(type.fields, path, found);
  if (isComposite(type.key)) addInside(type.key, [...path, "key"], found);
  addInside(type.value ?? type.element, path, found);
}

function addFields(fields: readonly StoredField[], parent: readonly string[], found: Column[]): void {
  for (const field of fields) {
    const path = [...parent, field.name];
    const type = outline(field.type);
    const nullable = !type.endsWith(NOT_NULL);
    found.push({ field, path, type: nullable ? type : type.slice(0, -NOT_NULL.length), nullable });
    addInside(field.type, path, found);
  }
}

/** Each field, followed by the fields nested in it. */
export function flatten(fields: readonly StoredField[], parent: readonly string[] = []): Column[] {
  const found: Column[] = [];
  addFields(fields, parent, found);
  return found;
}

/** By name, in one pass however many are wanted. */
export function fieldsNamed<Field extends { readonly name: string }>(
  fields: readonly Field[],
  names: readonly string[],
): Map<string, Field> {
  const wanted = new Set(names);
  return new Map(fields.filter(({ name }) => wanted.has(name)).map((field) => [field.name, field]));
}
