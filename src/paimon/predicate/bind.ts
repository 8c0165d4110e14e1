import { compound, type PredicateNode, type TransformNode } from "../../expression/tree.ts";
import { invalid } from "../errors.ts";
import { parseJson, stringifyJson } from "../json.ts";
import { quote } from "../json-object.ts";
import { isNullable, withNullability } from "../types/column-type.ts";
import { type ColumnType, describeType, type Field, sameType, typeToSql } from "../types/data-type.ts";
import { isText } from "../value/codec.ts";
import { type Resolver, readTransform, resolverOf } from "./transform.ts";
import { readCompound, readLeaf } from "./tree.ts";

export interface BoundRule {
  /** As the Java client writes it, with each reference's index and type taken from the schema. Binding it again changes nothing. */
  readonly json: string;
  /** The top-level columns that the rule needs, each once. */
  readonly columns: string[];
}

/** In characters. Each reference holds its column's type, so a short rule over a large ROW could grow without end. */
const MAX_REPEATED_TYPES = 1024 * 1024;

function bind(fields: readonly Field[], read: (resolve: Resolver) => PredicateNode | TransformNode): BoundRule {
  const resolve = resolverOf(fields);
  const columns = new Set<string>();
  let repeated = 0;
  const json = read((name) => {
    const ref = resolve(name);
    if (columns.has(name)) repeated += stringifyJson(ref.type).length;
    if (repeated > MAX_REPEATED_TYPES) {
      throw invalid(`The rule is too long with the type of ${quote(name)} in each reference. Name it less often.`);
    }
    columns.add(name);
    return ref;
  });
  return { json: stringifyJson(json), columns: [...columns] };
}

function canonicalPredicate(json: unknown, resolve: Resolver): PredicateNode {
  const node = readCompound(json);
  if (!node) return readLeaf(json, resolve).json;
  const children = node.children.map((child) => canonicalPredicate(child, resolve));
  return compound(node.function, children);
}

/** Fits a row filter to a schema, and refuses one that the Java client could not read or run. */
export function bindPredicate(json: string, fields: readonly Field[]): BoundRule {
  return bind(fields, (resolve) => canonicalPredicate(parseJson(json, "The row filter"), resolve));
}

/** Clients do not cast a mask's result, so it must be a value of the column as it stands. */
function holds(column: ColumnType, result: ColumnType): boolean {
  const [to, from] = [describeType(column), describeType(result)];
  if (isText(to.root) && isText(from.root)) return (from.length ?? 0) <= (to.length ?? 0);
  return sameType(withNullability(column, true), withNullability(result, true));
}

/** Fits a column mask to a schema, like `bindPredicate`. The masked column is the first of `columns`. */
export function bindMask(json: string, onColumn: string, fields: readonly Field[]): BoundRule {
  return bind(fields, (resolve) => {
    const { type } = resolve(onColumn);
    const mask = readTransform(parseJson(json, "The column mask"), resolve);
    const subject = `The mask of column ${quote(onColumn)}`;
    if (mask.name !== "NULL" && !holds(type, mask.type)) {
      throw invalid(
        `${subject} gives ${typeToSql(mask.type)}, which does not match its type ${typeToSql(type)}. Use a transform of that type.`,
      );
    }
    if (isNullable(mask.type) && !isNullable(type)) {
      throw invalid(`${subject} can give null, but its type is ${typeToSql(type)}. Use a transform that cannot.`);
    }
    return mask.json;
  });
}
