import type { DefinitionChange, StoredSchema } from "../generated/types.ts";
import { type Column, flatten } from "./columns.ts";

type Text = string | null | undefined;

/** Nothing if the two are equal. What is unset or empty is left out. */
export function valueChange(kind: DefinitionChange["kind"], from: Text, to: Text, column?: string): DefinitionChange[] {
  return (from || "") === (to || "") ? [] : [{ kind, column, from: from || undefined, to: to || undefined }];
}

export function optionChanges(before: Record<string, string>, after: Record<string, string>): DefinitionChange[] {
  const valueIn = (options: Record<string, string>, key: string): string | undefined =>
    Object.hasOwn(options, key) ? options[key] : undefined;
  const set = Object.keys(after).filter((option) => valueIn(before, option) !== after[option]);
  const removed = Object.keys(before).filter((option) => !Object.hasOwn(after, option));
  return [...set, ...removed].map((option) => ({
    kind: Object.hasOwn(after, option) ? "optionSet" : "optionRemoved",
    option,
    from: valueIn(before, option),
    to: valueIn(after, option),
  }));
}

/** Not `join`, which copies: the paths of a nested schema can be far longer than the schema, and few are ever read. */
const pathOf = ({ path }: Column): string => path.reduce((whole, name) => `${whole}.${name}`);
const typeOf = ({ type, nullable }: Column): string => (nullable ? type : `${type} NOT NULL`);

function isAlike(a: Column["field"], b: Column["field"]): boolean {
  return a.name === b.name && a.description === b.description && a.defaultValue === b.defaultValue;
}

interface PathNode {
  children?: Map<string, PathNode>;
}

/** Gives one object for all equal paths, without writing them out. */
function pathKeys(): (column: Column) => unknown {
  const root: PathNode = {};
  let last: readonly string[] = [];
  const nodes: PathNode[] = [];
  return ({ path }) => {
    const differing = path.findIndex((name, at) => name !== last[at]);
    nodes.length = differing < 0 ? path.length : differing;
    for (const name of path.slice(nodes.length)) {
      const parent = nodes.at(-1) ?? root;
      parent.children ??= new Map();
      const node = parent.children.get(name) ?? {};
      parent.children.set(name, node);
      nodes.push(node);
    }
    last = path;
    return nodes.at(-1);
  };
}

function changesTo(was: Column | undefined, is: Column): DefinitionChange[] {
  if (was && was.type === is.type && was.nullable === is.nullable && isAlike(was.field, is.field)) return [];
  const column = pathOf(is);
  if (!was) return [{ kind: "columnAdded", column, to: typeOf(is) }];
  return [
    ...valueChange("columnRenamed", was.field.name, is.field.name, column),
    ...valueChange("columnRetyped", typeOf(was), typeOf(is), column),
    ...valueChange("columnCommentChanged", was.field.description, is.field.description, column),
    ...valueChange("columnDefaultChanged", was.field.defaultValue, is.field.defaultValue, column),
  ];
}

/** Only the columns that both have count, since adding or dropping one moves no other. */
function reordering(was: ReadonlyMap<unknown, Column>, is: ReadonlyMap<unknown, Column>): DefinitionChange[] {
  const before = [...was.keys()].filter((key) => is.has(key));
  const after = [...is.keys()].filter((key) => was.has(key));
  return before.every((key, at) => key === after[at]) ? [] : [{ kind: "columnsReordered" }];
}

/** `schemaDifference` for a server, which lets other requests in between its steps. Each yields its cost in microseconds. */
export function* comparingSchemas(
  before: StoredSchema,
  after: StoredSchema,
  matchBy: "id" | "name",
): Generator<number, DefinitionChange[], void> {
  const keyOf = matchBy === "id" ? ({ field }: Column): unknown => field.id : pathKeys();
  const keyed = ({ fields }: StoredSchema): Map<unknown, Column> =>
    new Map(flatten(fields).map((column) => [keyOf(column), column]));
  const was = keyed(before);
  yield was.size;
  const is = keyed(after);
  yield is.size;
  const changes = [...was].flatMap(([key, column]): DefinitionChange[] =>
    is.has(key) ? [] : [{ kind: "columnDropped", column: pathOf(column), from: typeOf(column) }],
  );
  for (const [key, column] of is) {
    changes.push(...changesTo(was.get(key), column));
    yield 1;
  }
  return [
    ...changes,
    ...reordering(was, is),
    ...valueChange("primaryKeyChanged", before.primaryKeys.join(", "), after.primaryKeys.join(", ")),
    ...valueChange("partitionKeysChanged", before.partitionKeys.join(", "), after.partitionKeys.join(", ")),
    ...valueChange("commentChanged", before.comment, after.comment),
    ...optionChanges(before.options, after.options),
  ];
}

/**
 * What changed between two versions of a table's definition, in nested fields too.
 * @param matchBy Columns keep their ids through a rename. A replace numbers them afresh, and leaves only their names.
 */
export function schemaDifference(
  before: StoredSchema,
  after: StoredSchema,
  matchBy: "id" | "name" = "id",
): DefinitionChange[] {
  const steps = comparingSchemas(before, after, matchBy);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
