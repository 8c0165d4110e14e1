import { type Connective, type LeafNode, leaf } from "../../expression/tree.ts";
import { invalid } from "../errors.ts";
import { isJsonObject, quote } from "../json-object.ts";
import { atOnce, mapping, type Work } from "../slices.ts";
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
  /** Of testing a text of this length, as `Work` counts. */
  readonly cost: (length: number) => number;
  /** The canonical form. */
  readonly json: LeafNode;
}

const LITERAL_COST = 3;

function comparingCost(length: number): number {
  return 0.25 + length / 100;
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
export function* readingLeaf(json: unknown, resolve: Resolver): Work<Leaf> {
  if (!isJsonObject(json) || json.kind !== "LEAF") {
    throw invalid('A predicate must be an object whose "kind" is LEAF or COMPOUND.');
  }
  const name = typeof json.function === "string" ? json.function : "";
  const leafFunction = LEAF_FUNCTIONS.get(name);
  if (!leafFunction) {
    throw invalid(`Clients know no function ${quote(name)}. Use one of ${[...LEAF_FUNCTIONS.keys()].join(", ")}.`);
  }
  const { arity, compile, cost } = leafFunction;
  const given = json.literals ?? (arity === 0 ? [] : undefined);
  if (!Array.isArray(given) || given.length !== (arity ?? given.length)) {
    throw invalid(`${name} needs a list of "literals"${arity === undefined ? "" : `, with ${arity} of them`}.`);
  }
  const transform = readTransform(json.transform, resolve);
  yield transform.inputs.length;
  const literals = yield* mapping(given, LITERAL_COST, literalReader(literalType(name, leafFunction, transform.type)));
  const values = literals.map(({ value }) => value);
  return {
    transform,
    test: compile?.(values),
    cost: cost?.(values) ?? comparingCost,
    json: leaf(
      transform.json,
      name,
      literals.map(({ json }) => json),
    ),
  };
}

/** The same without a pause. */
export function readLeaf(json: unknown, resolve: Resolver): Leaf {
  return atOnce(readingLeaf(json, resolve));
}
