import { and, eq, not } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import { type CopyRow, copies } from "../../db/schema/copies.ts";
import { bytes, counted } from "../../expression/quantities.ts";
import { MissingFiles, unavailable } from "../../paimon/errors.ts";
import { parseStored, stringifyJson, utf8 } from "../../paimon/json.ts";
import { overwriteSnapshot } from "../../paimon/manifest/truncation.ts";
import { scopeTest } from "../../paimon/predicate/partition-scope.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import type { CatalogScope } from "../core/context.ts";
import { type Published, publishedOf, rebuildCopy, warehouseOfCopy } from "../state/copies.ts";
import { BranchFiles } from "../state/files.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { ListWriter } from "./manifests.ts";
import { describeScope, type RefreshPlan } from "./plan.ts";

const ID_SPACING = 1_000_000;

/**
 * A session that has another copy's directory open, or the table's, asks here for the newest snapshot's id and may then
 * read that id there. So each copy numbers its snapshots from a point of its own, and such a read fails.
 */
function firstIdOf({ id }: CopyRow): number {
  return ((Number.parseInt(id.slice(-8), 16) % ID_SPACING) + 1) * ID_SPACING + 1;
}

export function writeHint(files: BranchFiles, hint: "EARLIEST" | "LATEST", id: Snapshot["id"]): Promise<void> {
  return files.store.write(`${files.root}/${files.hint("snapshot", hint)}`, utf8.encode(String(id)));
}

/** Clients that never ask the server see the snapshot from here on. It is whole, whatever happens next. */
async function writeSnapshot(files: BranchFiles, id: number, text: string): Promise<void> {
  if (!(await files.store.create(`${files.root}/${files.path("snapshot", id)}`, utf8.encode(text))))
    throw unavailable("Another replica was publishing the same refresh.");
  await writeHint(files, "LATEST", id);
}

async function keptFiles(scope: CatalogScope, copy: CopyRow, plan: RefreshPlan, kept: ListWriter): Promise<void> {
  const { partial, schema } = plan;
  if (!partial) return;
  const former = publishedOf(copy);
  if (former?.planId !== partial.ontoPlanId) throw unavailable("The copy is to be made again in full.");
  const isReplaced = scopeTest(schema, partial);
  await kept
    .add(parseSnapshotFile(former.head), (partition) => !isReplaced(partition), true)
    .catch(async (error) => {
      if (error instanceof MissingFiles) await rebuildCopy(scope.services.db, copy);
      throw error;
    });
}

/** The engine's files in place of the refreshed partitions, of which those that it wrote nothing to are thus emptied. */
async function compose(
  scope: CatalogScope,
  copy: CopyRow,
  plan: RefreshPlan,
  staged: string,
): Promise<{ published: Published; written: Published["totals"] }> {
  const { services } = scope;
  const { id: planId, schema, partial, source, readAt } = plan;
  const files = new BranchFiles(scope, copy.location);
  const [kept, added] = [new ListWriter(services, files, schema), new ListWriter(services, files, schema)];
  await added.add(parseSnapshotFile(staged), partial ? scopeTest(schema, partial) : () => true, false);
  if (added.leftOut > 0) {
    await rebuildCopy(services.db, copy);
    throw unavailable("The engine wrote to other partitions than were planned, so the copy is to be made in full.");
  }
  await keptFiles(scope, copy, plan, kept);
  const now = await readClock(services.db);
  const common = { planId, schema, source, readAt, refreshedAt: now };
  const [old, written] = [kept.totals, added.totals];
  const former = publishedOf(copy);
  // A snapshot would tell readers of a commit whose rows are all hidden from them.
  if (former && partial && kept.leftOut === 0 && written.fileCount === 0)
    return { published: { ...former, ...common }, written };

  const totals = {
    recordCount: old.recordCount + written.recordCount,
    fileCount: old.fileCount + written.fileCount,
    fileSizeInBytes: old.fileSizeInBytes + written.fileSizeInBytes,
    lastFileCreationTime: Math.max(old.lastFileCreationTime, written.lastFileCreationTime),
  };
  const lists = { base: await kept.finish(), delta: await added.finish() };
  const id = Math.max((await files.newestId()) + 1, firstIdOf(copy));
  const counts = { total: totals.recordCount, delta: totals.recordCount - (former?.totals.recordCount ?? 0) };
  // Without this hint, pypaimon takes the earliest snapshot to be 1.
  if (id === firstIdOf(copy)) await writeHint(files, "EARLIEST", id);
  const head = stringifyJson(overwriteSnapshot(id, lists, counts, { now, uuid: planId, schemaId: schema.id }));
  await writeSnapshot(files, id, head);
  return { published: { ...common, head, totals }, written };
}

/**
 * Gives readers what the engine has written, as one snapshot, and returns what was done. Calling it again is harmless.
 * Undefined if the engine has committed nothing.
 */
export async function publishRefresh(scope: CatalogScope, copy: CopyRow, planId: string): Promise<string | undefined> {
  if (publishedOf(copy)?.planId === planId) return "Refreshed a protected copy.";
  if (copy.plan === null || copy.staged === null) return undefined;
  const plan = parseStored<RefreshPlan>(copy.plan);
  if (plan.id !== planId) return undefined;
  await requireOwner(scope, warehouseOfCopy(copy));
  const { published, written } = await compose(scope, copy, plan, copy.staged);
  const isSame = plan.partial && eq(copies.published, copy.published ?? "");
  const landed = await scope.services.db
    .update(copies)
    .set({ published: stringifyJson(published), plan: null, staged: null })
    .where(and(eq(copies.id, copy.id), eq(copies.plan, copy.plan), isSame, not(copies.isRetired)))
    .returning({ id: copies.id });
  if (landed.length === 0) throw unavailable("The copy changed while its refresh was being published.");
  return `Refreshed ${describeScope(plan)}: wrote ${counted(written.recordCount, "row")} (${bytes(written.fileSizeInBytes)}).`;
}
