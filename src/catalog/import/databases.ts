import type { ObjectRow } from "../../db/schema/objects.ts";
import type { ImportedDatabase, ListedDatabase } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { checkName } from "../core/names.ts";
import { findDatabase, resolveDatabase } from "../core/objects/find.ts";
import { createDatabase, describeDatabase, redefineDatabase } from "../databases.ts";

/** Clients overwrite these two options with what the catalog says, so the former values get other names. */
const RENAMED = new Map([
  ["location", "metastore.location"],
  ["owner", "metastore.owner"],
]);

export async function ensureDatabase(
  context: CatalogContext,
  name: string,
  options?: Record<string, string>,
): Promise<ObjectRow> {
  const existing = await findDatabase(context, name);
  if (existing) return existing;
  await createDatabase(context, { name, options }).catch((error: unknown) => {
    if (!(error instanceof CatalogError && error.kind === "alreadyExists")) throw error;
  });
  return resolveDatabase(context, name, "CREATETABLE");
}

async function adopt(
  context: CatalogContext,
  { name, options = {} }: ListedDatabase,
  dryRun: boolean,
): Promise<Omit<ImportedDatabase, "database">> {
  checkName("database", name);
  const listed = Object.entries(options).map(([key, value]) => [RENAMED.get(key) ?? key, value] as const);
  const outcome = dryRun ? "importable" : "imported";
  const existing = await findDatabase(context, name);
  if (!existing) {
    if (!dryRun) await ensureDatabase(context, name, Object.fromEntries(listed));
    return { outcome };
  }

  const kept = new Map(Object.entries(describeDatabase(context, existing).options));
  const added = listed.filter(([key]) => !kept.has(key));
  if (added.length > 0 && !dryRun)
    await redefineDatabase(context, name, (current) => ({ ...Object.fromEntries(added), ...current }));
  const differing = listed.filter(([key, value]) => kept.has(key) && kept.get(key) !== value).map(([key]) => key);
  return {
    outcome: added.length > 0 ? outcome : "present",
    note: differing.length > 0 ? `The catalog keeps its own, different value of: ${differing.join(", ")}.` : undefined,
  };
}

/** A database that exists gets the properties that it lacks, and keeps those that it has. */
export async function importDatabase(
  context: CatalogContext,
  listed: ListedDatabase,
  dryRun: boolean,
): Promise<ImportedDatabase> {
  const result = await orReason(() => adopt(context, listed, dryRun));
  return {
    database: listed.name,
    ...(result instanceof Error ? { outcome: "skipped", reason: result.message } : result),
  };
}
