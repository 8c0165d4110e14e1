import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { principals } from "../../db/schema/principals.ts";
import { notFound } from "../../paimon/errors.ts";
import { isStorable } from "./names.ts";

/** In a transaction, it also keeps the principal from being dropped. Call it after `beginEpoch`, as a drop does. */
export async function requirePrincipal(db: Database, principal: string): Promise<void> {
  const query = db.select({ name: principals.name }).from(principals).where(eq(principals.name, principal));
  if (isStorable(principal) && (await query.for("key share")).length > 0) return;
  const hint = /^(user|role):/.test(principal) ? "" : " Write it as user:NAME or role:NAME.";
  throw notFound("PRINCIPAL", principal, `Principal ${principal} does not exist.${hint}`);
}

/** The same for many, in one statement. */
export async function requirePrincipals(db: Database, names: readonly string[]): Promise<void> {
  const rows = await db
    .select()
    .from(principals)
    .where(isAnyOf(principals.name, names.filter(isStorable)))
    .for("key share");
  const found = new Set(rows.map(({ name }) => name));
  const missing = names.find((name) => !found.has(name));
  if (missing !== undefined) throw notFound("PRINCIPAL", missing);
}
