import { type Connective, type LeafNode, leaf } from "../../expression/tree.ts";
import { invalid } from "../errors.ts";
import { isJsonObject, quote } from "../json-object.ts";
import { isArray, rootOf } from "../types/column-type.ts";
import { type ColumnType, typeToSql } from "../types/data-type.ts";
import { isText, type Value } from "../value/codec.ts";
import { LEAF_FUNCTIONS, type LeafFunction } from "./functions.ts";
import { literalReader } from "./literal.ts";
import { type Resolver, readTransform, type Transform } from "./transform.ts";

export interface Leaf {
  readonly transform: Transform;
  /** Applies the function, with its literals, to the transform's result. */
  readonly test: ((value: Value | null) => boolean) | undefined;
  /** The canonical form. */
  readonly json: LeafNode;
}

export interface Compound {
  readonly function: Connective;
  readonly children: readonly unknown[];
}

/** Undefined if the node is not of that kind. */
export function readCompound(json: unknown): Compound | undefined {
  if (!isJsonObject(json) || json.kind !== "COMPOUND") return undefined;
  if ((json.function !== "AND" && json.function !== "OR") || !Array.isArray(json.children) || !json.children.length) {
    throw invalid('A COMPOUND predicate needs the "function" AND or OR, and a list of at least one in "children".');
  }
  return { function: json.function, children: json.children };
}

function literalType(name: string, { operand }: LeafFunction, type: ColumnType): ColumnType {
  if (operand === "array" && isArray(type)) return type.element;
  if (operand === undefined || (operand === "text" && isText(rootOf(type)))) return type;
  throw invalid(`${name} applies to ${operand} values, not to ${typeToSql(type)}.`);
}

/** Refuses what the Java client could not read or run. */
export function readLeaf(json: unknown, resolve: Resolver): Leaf {
  if (!isJsonObject(json) || json.kind !== "LEAF") {
    throw invalid('A predicate must be an object whose "kind" is LEAF or COMPOUND.');
  }
  const name = typeof json.function === "string" ? json.function : "";
  const leafFunction = LEAF_FUNCTIONS.get(name);
  if (!leafFunction) {
    throw invalid(`Clients know no function ${quote(name)}. Use one of ${[...LEAF_FUNCTIONS.keys()].join(", ")}.`);
  }
  const { arity, compile } = leafFunction;
  const given = json.literals ?? (arity === 0 ? [] : undefined);
  if (!Array.isArray(given) || given.length !== (arity ?? given.length)) {
    throw invalid(`${name} needs a list of "literals"${arity === undefined ? "" : `, with ${arity} of them`}.`);
  }
  const transform = readTransform(json.transform, resolve);
  const literals = given.map(literalReader(literalType(name, leafFunction, transform.type)));
  return {
    transform,
    test: compile?.(literals.map(({ value }) => value)),
    json: leaf(
      transform.json,
      name,
      literals.map(({ json }) => json),
    ),
  };
}
