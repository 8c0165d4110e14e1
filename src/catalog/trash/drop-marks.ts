import { and, eq, lt, type SQL } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { warehouses } from "../../db/schema/catalogs.ts";
import { objects } from "../../db/schema/objects.ts";
import { drops, tables } from "../../db/schema/tables.ts";
import { invalid, MissingFiles, unavailable } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";
import { forEachLimited } from "../../storage/concurrency.ts";
import { readFile } from "../../storage/read-file.ts";
import { STORAGE_DEADLINE_MS } from "../../storage/store.ts";
import { LEASE_MS, leaseEnd } from "../changes/lease.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { attemptEach } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import type { Services } from "../core/services.ts";
import { storeFor } from "../core/stores.ts";
import { BranchFiles } from "../state/files.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { inspectWarehouse, requirePresent } from "../state/warehouses/ownership.ts";
import { WAREHOUSE_OF_TABLE } from "../state/warehouses/registry.ts";
import { type Drop, findDrops } from "./drops.ts";

// A row that says "dropped" may come from a backup that was taken before the table was restored. So a drop also leaves
// a mark in the table's directory, a restore removes it, and no file is purged without it.

const DROPS_PER_SWEEP = 2_000;
const DELETED_AT_ONCE = 1_000;

export function markName({ id }: Drop): string {
  return `.lakeward-dropped-${id}`;
}

function markLocation(drop: Drop): string {
  return `${drop.location}/${markName(drop)}`;
}

function restoreKey({ tableId, id }: Drop): string {
  return `${tableId}-${id}`;
}

type NewestIds = [branch: string, id: number][];

async function newestIds(scope: CatalogScope, { location }: Drop): Promise<NewestIds> {
  const files = new BranchFiles(scope, location);
  const newest = async (name: string): Promise<NewestIds[number]> => [name, await files.onBranch(name).newestId()];
  return Promise.all([MAIN, ...(await files.branchNames())].map(newest));
}

/** A mark in the place of a directory that is missing would let a purge succeed, and leave the real files behind. */
async function isDirectoryMissing(scope: CatalogScope, { location, hasSchemaFiles }: Drop): Promise<boolean> {
  return hasSchemaFiles && (await new BranchFiles(scope, location).ids("schema")).length === 0;
}

/**
 * The mark holds the id of each branch's newest snapshot, by which a purge can tell that the table has been written since.
 * One that is written late cannot know what was there at the drop, and leaves that to the database.
 */
async function writeMark(scope: CatalogScope, drop: Drop, justDropped: boolean): Promise<void> {
  const { db, now } = scope.services;
  const isDue = and(eq(drops.tableId, drop.tableId), eq(drops.id, drop.id), eq(drops.mark, "due"));
  const [away, newest] = await Promise.all([
    isDirectoryMissing(scope, drop),
    justDropped ? newestIds(scope, drop) : [],
  ]);
  if (away) return;
  const content = utf8.encode(newest.map(([branch, id]) => `${id} ${branch}\n`).join(""));
  const sentAt = now();
  const taken = await db
    .update(drops)
    .set({ writingUntil: leaseEnd })
    .where(and(isDue, lt(drops.writingUntil, databaseNow)))
    .returning({ id: drops.id });
  // A write that landed after the purge would bring the directory back.
  if (taken.length === 0 || now() - sentAt > LEASE_MS - STORAGE_DEADLINE_MS) return;
  await storeFor(scope, drop.location).create(markLocation(drop), content);
  await db.update(drops).set({ mark: "expected" }).where(isDue);
}

/**
 * Writes the marks that are due, in warehouses that this deployment owns. A drop does not depend on its mark, so that a
 * table can be dropped whatever state its storage is in.
 * @param which A condition on `objects`. The sweep gives none.
 */
export async function writeDropMarks(services: Services, which?: SQL, justDropped = false): Promise<void> {
  const { db } = services;
  const isDue = and(eq(drops.mark, "due"), which);
  if ((await findDrops(db, isDue, 1)).length === 0) return;
  const [inCatalog, inWarehouse] = [
    eq(objects.catalogId, warehouses.catalogId),
    eq(WAREHOUSE_OF_TABLE, warehouses.location),
  ];
  const places = await db
    .selectDistinct({ catalogId: warehouses.catalogId, location: warehouses.location })
    .from(drops)
    .innerJoin(objects, eq(objects.id, drops.tableId))
    .innerJoin(tables, eq(tables.id, drops.tableId))
    .innerJoin(warehouses, and(inCatalog, inWarehouse))
    .where(isDue);

  await attemptEach(services, "mark dropped tables", places, async ({ catalogId, location }) => {
    const scope = { services, catalog: await catalogWithId(services, catalogId) };
    if ((await inspectWarehouse(scope, location)).state !== "owned") return;
    const here = and(isDue, eq(objects.catalogId, catalogId), eq(WAREHOUSE_OF_TABLE, location));
    await forEachLimited(await findDrops(db, here, which ? undefined : DROPS_PER_SWEEP), (drop) =>
      writeMark(scope, drop, justDropped),
    );
  });
}

/** Whether storage shows that this very drop still stands. */
export async function isStillDropped(scope: CatalogScope, drop: Drop): Promise<boolean> {
  const marks = new WarehouseMarks(scope, drop.warehouse);
  const [mark, restored, newest] = await Promise.all([
    readFile(marks.store, markLocation(drop), "dropMark"),
    marks.wasRestored(restoreKey(drop)),
    newestIds(scope, drop),
  ]);
  const lines = utf8.decode(mark ?? new Uint8Array()).matchAll(/^(\d+) (.+)$/gm);
  const marked = new Map([...lines].map(([, id, branch]) => [branch, Number(id)]));
  const recorded = new Map(Object.entries(drop.lastIds));
  const isKnown = ([branch, id]: NewestIds[number]): boolean =>
    id <= Math.max(marked.get(branch) ?? 0, recorded.get(branch) ?? 0, drop.pendingId);
  // A database from before the drop never knew of the mark, and so goes on using the table without removing it.
  return mark !== undefined && !restored && newest.every(isKnown);
}

async function isEmpty(scope: CatalogScope, { location }: Drop): Promise<boolean> {
  const { files, directories } = await storeFor(scope, location).list(location);
  return files.length + directories.length === 0;
}

export async function requireMark(scope: CatalogScope, drop: Drop): Promise<void> {
  const { name, location, mark } = drop;
  if (mark === "due" && !(await isDirectoryMissing(scope, drop))) {
    throw unavailable(
      `The drop of table ${name} has not been marked on storage yet. Try again, and if that does not help, check ` +
        `that the server can write in ${location}.`,
    );
  }
  if ((mark === "expected" || mark === "last") && (await isStillDropped(scope, drop))) return;
  if (mark === "due" || (await isEmpty(scope, drop))) {
    throw new MissingFiles(
      `The files of dropped table ${name} are missing from ${location}. If they are gone for good, an administrator ` +
        "can clear it from the trash with `lakeward doctor --accept-loss`.",
    );
  }
  throw invalid(
    `Table ${name} may be in use: ${location} lacks the mark of this drop, or has been written since. ` +
      "Restore it from the trash; if it should go, drop it again.",
  );
}

/** Whoever restores a table removes its marks, owner or not: that can only prevent a deletion. */
export async function prepareToWithdraw(scope: CatalogScope, found: readonly Drop[]): Promise<() => Promise<void>> {
  const byWarehouse = new Map<string, Drop[]>();
  for (const warehouse of new Set(found.map((drop) => drop.warehouse)))
    byWarehouse.set(
      warehouse,
      found.filter((drop) => drop.warehouse === warehouse),
    );
  for (const warehouse of byWarehouse.keys()) await requirePresent(scope, warehouse);

  return async () => {
    for (const [warehouse, some] of byWarehouse) {
      const marks = new WarehouseMarks(scope, warehouse);
      await forEachLimited(some, (drop) => marks.recordRestore(restoreKey(drop)));
      for (let at = 0; at < some.length; at += DELETED_AT_ONCE)
        await marks.store.delete(some.slice(at, at + DELETED_AT_ONCE).map(markLocation));
    }
  };
}
