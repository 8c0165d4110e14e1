import { and, eq, max, sql } from "drizzle-orm";
import { auditEntries } from "../../db/schema/audit.ts";
import { warehouses } from "../../db/schema/catalogs.ts";
import { objects } from "../../db/schema/objects.ts";
import { serverState } from "../../db/schema/server.ts";
import { tables } from "../../db/schema/tables.ts";
import { contains } from "../../storage/location.ts";
import type { Store } from "../../storage/store.ts";
import { audit, serverEntry } from "../core/audit.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { keyOf } from "../core/locations.ts";
import { resourceOf } from "../core/objects/guard.ts";
import type { DataFiles, Services } from "../core/services.ts";
import { digest } from "../state/head.ts";
import { becomeCopy, currentDeployment, type Deployment, isOvertaken } from "../state/warehouses/deployment.ts";
import { holdsAny } from "../state/warehouses/directories.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { sampleTables, type WarehouseRow } from "../state/warehouses/registry.ts";
import { type Relocation, relocateTables, relocateWarehouse } from "./relocate.ts";

/** A warehouse that was in the data directory, and has come along with it. */
interface Arrival extends Relocation {
  readonly scope: CatalogScope;
  readonly row: WarehouseRow;
}

const INNER = "/warehouse";

/** Release 0.1 did not record its data directory, but put the default warehouse in it. */
async function unrecordedDirectory(disk: Store, here: string, rows: WarehouseRow[]): Promise<string | undefined> {
  if (rows.some(({ location }) => contains(here, location))) return undefined;
  for (const { location } of rows) {
    if (!location.startsWith("file:") || !location.endsWith(INNER)) continue;
    const parent = location.slice(0, -INNER.length);
    const isGone = !(await disk.list(parent)).directories.includes(INNER.slice(1));
    if (isGone || (await disk.exists(`${parent}/database/PG_VERSION`))) return parent;
  }
  return undefined;
}

/** Nor did it record which files were its database's. Files that are younger than its last change are a copy. */
async function lastActivity({ db }: Services): Promise<number> {
  const [logged] = await db.select({ time: max(auditEntries.time) }).from(auditEntries);
  const [changed] = await db.select({ time: max(objects.updatedAt) }).from(objects);
  return Math.max(logged?.time ?? 0, changed?.time ?? 0);
}

async function arrivals(services: Services, rows: WarehouseRow[], former: string, here: string): Promise<Arrival[]> {
  const found: Arrival[] = [];
  for (const row of rows.filter(({ location }) => contains(former, location))) {
    const scope = { services, catalog: await catalogWithId(services, row.catalogId) };
    const to = here + row.location.slice(former.length);
    const marks = new WarehouseMarks(scope, to);
    const known = await sampleTables(scope, row.location);
    const hasNothingToBring = row.mark === "due" && known.length === 0;
    if (!hasNothingToBring && !(await marks.owner()) && !(await holdsAny(marks.store, to, known))) continue;
    found.push({ scope, row, from: row.location, to, toKey: await keyOf(scope, to) });
  }
  return found;
}

/** Makes a copied warehouse the copied database's own, if the original was the original's and the two are of one time. */
async function inherit(
  { scope, row, to, toKey }: Arrival,
  here: string,
  was: Deployment,
  id: string,
): Promise<boolean> {
  // A link out of the data directory leads to the original's files.
  if (!contains(await keyOf(scope, here), toKey)) return false;
  const marks = new WarehouseMarks(scope, to);
  const [owner, heartbeat] = await Promise.all([marks.owner(), marks.heartbeat(was.id)]);
  if (!owner) return row.mark === "due";
  if (owner !== was.id || !heartbeat || isOvertaken(was, heartbeat)) return owner === id;
  await marks.replaceOwner(id, was.heartbeat);
  return true;
}

/**
 * Notices that the embedded database has been moved, copied or replaced since it was last opened. Warehouses that have
 * come along in the data directory are used where they now lie. A copy owns those, and no others.
 */
export async function recognizeDataDirectory(services: Services, here: string, files: DataFiles): Promise<void> {
  const { db, disk } = services;
  const was = await currentDeployment(services);
  const [state] = await db.select().from(serverState);
  const rows = await db.select().from(warehouses);
  if (!state || !disk) return;
  const former = state.dataDirectory ?? (await unrecordedDirectory(disk, here, rows)) ?? here;
  const unrecorded = state.databaseFiles === null && rows.some(({ mark }) => mark === "due");
  const lastUsed = unrecorded ? await lastActivity(services) : Number.POSITIVE_INFINITY;
  const isElsewhere =
    former !== here ||
    (state.dataDirectoryId ?? files.directoryId) !== files.directoryId ||
    files.directoryBornAt > lastUsed;
  const brought = isElsewhere ? await arrivals(services, rows, former, here) : [];
  const isCopy =
    state.databaseFiles === null
      ? unrecorded && (brought.length > 0 || files.databaseBornAt > lastUsed)
      : state.databaseFiles !== files.databaseId;

  // The marks are written first, so a start that follows a crash must arrive at the same id.
  const id = digest([was.id, files.databaseId]).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  const keeps: string[] = [];
  for (const arrival of isCopy ? brought : []) if (await inherit(arrival, here, was, id)) keeps.push(arrival.to);
  const moves = brought.filter(({ from, to }) => from !== to);
  const [first] = moves;
  const whole = first && { from: former, to: here, toKey: await keyOf(first.scope, here) };

  await db.transaction(async (tx) => {
    for (const { scope, from, to, toKey } of moves) {
      await relocateWarehouse(tx, scope.catalog.id, { from, to, toKey });
      const entry = serverEntry(scope, "moveWarehouse", resourceOf(scope.catalog), { from, to });
      await audit(tx, { ...entry, event: "storageChanged" });
    }
    const isExternalInside = and(eq(tables.external, true), sql`starts_with(${tables.location}, ${`${former}/`})`);
    if (whole) await relocateTables(tx, isExternalInside, whole);
    const evidence = "Its files are not the ones that were last opened.";
    if (isCopy) await becomeCopy(services, tx, { evidence, while: eq(serverState.deployment, was.id), id, keeps });
    await tx
      .update(serverState)
      .set({ dataDirectory: here, dataDirectoryId: files.directoryId, databaseFiles: files.databaseId });
  });
  for (const { from, to } of moves) services.log.info({ from, to }, "the warehouse has moved with the data directory");
}
