import { eq } from "drizzle-orm";
import { objects } from "../../db/schema/objects.ts";
import { partitions } from "../../db/schema/tables.ts";
import { CatalogError, MissingFiles } from "../../paimon/errors.ts";
import { isPlainFileName, parseSnapshotFile } from "../../paimon/snapshot.ts";
import { parseTag } from "../../paimon/tag.ts";
import { StorageError } from "../../storage/store.ts";
import { changeTable } from "../changes/change.ts";
import { writeHint } from "../changes/intent.ts";
import { reconcile, reconcileBranches } from "../changes/reconcile.ts";
import { matchesStorage } from "../changes/reconcile-plan.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { missingPinSteps, pinBranches } from "../pins/pins.ts";
import { branchIds } from "../state/branches.ts";
import { filesOf, startOfLastRun } from "../state/files.ts";
import { findLoss, missingFiles } from "../state/missing-files.ts";
import { type Delta, totalsOf } from "../state/statistics/deltas.ts";
import { branchResource, schemaColumns, type TableState } from "../state/table.ts";
import { storeStatistics } from "../statistics/compute.ts";
import { isDamage, readBranch } from "../statistics/read.ts";
import { requireMark } from "../trash/drop-marks.ts";
import { findDrops } from "../trash/drops.ts";
import { acceptBranchLoss, forgetDropped } from "./accept-loss.ts";
import type { Check } from "./check.ts";
import { consumersAhead } from "./consumer-checks.ts";
import { damagedCopies } from "./copy-checks.ts";
import { damagedFiles } from "./file-checks.ts";
import { optionsOutsideKeys } from "./option-checks.ts";

const missing: Check = async (context, state) => {
  const loss = await findLoss(context, state);
  if (!loss) return undefined;
  const { message: detail } = missingFiles(state, loss);
  return { problem: "missingFiles", detail, accept: () => acceptBranchLoss(context, state) };
};

const branchList: Check = async (context, state) => {
  if (state.branch.name !== MAIN || state.table.external) return undefined;
  const files = filesOf(context, state);
  const known = new Set((await branchIds(context, state)).keys());
  const stored = new Set([MAIN]);
  for (const name of await files.branchNames())
    if ((await files.onBranch(name).ids("schema")).length > 0) stored.add(name);
  // A branch that only the database has is examined in its turn, and found missing.
  if ([...stored].every((name) => known.has(name))) return undefined;
  const detail = `The database has the branches ${[...known].sort().join(", ")}; storage has ${[...stored].sort().join(", ")}.`;
  return { problem: "branchesDiffer", detail, repair: () => reconcileBranches(context, state) };
};

const schema: Check = async (context, state) => {
  const { branch, table } = state;
  const stored = await filesOf(context, state).newestSchema();
  if (
    !stored ||
    table.external ||
    (stored.id === branch.schemaId && schemaColumns(stored).definition === branch.definition)
  )
    return undefined;
  const detail = `The database has schema ${branch.schemaId}; storage has a different schema ${stored.id}.`;
  return { problem: "schemaDiffers", detail, repair: () => reconcile(context, state) };
};

const head: Check = async (context, state) => {
  const stored = await filesOf(context, state).newestSnapshot();
  if (state.table.external || stored === state.branch.head) return undefined;
  const newest = stored === null ? "none" : `a different snapshot ${parseSnapshotFile(stored).id}`;
  const detail = `The database's newest snapshot is ${state.branch.headId}; storage has ${newest}.`;
  return { problem: "headDiffers", detail, repair: () => reconcile(context, state) };
};

export const latestHint: Check = async (context, state) => {
  const files = filesOf(context, state);
  const path = files.hint("snapshot", "LATEST");
  const newest = (await files.ids("snapshot")).at(-1);
  if (newest === undefined || state.table.external || (await files.readPath(path)) === String(newest)) return undefined;
  const repair = (): Promise<void> =>
    changeTable(context, state, {}, async (held) => ({
      steps: [writeHint(path, held.branch.headId)],
      effects: [],
      audit: auditEntry(context, branchResource(held, held.branch.name), { problem: "wrongHint" }),
      ownerOnly: true,
    }));
  return { problem: "wrongHint", detail: `The file ${path} does not name the newest snapshot, ${newest}.`, repair };
};

const gaps: Check = async (context, state) => {
  const files = filesOf(context, state);
  const ids = await files.ids("snapshot");
  const start = startOfLastRun(ids);
  if (start === ids[0] || (await files.readPath(files.hint("snapshot", "EARLIEST"))) === String(start))
    return undefined;
  return { problem: "snapshotGap", detail: `The snapshot before ${start} is missing, though older ones are there.` };
};

const manifestLists: Check = async (context, state) => {
  const files = filesOf(context, state);
  const text = await files.newestSnapshot();
  if (text === null) return undefined;
  const { id, baseManifestList, deltaManifestList } = parseSnapshotFile(text);
  for (const name of [baseManifestList, deltaManifestList]) {
    if (isPlainFileName(name ?? "") && (await files.store.exists(`${files.root}/manifest/${name}`))) continue;
    const wayOut = `Restore the file, or roll back to snapshot ${Number(id) - 1}.`;
    const detail = `The newest snapshot, ${id}, cannot be read: its manifest list ${JSON.stringify(name)} is absent. ${wayOut}`;
    return { problem: "missingManifests", detail };
  }
  return undefined;
};

/** Engines write these files, and one that is damaged stops every rollback and fast-forward of its branch. */
const tags: Check = async (context, state) => {
  const files = filesOf(context, state);
  for await (const [name, text] of files.readEach("tag", await files.names("tag")))
    parseTag(text, `The file ${files.path("tag", name)}`);
  return undefined;
};

const pins: Check = async (context, state) => {
  if (state.branch.name !== MAIN || state.table.external) return undefined;
  const steps = await missingPinSteps(context, state).catch((error: unknown) => {
    // The branch that lacks its files gets a finding of its own.
    if (error instanceof MissingFiles) return [];
    throw error;
  });
  if (steps.length === 0) return undefined;
  const detail = "Two branches share a snapshot that is not pinned, so expiry on one can delete files of the other.";
  return { problem: "unpinnedBranch", detail, repair: () => pinBranches(context, state) };
};

async function matchesManifests(
  { services }: CatalogContext,
  { branch }: TableState,
  truth: Delta[],
): Promise<boolean> {
  const { records, bytes, files } = totalsOf(truth);
  if (branch.statistics !== "known" || records !== branch.recordCount) return false;
  if (bytes !== branch.fileSizeInBytes || files !== branch.fileCount) return false;
  const { name, recordCount, fileSizeInBytes, fileCount } = partitions;
  const rows = await services.db
    .select({ name, recordCount, fileSizeInBytes, fileCount })
    .from(partitions)
    .where(eq(partitions.branchId, branch.id));
  const stored = rows.filter((row) => row.fileCount !== 0n).map((row) => Object.values(row).join("\0"));
  const wanted = new Set(
    truth.flatMap((one) => (one.name ? [[one.name, one.records, one.bytes, one.files].join("\0")] : [])),
  );
  return stored.length === wanted.size && stored.every((line) => wanted.has(line));
}

export const statistics: Check = async (context, state) => {
  // Such statistics are computed when they are next asked for.
  const isOutdated = async (): Promise<boolean> =>
    state.branch.statistics === "stale" || !(await matchesStorage(filesOf(context, state), state.branch));
  if (state.table.external && (await isOutdated())) return undefined;
  const reading = await readBranch(context, state);
  if (reading.result instanceof CatalogError) {
    return isDamage(reading.result) ? { problem: "unreadable", detail: reading.result.message } : undefined;
  }
  if (await matchesManifests(context, state, reading.result)) return undefined;
  const entry = auditEntry(context, branchResource(state, state.branch.name), { problem: "wrongStatistics" });
  const repair = (): Promise<unknown> => storeStatistics(context, state, reading, entry);
  return { problem: "wrongStatistics", detail: "The statistics differ from the manifests.", repair };
};

/** In this order, since each relies on those before it. An external table's state is read from storage anyway. */
export const CHECKS: readonly Check[] = [
  missing,
  schema,
  branchList,
  head,
  latestHint,
  gaps,
  manifestLists,
  damagedFiles,
  tags,
  pins,
  consumersAhead,
  optionsOutsideKeys,
  damagedCopies,
];

/** Whether a table in the trash can be purged. */
export const dropEvidence: Check = async (context, state) => {
  const [drop] = state.branch.name === MAIN ? await findDrops(context.services.db, eq(objects.id, state.table.id)) : [];
  if (!drop) return undefined;
  const refusal = drop.mark === "last" ? undefined : await orReason(() => requireMark(context, drop));
  if (!refusal) {
    // The trash no longer lists it, so nothing else would tell that its files are still there.
    const { purging, purgeBlocker } = state.object;
    return purging && purgeBlocker ? { problem: "blockedPurge", detail: purgeBlocker } : undefined;
  }
  if (refusal instanceof StorageError) throw refusal;
  const isGone = refusal instanceof MissingFiles;
  if (drop.mark === "due" && !isGone) return undefined;
  // Once its purge has begun, it cannot be restored.
  const accept = isGone || state.object.purging ? () => forgetDropped(context, state, drop) : undefined;
  return { problem: isGone ? "missingFiles" : "unprovenDrop", detail: refusal.message, accept };
};
