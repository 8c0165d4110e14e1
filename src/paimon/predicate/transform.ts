import { NULL_TRANSFORM, type TransformNode } from "../../expression/tree.ts";
import { invalid } from "../errors.ts";
import { isJsonObject, type JsonObject, quote } from "../json-object.ts";
import { isNullable, isRow, rootOf, withNullability } from "../types/column-type.ts";
import { type ColumnType, describeType, type Field, parseType, type TypeRoot, typeToSql } from "../types/data-type.ts";
import { MAX_INT } from "../types/java-text.ts";
import type { Value } from "../value/codec.ts";
import { literalReader } from "./literal.ts";
import { canCast, DATE_PARTS, SIGNATURES, type Signature, SLOTS, type Slot } from "./signatures.ts";

export interface FieldRef {
  readonly index: number;
  readonly name: string;
  readonly type: ColumnType;
}

export type Input = FieldRef | Value | null;

export interface Transform {
  readonly name: string;
  readonly inputs: readonly Input[];
  /** As narrow as the inputs prove it: NOT NULL if they all are, and text no longer than they allow. */
  readonly type: ColumnType;
  /** The canonical form. */
  readonly json: TransformNode;
}

/** Finds a column by its name alone. The index and type that a reference came with may be stale. */
export type Resolver = (name: string) => FieldRef;

/** Each of a table's policies is bound to the same columns. */
const refsOf = new WeakMap<readonly Field[], ReadonlyMap<string, FieldRef>>();

export function resolverOf(fields: readonly Field[]): Resolver {
  const refs = refsOf.get(fields) ?? new Map(fields.map(({ name, type }, index) => [name, { index, name, type }]));
  refsOf.set(fields, refs);
  return (name) => {
    const ref = refs.get(name);
    if (!ref)
      throw invalid(`The table has no column ${quote(name)}. Name one of its columns, in the same letter case.`);
    return ref;
  };
}

export function isFieldRef(input: Input | undefined): input is FieldRef {
  return typeof input === "object" && input !== null;
}

function readFieldRef(json: unknown, resolve: Resolver): FieldRef {
  if (isJsonObject(json) && typeof json.name === "string" && Object.keys(json).every(isRefKey))
    return resolve(json.name);
  throw invalid('A field reference must be an object such as {"name":"city"}. Transforms cannot be nested.');
}

function isRefKey(key: string): boolean {
  return key === "index" || key === "name" || key === "type";
}

function checkRoot(transform: string, ref: FieldRef, roots: readonly TypeRoot[]): FieldRef {
  if (roots.includes(rootOf(ref.type))) return ref;
  throw invalid(
    `${transform} needs ${roots.join(" or ")} here, but column ${quote(ref.name)} is ${typeToSql(ref.type)}.`,
  );
}

function readInput(transform: string, slot: Slot, json: unknown, resolve: Resolver): Input {
  const { roots, literal } = SLOTS[slot];
  return isJsonObject(json)
    ? checkRoot(transform, readFieldRef(json, resolve), roots)
    : literalReader(literal)(json).value;
}

function sizeOf(input: Input): number {
  if (isFieldRef(input)) return describeType(input.type).length ?? Number.POSITIVE_INFINITY;
  return typeof input === "string" ? input.replaceAll(/[\ud800-\udbff][\udc00-\udfff]/g, " ").length : Number(input);
}

function resultType({ result, longest, partial }: Signature, inputs: readonly Input[]): ColumnType {
  const length = longest?.(inputs.map(sizeOf)) ?? MAX_INT;
  const nullable = partial || inputs.some((input) => input === null || (isFieldRef(input) && isNullable(input.type)));
  return withNullability(length < MAX_INT ? `VARCHAR(${Math.max(length, 1)})` : result, nullable);
}

function readCall(name: string, signature: Signature, json: JsonObject, resolve: Resolver): Transform {
  const { slots, count: [min, max] = [slots.length, slots.length], mode } = signature;
  const given: unknown = json.inputs;
  if (!Array.isArray(given) || given.length < min || given.length > max) {
    const count = min === max ? min : Number.isFinite(max) ? `${min} or ${max}` : `at least ${min}`;
    throw invalid(`${name} needs a list of "inputs", with ${count} of them.`);
  }
  if (mode && !mode[1].some((value) => value === json[mode[0]])) {
    throw invalid(`${name} needs a "${mode[0]}", which is one of ${mode[1].join(", ")}.`);
  }
  const inputs = given.map((input, at) => readInput(name, slots[at] ?? "text", input, resolve));
  const canonical = { name, inputs, ...(mode && { [mode[0]]: json[mode[0]] }) };
  return { name, inputs, type: resultType(signature, inputs), json: canonical };
}

/** The result type and any further properties of a transform of one `fieldRef`. */
type ColumnTransform = (ref: FieldRef, json: JsonObject) => { type: ColumnType; properties?: JsonObject };

const cast: ColumnTransform = (ref, json) => {
  const type = parseType(json.type);
  if (!canCast(rootOf(ref.type), rootOf(type))) {
    throw invalid(`Clients cannot CAST column ${quote(ref.name)} from ${typeToSql(ref.type)} to ${typeToSql(type)}.`);
  }
  return { type: withNullability(type, isNullable(ref.type)), properties: { type } };
};

const nestedField: ColumnTransform = (ref, { path }) => {
  if (!Array.isArray(path) || path.length === 0 || !path.every((step) => typeof step === "string")) {
    throw invalid('NESTED_FIELD_REF needs a "path", which is a list of field names.');
  }
  let type = ref.type;
  for (const step of path) {
    const field = isRow(type) ? type.fields.find(({ name }) => name === step) : undefined;
    if (!field) throw invalid(`Column ${quote(ref.name)} has no nested field ${quote(path.join("."))}.`);
    type = withNullability(field.type, isNullable(type) || isNullable(field.type));
  }
  return { type, properties: { path } };
};

function datePart(name: string): ColumnTransform {
  return (ref) => ({ type: withNullability("INT", isNullable(checkRoot(name, ref, ["DATE", "TIMESTAMP"]).type)) });
}

const COLUMN_TRANSFORMS = new Map<string, ColumnTransform>([
  ["FIELD_REF", ({ type }) => ({ type })],
  ["NESTED_FIELD_REF", nestedField],
  ["CAST", cast],
  ...DATE_PARTS.map((name) => [name, datePart(name)] as const),
]);

/** Refuses what the Java client could not read or run. */
export function readTransform(json: unknown, resolve: Resolver): Transform {
  if (!isJsonObject(json) || typeof json.name !== "string") {
    throw invalid('A transform must be an object with a "name", such as {"name":"NULL"}.');
  }
  const { name } = json;
  if (name === "NULL") return { name, inputs: [], type: "BOOLEAN", json: NULL_TRANSFORM };
  const signature = SIGNATURES.get(name);
  if (signature) return readCall(name, signature, json, resolve);
  const transform = COLUMN_TRANSFORMS.get(name);
  if (!transform) {
    const known = ["NULL", ...COLUMN_TRANSFORMS.keys(), ...SIGNATURES.keys()];
    throw invalid(`Clients know no transform ${quote(name)}. Use one of ${known.join(", ")}.`);
  }
  const fieldRef = readFieldRef(json.fieldRef, resolve);
  const { type, properties } = transform(fieldRef, json);
  return { name, inputs: [fieldRef], type, json: { name, fieldRef, ...properties } };
}
