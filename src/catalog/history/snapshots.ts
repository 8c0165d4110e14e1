import { isBoundByRules } from "../../access/rights.ts";
import { type Page, type PageRequest, pageOfIds } from "../../db/paging.ts";
import { memoizePer } from "../../db/replica.ts";
import type { Snapshot, TableSnapshot } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { RawJson, type Renderable, stringifyJson } from "../../paimon/json.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { withCurrentHead } from "../changes/head-check.ts";
import { openPaimonTable, openTable } from "../changes/open.ts";
import { openCopy } from "../copies/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { attemptBriefly } from "../core/failures.ts";
import { beyondCopy } from "../core/objects/guard.ts";
import { type BranchFiles, filesOf, startOfLastRun } from "../state/files.ts";
import { noteRead } from "../state/recent-reads.ts";
import type { TableRef } from "../state/ref.ts";
import type { TableState } from "../state/table.ts";
import { readTag } from "../state/tags.ts";
import { hasJustFailed, tableStatistics, withStatistics } from "../statistics/compute.ts";
import { pageOfWholeFiles } from "./file-pages.ts";

const rendered = memoizePer(({ branch }: TableState) => {
  const snapshot = branch.head && parseSnapshotFile(branch.head);
  return new RawJson<TableSnapshot>(stringifyJson({ snapshot, ...tableStatistics(branch) }));
});

/** The field names the file in which `ANALYZE` keeps each column's lowest and highest value, which engines show unmasked. */
function withoutAnalysis({ statistics: _, ...snapshot }: Snapshot): Snapshot {
  return snapshot;
}

function visibleSnapshot(context: CatalogContext, { object }: TableState, snapshot: Snapshot): Snapshot {
  return isBoundByRules(context, object) ? withoutAnalysis(snapshot) : snapshot;
}

function describeHead(context: CatalogContext, state: TableState): Renderable<TableSnapshot> {
  const { object, branch } = state;
  if (branch.head === null || !isBoundByRules(context, object)) return rendered(state);
  return { snapshot: withoutAnalysis(parseSnapshotFile(branch.head)), ...tableStatistics(branch) };
}

/** Engines ask for this on every query, so its refusal stops a session that had keys before its reader was narrowed. */
export async function latestSnapshot(context: CatalogContext, ref: TableRef): Promise<Renderable<TableSnapshot>> {
  const state =
    (await openCopy(context, ref)) ?? (await withCurrentHead(context, await openTable(context, ref, "inspect")));
  if (state.branch.head === null)
    throw notFound("SNAPSHOT", "LATEST", "The table is empty: nothing has been committed.");
  noteRead(context.services, state.branch.id);
  if (state.branch.statistics === "known" || hasJustFailed(context, state)) return describeHead(context, state);
  return describeHead(
    context,
    (await attemptBriefly(context.services, "compute statistics", () => withStatistics(context, state))) ?? state,
  );
}

async function openHistory(context: CatalogContext, ref: TableRef): Promise<TableState> {
  return (await openCopy(context, ref)) ?? withCurrentHead(context, await openPaimonTable(context, ref, "inspect"));
}

async function earliest(files: BranchFiles): Promise<Snapshot | undefined> {
  const ids = await files.ids("snapshot");
  const start = startOfLastRun(ids) ?? 0;
  const unbroken = ids.filter((id) => id >= start);
  for await (const [, text] of files.readEach("snapshot", unbroken)) return parseSnapshotFile(text);
  return undefined;
}

async function findVersion(files: BranchFiles, { branch }: TableState, version: string): Promise<Snapshot | undefined> {
  if (version === "LATEST") return branch.head === null ? undefined : parseSnapshotFile(branch.head);
  if (version === "EARLIEST") return earliest(files);
  const text = /^\d{1,15}$/.test(version) ? await files.read("snapshot", Number(version)) : undefined;
  return text === undefined ? (await readTag(files, version))?.snapshot : parseSnapshotFile(text);
}

/** @param version `EARLIEST`, `LATEST`, a snapshot's id or a tag's name, tried in that order. */
export async function snapshotAt(context: CatalogContext, ref: TableRef, version: string): Promise<Snapshot> {
  const state = await openHistory(context, ref);
  const snapshot = await findVersion(filesOf(context, state), state, version);
  if (!snapshot && state.copy && !/^\d+$/.test(version)) throw beyondCopy(context, state);
  if (!snapshot) throw notFound("SNAPSHOT", version);
  return visibleSnapshot(context, state, snapshot);
}

/** Newest first. Clients expire snapshots without telling us, so storage says which ones there are. */
export async function listSnapshots(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest,
): Promise<Page<Snapshot>> {
  const state = await openHistory(context, ref);
  const files = filesOf(context, state);
  const ids = await files.ids("snapshot");
  return pageOfWholeFiles(files, request, {
    folder: "snapshot",
    keysOf: (page) => pageOfIds(ids, page),
    parse: (text) => visibleSnapshot(context, state, parseSnapshotFile(text)),
  });
}
