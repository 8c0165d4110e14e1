import { needsTrust } from "../../access/rights.ts";
import type { Database } from "../../db/database.ts";
import { WHOLE_OBJECT } from "../../db/schema/labels.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { openTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { readableDatabase, resolveDatabase, resolveMember } from "../core/objects/find.ts";
import {
  demand,
  demandRead,
  demandTrust,
  type Member,
  objectOf,
  resourceOf,
  type Target,
} from "../core/objects/guard.ts";
import { isInClear, rulesOn } from "../policies/rules.ts";
import { findColumnId } from "../state/column-labels.ts";

export interface EntityName {
  readonly entityType: string;
  readonly entityName: string;
}

/** What carries labels: an object, or the column of a table at this path. */
export interface Entity {
  readonly target: Target;
  readonly column: readonly string[];
}

const ENTITY_TYPES = [
  { type: "DATABASE", kind: "DATABASE", parts: 1, form: "database" },
  { type: "TABLE", kind: "TABLE", parts: 2, form: "database.table" },
  { type: "COLUMN", kind: "TABLE", parts: 3, form: "database.table.column" },
  { type: "VIEW", kind: "VIEW", parts: 2, form: "database.view" },
  { type: "FUNCTION", kind: "FUNCTION", parts: 2, form: "database.function" },
] as const;

const PART = "`(?:[^`]|``)+`|[^.`]+";
const WHOLE_NAME = new RegExp(`^(?:${PART})(?:\\.(?:${PART}))*$`);

/** Names joined by dots. One that holds a dot or a backtick stands in backticks, with each of its own doubled. */
function splitName(name: string): string[] {
  const parts = WHOLE_NAME.test(name) ? name.match(new RegExp(PART, "g")) : null;
  return (parts ?? []).map((part) => (part.startsWith("`") ? part.slice(1, -1).replaceAll("``", "`") : part));
}

async function demandColumnInClear(context: CatalogContext, table: Member, [name = ""]: string[]): Promise<void> {
  if (!needsTrust(context, table.object)) return;
  if (!isInClear(await rulesOn(context.services.db, context.caller, table.object))(name)) demandTrust(context, table);
}

/**
 * Finds the object, and checks that the caller may read or change its labels. Profilers put values into labels, so a
 * narrowed caller who is not trusted reads only those of the columns that they may see whole.
 */
export async function resolveEntity(
  context: CatalogContext,
  { entityType, entityName }: EntityName,
  need: "read" | "alter",
): Promise<Entity> {
  const known = ENTITY_TYPES.find(({ type }) => type === entityType);
  if (!known) {
    const types = ENTITY_TYPES.map(({ type }) => type).join(", ");
    throw invalid(`The entity type ${quote(entityType)} is unknown. Choose one of ${types}.`);
  }
  const parts = splitName(entityName);
  if (known.type === "COLUMN" ? parts.length < known.parts : parts.length !== known.parts) {
    throw invalid(
      `The name ${quote(entityName)} is not of the form ${known.form}. Put a part that holds a dot or a backtick in backticks, and double its own.`,
    );
  }

  const [database = "", object = "", ...column] = parts;
  if (known.type === "COLUMN") {
    const table = await openTable(context, { database, object, branch: MAIN }, need);
    if (need === "read") await demandColumnInClear(context, table, column);
    return { target: table, column };
  }
  if (known.kind === "DATABASE" && need === "read")
    return { target: await readableDatabase(context, database), column };
  const access = need === "read" ? "SELECT" : "ALTER";
  const target =
    known.kind === "DATABASE"
      ? await resolveDatabase(context, database, access)
      : await resolveMember(context, { kind: known.kind }, { database, object }, access);
  if (need === "read" && "object" in target) demandRead(context, target);
  else demand(context, target, "ALTER");
  if (need === "read" && "object" in target) demandTrust(context, target);
  return { target, column };
}

/** @param hold Keeps the table's schema as it is until the transaction ends. */
export async function fieldIdOf(db: Database, { target, column }: Entity, hold = false): Promise<number> {
  if (column.length === 0) return WHOLE_OBJECT;
  const id = await findColumnId(db, objectOf(target).id, column, hold);
  if (id === undefined) throw notFound("COLUMN", [resourceOf(target).name, ...column].join("."));
  return id;
}
