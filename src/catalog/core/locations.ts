import { and, eq, gt, lt, sql } from "drizzle-orm";
import { holds } from "../../access/rights.ts";
import { MIGRATIONS_TABLE } from "../../db/all-tables.ts";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { catalogs } from "../../db/schema/catalogs.ts";
import { locations, objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { forbidden, invalid } from "../../paimon/errors.ts";
import { ancestorKeys, canonicalLocation, contains, overlaps, registryKey } from "../../storage/location.ts";
import { audit, auditEntry } from "./audit.ts";
import type { CatalogContext, CatalogScope } from "./context.ts";
import { findStore } from "./stores.ts";

/** The folder of a warehouse that holds protected copies. Walks for tables pass over it, as its name begins with a dot. */
export const COPIES_FOLDER = ".lakeward-copies";

/** A place in the registry, for a table or one of its partitions. */
export interface Claim {
  readonly key: string;
  readonly partition?: string;
}

/** Two spellings of one directory, or a link to it, give the same key. */
export async function keyOf(scope: CatalogScope, location: string): Promise<string> {
  const canonical = canonicalLocation(location);
  return registryKey((await findStore(scope, canonical)?.resolve(canonical)) ?? canonical);
}

/** Returns a check for locations that the caller chose, by their keys. */
export async function chosenLocationCheck(context: CatalogContext): Promise<(key: string) => void> {
  const { services, catalog, caller } = context;
  const keysOf = (list: readonly string[]): Promise<string[]> => Promise.all(list.map((one) => keyOf(context, one)));
  if (caller.admin) return () => undefined;

  const allowed = await keysOf(catalog.allowedLocations);
  const warehouses = await services.db.selectDistinct({ location: catalogs.warehouse }).from(catalogs);
  const reserved = await keysOf([
    ...warehouses.map(({ location }) => location),
    services.dataDirectory ?? services.warehouse,
  ]);
  return (key) => {
    if (allowed.some((root) => contains(root, key)) && !reserved.some((root) => overlaps(root, key))) return;
    throw forbidden(
      `The location is not under the allowed locations of catalog ${catalog.name}. An administrator can add one.`,
      { type: "CATALOG", name: catalog.name },
    );
  };
}

async function findOverlap(tx: Database, keys: readonly string[]): Promise<string | undefined> {
  const ancestors = [...new Set(keys.flatMap((key) => [key, ...ancestorKeys(key)]))];
  const [above] = await tx
    .select({ key: locations.key })
    .from(locations)
    .where(isAnyOf(locations.key, ancestors))
    .limit(1);
  if (above) return keys.find((key) => key.startsWith(above.key));

  // "0" follows "/", so the range holds exactly the keys that begin with the wanted one.
  const wanted = sql<string>`wanted.key`;
  const below = tx
    .select({ key: locations.key })
    .from(locations)
    .where(and(gt(locations.key, wanted), lt(locations.key, sql`left(${wanted}, -1) || '0'`)))
    .orderBy(locations.key)
    .limit(1)
    .as("below");
  const [found] = await tx
    .select({ key: wanted })
    .from(sql`json_array_elements_text(${JSON.stringify(keys)}::text::json) as wanted(key)`)
    .crossJoinLateral(below)
    .limit(1);
  return found?.key;
}

export function isAmongCopies(key: string): boolean {
  return key.includes(`/${COPIES_FOLDER}/`);
}

export async function checkUnclaimed(db: Database, wanted: readonly string[]): Promise<void> {
  const keys = wanted.toSorted();
  const amongCopies = keys.find(isAmongCopies);
  if (amongCopies)
    throw invalid(`The location ${amongCopies} is among protected copies, which the server deletes. Choose another.`);
  const taken = keys.find((key, at) => keys[at + 1]?.startsWith(key)) ?? (await findOverlap(db, keys));
  if (taken) {
    throw invalid(
      `The location ${taken} overlaps that of another table or partition. A dropped table keeps its location until it is purged.`,
    );
  }
}

/** Until the transaction ends, no other enters a location; with `shared`, only those that share the lock do. */
export async function lockRegistry(tx: Database, mode: "shared" | "exclusive"): Promise<void> {
  // Hyperdrive has no advisory locks. The registry's own table would not do either: callers delete from it first, and
  // two that then waited for it would deadlock. No request writes this one, and neither mode holds up its readers.
  const strength = mode === "shared" ? sql`row share` : sql`exclusive`;
  await tx.execute(sql`lock table ${sql.identifier(MIGRATIONS_TABLE)} in ${strength} mode`);
}

/**
 * Enters locations in the registry, refusing any that equals, holds or lies within another.
 * @param origin Generated locations hold a fresh id and cannot collide with each other, so they need not take turns.
 */
export async function claimLocations(
  tx: Database,
  tableId: string,
  claims: readonly Claim[],
  origin: "generated" | "chosen",
): Promise<void> {
  if (claims.length === 0) return;
  await lockRegistry(tx, origin === "generated" ? "shared" : "exclusive");
  await checkUnclaimed(
    tx,
    claims.map(({ key }) => key),
  );
  const rows = JSON.stringify(claims.map(({ key, partition = "" }) => ({ key, partition })));
  await tx
    .insert(locations)
    .select(
      sql`select key, ${tableId}::uuid, partition from json_to_recordset(${rows}::text::json) as claim(key text, partition text)`,
    );
}

/**
 * Engines drop an external table and declare it again over the same files as a matter of routine. So a dropped external
 * table gives way to a new one at exactly its location, for a caller who could have dropped it. No file is touched.
 */
export async function supersedeDropped(context: CatalogContext, tx: Database, key: string): Promise<void> {
  const [previous] = await tx
    .select({ object: objects })
    .from(locations)
    .innerJoin(objects, eq(objects.id, locations.tableId))
    .innerJoin(tables, eq(tables.id, objects.id))
    .where(
      and(
        eq(locations.key, key),
        eq(locations.partition, ""),
        eq(tables.external, true),
        sql`${tables.intent} is null`,
        sql`(${objects.droppedAt} is not null or exists (
          select from ${objects} parent where parent.id = ${objects.parentId} and parent.dropped_at is not null))`,
      ),
    )
    .for("update");
  if (!previous || !holds(context, previous.object, "DROP")) return;
  const { id, name } = previous.object;
  await tx.delete(objects).where(eq(objects.id, id));
  await audit(tx, {
    ...auditEntry(context, { id, type: "TABLE", name }, { id }),
    operation: "purgeFromTrash",
    event: "purged",
  });
}
