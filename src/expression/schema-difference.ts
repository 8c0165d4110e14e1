import type { DefinitionChange, StoredSchema } from "../generated/types.ts";
import { type Column, flatten } from "./columns.ts";

type Text = string | null | undefined;

/** Nothing if the two are equal. What is unset or empty is left out. */
export function valueChange(kind: DefinitionChange["kind"], from: Text, to: Text, column?: string): DefinitionChange[] {
  return (from || "") === (to || "") ? [] : [{ kind, column, from: from || undefined, to: to || undefined }];
}

export function optionChanges(before: Record<string, string>, after: Record<string, string>): DefinitionChange[] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...is.keys(), ...was.keys()])]
    .filter((option) => was.get(option) !== is.get(option))
    .map((option) => ({
      kind: is.has(option) ? "optionSet" : "optionRemoved",
      option,
      from: was.get(option),
      to: is.get(option),
    }));
}

const pathOf = ({ path }: Column): string => path.join(".");
const typeOf = ({ type, nullable }: Column): string => (nullable ? type : `${type} NOT NULL`);

function changesTo(was: Column | undefined, is: Column): DefinitionChange[] {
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

/**
 * What changed between two versions of a table's definition, in nested fields too.
 * @param matchBy Columns keep their ids through a rename. A replace numbers them afresh, and leaves only their names.
 */
export function schemaDifference(
  before: StoredSchema,
  after: StoredSchema,
  matchBy: "id" | "name" = "id",
): DefinitionChange[] {
  const keyOf = ({ field, path }: Column): unknown => (matchBy === "id" ? field.id : JSON.stringify(path));
  const keyed = ({ fields }: StoredSchema): Map<unknown, Column> =>
    new Map(flatten(fields).map((column) => [keyOf(column), column]));
  const [was, is] = [keyed(before), keyed(after)];
  const dropped = [...was].flatMap(([key, column]): DefinitionChange[] =>
    is.has(key) ? [] : [{ kind: "columnDropped", column: pathOf(column), from: typeOf(column) }],
  );
  return [
    ...dropped,
    ...[...is].flatMap(([key, column]) => changesTo(was.get(key), column)),
    ...reordering(was, is),
    ...valueChange("primaryKeyChanged", before.primaryKeys.join(", "), after.primaryKeys.join(", ")),
    ...valueChange("partitionKeysChanged", before.partitionKeys.join(", "), after.partitionKeys.join(", ")),
    ...valueChange("commentChanged", before.comment, after.comment),
    ...optionChanges(before.options, after.options),
  ];
}
