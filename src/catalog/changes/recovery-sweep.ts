import { and, eq, isNotNull, isNull, lt, or } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { auditList, serverEntry } from "../core/audit.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { attemptEach } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import type { Services } from "../core/services.ts";
import { branchIds } from "../state/branches.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { lookUpById } from "../state/lookup.ts";
import { branchResource, hasBranch, isPaimonTable, type TableState } from "../state/table.ts";
import { requirePresent } from "../state/warehouses/ownership.ts";
import { warehouseOf } from "../state/warehouses/registry.ts";
import { changeTable } from "./change.ts";
import { deletedPaths, deletions, type Step, writeHint } from "./intent.ts";
import { abandoned } from "./lease.ts";
import { recoverIntent } from "./recovery.ts";

const TABLES_PER_SWEEP = 200;
/** Clients choose the names of manifest lists, so no other kind may become part of a path. */
const PLAIN_NAME = /^[\w-]{1,255}$/;

/**
 * Being below EARLIEST does not make a snapshot dead: a fast-forward can leave readable ones there. Expiry takes the
 * manifest lists too, unless a tag needs them, and then the snapshot does no harm.
 */
async function deadSnapshots(files: BranchFiles, headId: number): Promise<string[]> {
  const earliest = Number(await files.readPath(files.hint("snapshot", "EARLIEST")));
  const below = earliest <= headId ? (await files.ids("snapshot")).filter((id) => id < earliest) : [];
  const dead: string[] = [];
  for await (const [id, text] of files.readEach("snapshot", below)) {
    const list = parseSnapshotFile(text).baseManifestList;
    const isGone = PLAIN_NAME.test(list ?? "") && !(await files.store.exists(`${files.root}/manifest/${list}`));
    if (isGone) dead.push(files.path("snapshot", id));
  }
  return dead;
}

/** Undoes what a late write can do: set the hint back, or bring back a snapshot that has expired. */
export async function lateWriteSteps(files: BranchFiles, headId: number): Promise<Step[]> {
  if (headId === 0) return [];
  const latest = files.hint("snapshot", "LATEST");
  return [
    ...((await files.readPath(latest)) === String(headId) ? [] : [writeHint(latest, headId)]),
    ...deletions(await deadSnapshots(files, headId)),
  ];
}

async function undoLateWrites(scope: CatalogScope, main: TableState): Promise<void> {
  const managed = isPaimonTable(main) && !main.table.external;
  // In another deployment's warehouse, only the owner may undo late writes.
  const isOurs = managed && (await requirePresent(scope, warehouseOf(scope, main.table))).state === "owned";
  for (const name of isOurs ? (await branchIds(scope, main)).keys() : []) {
    const state = await lookUpById(scope.services, main.table.id, name);
    if (!state || !hasBranch(state)) continue;
    await changeTable(scope, state, {}, async (held) => {
      const steps = await lateWriteSteps(filesOf(scope, held), held.branch.headId);
      const audit = serverEntry(
        scope,
        "undoLateWrites",
        branchResource(held, name),
        auditList("deleted", deletedPaths(steps)),
      );
      return steps.length === 0 ? undefined : { steps, effects: [], audit };
    });
  }
  const unchanged = and(eq(tables.id, main.table.id), eq(tables.lateWritesUntil, main.table.lateWritesUntil ?? 0));
  await scope.services.db.update(tables).set({ lateWritesUntil: null }).where(unchanged);
}

/** Recovers the intents of replicas that have died, and undoes late writes on tables where two shared a commit. */
export async function recoverTables(services: Services): Promise<void> {
  const mayHaveLateWrites = and(
    isNull(tables.holder),
    isNotNull(tables.lateWritesUntil),
    lt(tables.lateWritesUntil, databaseNow),
  );
  const due = await services.db
    .select({
      id: tables.id,
      location: tables.location,
      external: tables.external,
      holder: tables.holder,
      catalogId: objects.catalogId,
    })
    .from(tables)
    .innerJoin(objects, eq(objects.id, tables.id))
    .where(and(or(abandoned, mayHaveLateWrites), eq(objects.purging, false)))
    .orderBy(tables.leaseUntil, tables.id)
    .limit(TABLES_PER_SWEEP);

  await attemptEach(services, "recover a table", due, async (table) => {
    const scope = { services, catalog: await catalogWithId(services, table.catalogId) };
    if (table.holder) return recoverIntent(scope, table, table.holder);
    const main = await lookUpById(services, table.id, MAIN);
    if (main && hasBranch(main)) await undoLateWrites(scope, main);
  });
}
