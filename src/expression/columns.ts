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

const NOT_NULL = / NOT NULL$/;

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

function columnsInside(type: unknown, path: readonly string[]): Column[] {
  if (!isComposite(type)) return [];
  if (type.fields) return flatten(type.fields, path);
  return [...columnsInside(type.key, [...path, "key"]), ...columnsInside(type.value ?? type.element, path)];
}

/** Each field, followed by the fields nested in it. */
export function flatten(fields: readonly StoredField[], parent: readonly string[] = []): Column[] {
  return fields.flatMap((field) => {
    const path = [...parent, field.name];
    const type = outline(field.type);
    return [
      { field, path, type: type.replace(NOT_NULL, ""), nullable: !NOT_NULL.test(type) },
      ...columnsInside(field.type, path),
    ];
  });
}
