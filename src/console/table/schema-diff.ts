import { flatten } from "../../expression/columns.ts";
import { schemaDifference } from "../../expression/schema-difference.ts";
import { visible } from "../../expression/visible.ts";
import type { DefinitionChange, StoredSchema } from "../../generated/types.ts";

export interface Difference {
  readonly effect: "added" | "removed" | "changed";
  readonly label: string;
  readonly text: string;
}

const NOTHING = { fields: [], primaryKeys: [], partitionKeys: [], options: {} };

const LABELS: Record<DefinitionChange["kind"], string> = {
  columnAdded: "column added",
  columnDropped: "column dropped",
  columnRenamed: "column renamed",
  columnRetyped: "type changed",
  columnCommentChanged: "column comment",
  columnDefaultChanged: "column default",
  columnsReordered: "columns moved",
  primaryKeyChanged: "primary key",
  partitionKeysChanged: "partition key",
  commentChanged: "comment",
  optionSet: "option",
  optionRemoved: "option removed",
  definitionChanged: "definition",
};

function commentsAndDefaults({ fields }: StoredSchema): Map<string, string> {
  return new Map(
    flatten(fields).map(({ path, field: { defaultValue, description } }) => [
      path.join("."),
      (defaultValue === undefined ? "" : ` DEFAULT ${defaultValue}`) +
        (description ? ` COMMENT ${JSON.stringify(description)}` : ""),
    ]),
  );
}

const order = ({ fields }: StoredSchema): string =>
  flatten(fields)
    .map(({ path }) => visible(path.join(".")))
    .join(", ");

function textOf({ kind, column = "", option, from, to = "" }: DefinitionChange): string {
  if (kind === "columnAdded" || kind === "columnDropped") return `${visible(column)} ${from ?? to}`;
  // The path ends in the new name.
  if (kind === "columnRenamed") return `${visible(`${column.slice(0, -to.length)}${from}`)} → ${visible(column)}`;
  const value = from && to ? `${from} → ${to}` : (from ?? to);
  if (option !== undefined) return `${option} = ${value}`;
  return column ? `${visible(column)}: ${value}` : value;
}

/** @param before Undefined for the earliest schema, all of which is new. */
export function diffSchemas(before: StoredSchema | undefined, after: StoredSchema): Difference[] {
  const details = commentsAndDefaults(after);
  return schemaDifference(before ?? NOTHING, after).map((change): Difference => {
    const { kind, column = "", from, to } = change;
    const label = LABELS[kind];
    if (kind === "columnsReordered") return { effect: "changed", label, text: order(after) };
    const effect = from === undefined ? "added" : to === undefined ? "removed" : "changed";
    return { effect, label, text: textOf(change) + (kind === "columnAdded" ? details.get(column) : "") };
  });
}
