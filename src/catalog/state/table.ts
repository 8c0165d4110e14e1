import { getTableColumns } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { type BranchRow, tables } from "../../db/schema/tables.ts";
import type { ErrorResource, MissingFiles } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import {
  definitionOf,
  SCHEMA_VERSION,
  type StoredSchema,
  type TableDefinition,
} from "../../paimon/schema/table-schema.ts";
import { nameOnBranch } from "../core/names.ts";
import type { Member } from "../core/objects/guard.ts";

const { intent: _intent, stepsDone: _stepsDone, ...withoutIntent } = getTableColumns(tables);

/** Without the intent, which can be large and which only its holder needs. */
export const TABLE_COLUMNS = withoutIntent;
export type TableRow = Omit<typeof tables.$inferSelect, "intent" | "stepsDone">;

/** A table as one statement saw it. `branch` is null if the table has no such branch. */
export interface TableLookup extends Member {
  readonly table: TableRow;
  readonly branch: BranchRow | null;
}

export interface TableState extends TableLookup {
  readonly branch: BranchRow;
  /** Set if an external table was opened without its files. Only its recorded definition may be used then. */
  readonly missing?: MissingFiles;
  /** Set if `table` and `branch` describe a protected copy, and are no rows. It has an age while it lacks a change. */
  readonly copy?: { readonly ageSeconds: number | undefined };
}

/** The part of a table's state that a commit changes. */
export type BranchRows = Pick<TableState, "table" | "branch">;

export function hasBranch(lookup: TableLookup): lookup is TableState {
  return lookup.branch !== null;
}

export const PAIMON_SUBTYPES: readonly string[] = ["table", "materialized-table"];

export function isPaimonTable({ object }: Member): boolean {
  return PAIMON_SUBTYPES.includes(object.subtype);
}

export function branchResource({ database, object }: Member, branch: string): ErrorResource {
  return { id: object.id, type: "TABLE", name: `${database.name}.${nameOnBranch(object.name, branch)}` };
}

const LONG_DEFINITION = 64 * 1024;

/** One request asks for a schema many times. Only long ones are worth keeping. */
const longDefinitions = new LRUCache<string, TableDefinition>({
  max: 2,
  maxSize: 32 * LONG_DEFINITION,
  sizeCalculation: (_, text) => text.length,
  memoMethod: (text) => parseStored(text),
});

function parseDefinition(text: string): TableDefinition {
  return text.length < LONG_DEFINITION ? parseStored(text) : longDefinitions.memo(text);
}

/** Its columns, keys and options may be shared with other callers, so change none of them. */
export function schemaOf(branch: BranchRow): StoredSchema {
  const { schemaId: id, highestFieldId, schemaTime: timeMillis } = branch;
  return {
    ...parseDefinition(branch.definition),
    version: SCHEMA_VERSION,
    id,
    highestFieldId,
    timeMillis,
  };
}

export function schemaColumns(
  schema: StoredSchema,
): Pick<BranchRow, "schemaId" | "definition" | "highestFieldId" | "schemaTime"> {
  const { id: schemaId, highestFieldId, timeMillis: schemaTime } = schema;
  return { schemaId, definition: JSON.stringify(definitionOf(schema)), highestFieldId, schemaTime };
}

export function isDropped({ database, object }: Member): boolean {
  return object.droppedAt !== null || database.droppedAt !== null;
}
