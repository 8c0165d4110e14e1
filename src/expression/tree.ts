/** Paimon's JSON for row filters (predicates) and column masks (transforms), and the functions that build it. */

/** A name is enough in a request: the server adds the column's index and type. */
export type ColumnRef = { readonly name: string };

export type TransformNode = {
  readonly name: string;
  readonly fieldRef?: ColumnRef;
  /** The way from `fieldRef` to a nested field. */
  readonly path?: readonly string[];
  /** Columns and literals. */
  readonly inputs?: readonly unknown[];
  /** What a CAST gives. */
  readonly type?: unknown;
  readonly trimFlag?: string;
  readonly direction?: string;
};

export type Connective = "AND" | "OR";

export type LeafNode = {
  readonly kind: "LEAF";
  readonly transform: TransformNode;
  readonly function: string;
  readonly literals: readonly unknown[];
};

export type CompoundNode = {
  readonly kind: "COMPOUND";
  readonly function: Connective;
  readonly children: readonly PredicateNode[];
};

export type PredicateNode = LeafNode | CompoundNode;

/** The mask that hides a value altogether. */
export const NULL_TRANSFORM: TransformNode = { name: "NULL" };

export function columnValue(name: string): TransformNode {
  return { name: "FIELD_REF", fieldRef: { name } };
}

/** Paimon has no transform for a constant, so this is a CONCAT of one input. */
export function fixedText(text: string): TransformNode {
  return { name: "CONCAT", inputs: [text] };
}

export function leaf(transform: TransformNode, name: string, literals: readonly unknown[]): LeafNode {
  return { kind: "LEAF", transform, function: name, literals };
}

export function compound(connective: Connective, children: readonly PredicateNode[]): CompoundNode {
  return { kind: "COMPOUND", function: connective, children };
}

/** Like `compound`, except that a single predicate stays as it is. */
export function joined(connective: Connective, parts: readonly PredicateNode[]): PredicateNode {
  const [first] = parts;
  return first && parts.length === 1 ? first : compound(connective, parts);
}
