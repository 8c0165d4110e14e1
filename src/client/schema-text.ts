import { visible } from "../expression/visible.ts";
import type { DefinitionChange } from "../generated/types.ts";

// How the command line and the console say what a rollback or a fast-forward does to a table's schema.

const CHANGES_SHOWN = 20;

type Phrases = Partial<Record<DefinitionChange["kind"], (change: DefinitionChange) => string>>;

const MAKING: Phrases = {
  columnAdded: ({ column }) => `adds the column ${column}`,
  columnDropped: ({ column }) => `drops the column ${column}`,
  columnRenamed: ({ from, to }) => `renames ${from} to ${to}`,
  columnRetyped: ({ column, to }) => `makes ${column} ${to}`,
  columnCommentChanged: ({ column }) => `changes the comment of ${column}`,
  columnDefaultChanged: ({ column }) => `changes the default of ${column}`,
  columnsReordered: () => "reorders the columns",
  primaryKeyChanged: ({ to }) => (to ? `makes the primary key ${to}` : "removes the primary key"),
  commentChanged: () => "changes the table's comment",
  optionSet: ({ option, to }) => `sets ${option} to ${to}`,
  optionRemoved: ({ option }) => `removes the option ${option}`,
};

const RESTORING: Phrases = { ...MAKING, columnAdded: ({ column }) => `brings back ${column} with its values` };

/** By the change that a restore would make. */
const STAYING: Phrases = {
  columnAdded: ({ column }) => `${column} stays dropped`,
  columnDropped: ({ column }) => `the newer column ${column} stays`,
  columnRenamed: ({ from, to }) => `${to} stays renamed to ${from}`,
  columnRetyped: ({ column, from }) => `${column} stays ${from}`,
  columnCommentChanged: ({ column }) => `${column} keeps its comment`,
  columnDefaultChanged: ({ column }) => `${column} keeps its default`,
  columnsReordered: () => "the order stays",
  primaryKeyChanged: ({ from }) => (from ? `the primary key stays ${from}` : "the primary key stays removed"),
};

export function withVisibleNames({ column, from, to, ...change }: DefinitionChange): DefinitionChange {
  return { ...change, column: column && visible(column), from: from && visible(from), to: to && visible(to) };
}

function phrase(changes: readonly DefinitionChange[], phrases: Phrases): string {
  const all = changes.flatMap((change) => phrases[change.kind]?.(withVisibleNames(change)) ?? []);
  const more = all.length - CHANGES_SHOWN;
  return all.slice(0, CHANGES_SHOWN).join("; ") + (more > 0 ? `; and ${more} more` : "");
}

export function forwardedSchemaText(changes: readonly DefinitionChange[]): string {
  return `Taking the branch's schema ${phrase(changes, MAKING)}.`;
}

export function restoredColumnsText(changes: readonly DefinitionChange[]): string {
  return `Restoring the columns ${phrase(changes, RESTORING)}.`;
}

export function keptColumnsText(changes: readonly DefinitionChange[]): string {
  return `The columns have changed since that snapshot, and a rollback alone does not change them back: ${phrase(changes, STAYING)}.`;
}
