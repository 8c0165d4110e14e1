import { type ColumnType, type Field, isMap, isRow, typesWithin } from "./column-type.ts";

/** Gives new ids to the fields inside a type. As in Java, a field's descendants are numbered before it. */
export function renumberType(type: ColumnType, nextId: () => number): ColumnType {
  if (typeof type === "string") return type;
  if (isMap(type)) return { ...type, key: renumberType(type.key, nextId), value: renumberType(type.value, nextId) };
  if (!isRow(type)) return { ...type, element: renumberType(type.element, nextId) };
  return {
    ...type,
    fields: type.fields.map((field) => ({ ...field, type: renumberType(field.type, nextId), id: nextId() })),
  };
}

/** Numbers columns from 0 as Java's schema builder does: a column, then what is inside it. */
export function renumberFields(fields: readonly Field[]): Field[] {
  let next = 0;
  const nextId = (): number => next++;
  return fields.map((field) => ({ ...field, id: nextId(), type: renumberType(field.type, nextId) }));
}

/** The ids at every level of nesting. */
export function fieldIds(fields: Field[]): number[] {
  const rows = typesWithin({ type: "ROW", fields }).filter(isRow);
  return rows.flatMap((row) => row.fields.map((field) => field.id));
}
