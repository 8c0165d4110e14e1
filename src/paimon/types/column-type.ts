import { formatScalar, parseScalar, type ScalarRoot } from "./type-text.ts";

type Tag<Root extends string> = Root | `${Root} NOT NULL`;

export interface CollectionType {
  readonly type: Tag<"ARRAY" | "MULTISET">;
  readonly element: ColumnType;
}

export interface VectorType {
  readonly type: Tag<"VECTOR">;
  readonly element: ColumnType;
  readonly length: number;
}

export interface MapType {
  readonly type: Tag<"MAP">;
  readonly key: ColumnType;
  readonly value: ColumnType;
}

export interface RowType {
  readonly type: Tag<"ROW">;
  readonly fields: Field[];
}

/** A type exactly as Java writes it in JSON, so it is stored and sent as it stands. Scalars are SQL text. */
export type ColumnType = string | CollectionType | VectorType | MapType | RowType;

/** Absent values are left out, because Java reads a JSON null as the text "null". */
export interface Field {
  readonly id: number;
  readonly name: string;
  readonly type: ColumnType;
  readonly description?: string;
  readonly defaultValue?: string;
}

export type TypeRoot = ScalarRoot | "ARRAY" | "MULTISET" | "VECTOR" | "MAP" | "ROW";

/** STRING is a VARCHAR, and BYTES a VARBINARY, of the greatest length. */
export interface TypeDescription {
  readonly root: TypeRoot;
  readonly nullable: boolean;
  readonly length?: number;
  readonly precision?: number;
  readonly scale?: number;
  readonly crs?: string;
}

const NESTED_ROOTS = {
  ARRAY: "ARRAY",
  "ARRAY NOT NULL": "ARRAY",
  MULTISET: "MULTISET",
  "MULTISET NOT NULL": "MULTISET",
  VECTOR: "VECTOR",
  "VECTOR NOT NULL": "VECTOR",
  MAP: "MAP",
  "MAP NOT NULL": "MAP",
  ROW: "ROW",
  "ROW NOT NULL": "ROW",
} as const;

export function tag<Root extends string>(root: Root, nullable: boolean): Tag<Root> {
  return nullable ? root : `${root} NOT NULL`;
}

export function makeField(
  id: number,
  name: string,
  type: ColumnType,
  description?: string | null,
  defaultValue?: string | null,
): Field {
  return { id, name, type, ...(description != null && { description }), ...(defaultValue != null && { defaultValue }) };
}

export function isNullable(type: ColumnType): boolean {
  return !(typeof type === "string" ? type : type.type).endsWith(" NOT NULL");
}

export function describeType(type: ColumnType): TypeDescription {
  if (typeof type === "string") return parseScalar(type);
  return {
    root: NESTED_ROOTS[type.type],
    nullable: isNullable(type),
    ...("length" in type && { length: type.length }),
  };
}

export function rootOf(type: ColumnType): TypeRoot {
  return describeType(type).root;
}

export function isArray(type: ColumnType): type is CollectionType & { type: Tag<"ARRAY"> } {
  return typeof type !== "string" && NESTED_ROOTS[type.type] === "ARRAY";
}

export function isMap(type: ColumnType): type is MapType {
  return typeof type !== "string" && "key" in type;
}

export function isRow(type: ColumnType): type is RowType {
  return typeof type !== "string" && "fields" in type;
}

export function isVector(type: ColumnType): type is VectorType {
  return typeof type !== "string" && "length" in type;
}

export function withNullability(type: ColumnType, nullable: boolean): ColumnType {
  if (isNullable(type) === nullable) return type;
  if (typeof type === "string") return formatScalar({ ...parseScalar(type), nullable });
  if (isRow(type)) return { ...type, type: tag("ROW", nullable) };
  if (isMap(type)) return { ...type, type: tag("MAP", nullable) };
  if (isVector(type)) return { ...type, type: tag("VECTOR", nullable) };
  return { ...type, type: tag(NESTED_ROOTS[type.type], nullable) };
}

/** The types directly inside a type. */
export function childrenOf(type: ColumnType): readonly ColumnType[] {
  if (typeof type === "string") return [];
  if (isRow(type)) return type.fields.map((field) => field.type);
  return isMap(type) ? [type.key, type.value] : [type.element];
}

/** The type and every type inside it. */
export function typesWithin(type: ColumnType, found: ColumnType[] = []): ColumnType[] {
  found.push(type);
  for (const child of childrenOf(type)) typesWithin(child, found);
  return found;
}

/** What a path into an ARRAY or a MAP leads to: the element, or the value. */
export function contentOf(type: ColumnType): ColumnType | undefined {
  if (isMap(type)) return type.value;
  return isArray(type) ? type.element : undefined;
}

/** The ARRAY or MAP with other content. Any other type has none, and is given back. */
export function withContent(type: ColumnType, content: ColumnType): ColumnType {
  if (isMap(type)) return { ...type, value: content };
  return isArray(type) ? { ...type, element: content } : type;
}

/** A BLOB, or an ARRAY or MAP of them: the columns that Paimon can keep in blob files. */
export function holdsBlobs(type: ColumnType): boolean {
  return rootOf(contentOf(type) ?? type) === "BLOB";
}

function fieldToSql({ name, type, description, defaultValue }: Field): string {
  const comment = description ? ` COMMENT '${description.replaceAll("'", "''")}'` : "";
  const fallback = defaultValue === undefined ? "" : ` DEFAULT ${defaultValue}`;
  return `\`${name.replaceAll("`", "``")}\` ${typeToSql(type)}${comment}${fallback}`;
}

export function typeToSql(type: ColumnType): string {
  if (typeof type === "string") return type;
  const inside = isRow(type) ? type.fields.map(fieldToSql) : childrenOf(type).map(typeToSql);
  if (isVector(type)) inside.push(String(type.length));
  return tag(`${rootOf(type)}<${inside.join(", ")}>`, isNullable(type));
}

/** Equal in all but field ids: names, comments, defaults and nullability count. */
export function sameFields(a: readonly Field[], b: readonly Field[]): boolean {
  return (
    a.length === b.length &&
    a.every((field, at) => {
      const other = b[at];
      return (
        field.name === other?.name &&
        field.description === other.description &&
        field.defaultValue === other.defaultValue &&
        sameType(field.type, other.type)
      );
    })
  );
}

/** Equal in all but field ids, and the letter case of a CRS. */
export function sameType(a: ColumnType, b: ColumnType): boolean {
  if (typeof a === "string" || typeof b === "string") {
    return typeof a === "string" && typeof b === "string" && a.toUpperCase() === b.toUpperCase();
  }
  if (a.type !== b.type) return false;
  if (isRow(a)) return isRow(b) && sameFields(a.fields, b.fields);
  if (isMap(a)) return isMap(b) && sameType(a.key, b.key) && sameType(a.value, b.value);
  return "element" in b && sameType(a.element, b.element) && describeType(a).length === describeType(b).length;
}
