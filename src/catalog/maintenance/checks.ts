import { eq } from "drizzle-orm";
import { partitions } from "../../db/schema/tables.ts";
import type { Finding } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { parseTag } from "../../paimon/tag.ts";
import { auditEntry } from "../audit/entry.ts";
import type { CatalogContext } from "../context.ts";
import { readBranch, storeFigures } from "../figures/compute.ts";
import { type Delta, totalsOf } from "../figures/deltas.ts";
import { changeTable } from "../intents/change.ts";
import { writeHint } from "../intents/intent.ts";
import { MAIN } from "../names.ts";
import { filesOf, startOfLastRun } from "../tables/files.ts";
import { branchResource, schemaColumns, type TableState } from "../tables/state.ts";
import { branchIds, synchronizeBranches, synchronized } from "../tables/synchronize.ts";

export interface Symptom extends Pick<Finding, "problem" | "detail"> {
  readonly repair?: () => Promise<unknown>;
}

/** Looks, and changes nothing. */
export type Check = (context: CatalogContext, state: TableState) => Promise<Symptom | undefined>;

const branchList: Check = async (context, state) => {
  if (state.branch.name !== MAIN || state.table.external) return undefined;
  const files = filesOf(context, state);
  const known = new Set((await branchIds(context, state)).keys());
  const stored = new Set([MAIN]);
  for (const name of await files.branchNames())
    if ((await files.onBranch(name).ids("schema")).length > 0) stored.add(name);
  if (known.size === stored.size && [...known].every((name) => stored.has(name))) return undefined;
  const detail = `The database has the branches ${[...known].sort().join(", ")}; storage has ${[...stored].sort().join(", ")}.`;
  return { problem: "branchesDiffer", detail, repair: () => synchronizeBranches(context, state) };
};

const schema: Check = async (context, state) => {
  const { branch, table } = state;
  const stored = await filesOf(context, state).newestSchema();
  if (!stored) return { problem: "missingFiles", detail: `There is no schema file under ${table.location}.` };
  if (table.external || (stored.id === branch.schemaId && schemaColumns(stored).definition === branch.definition))
    return undefined;
  const detail = `The database has schema ${branch.schemaId}; storage has a different schema ${stored.id}.`;
  return { problem: "schemaDiffers", detail, repair: () => synchronized(context, state) };
};

const head: Check = async (context, state) => {
  const stored = await filesOf(context, state).newestSnapshot();
  if (state.table.external || stored === state.branch.head) return undefined;
  const newest = stored === null ? "none" : `a different snapshot ${parseSnapshotFile(stored).id}`;
  const detail = `The database's newest snapshot is ${state.branch.headId}; storage has ${newest}.`;
  return { problem: "headDiffers", detail, repair: () => synchronized(context, state) };
};

const hint: Check = async (context, state) => {
  const files = filesOf(context, state);
  const path = files.hint("snapshot", "LATEST");
  const newest = (await files.ids("snapshot")).at(-1);
  if (newest === undefined || state.table.external || (await files.readPath(path)) === String(newest)) return undefined;
  const repair = (): Promise<void> =>
    changeTable(context, state, {}, async (held) => ({
      steps: [writeHint(path, held.branch.headId)],
      effects: [],
      audit: auditEntry(context, branchResource(held, held.branch.name), { problem: "wrongHint" }),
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

/** Engines write these files, and one that is damaged stops every rollback and fast-forward of its branch. */
const tags: Check = async (context, state) => {
  const files = filesOf(context, state);
  for await (const [name, text] of files.readEach("tag", await files.names("tag")))
    parseTag(text, `The file ${files.path("tag", name)}`);
  return undefined;
};

async function matchesManifests(
  { services }: CatalogContext,
  { branch }: TableState,
  truth: Delta[],
): Promise<boolean> {
  const { bytes, files } = totalsOf(truth);
  if (branch.figures !== "known" || bytes !== branch.fileSizeInBytes || files !== branch.fileCount) return false;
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
  if (state.table.external) return undefined;
  const reading = await readBranch(context, state);
  if (reading.result instanceof CatalogError) return { problem: "unreadable", detail: reading.result.message };
  if (await matchesManifests(context, state, reading.result)) return undefined;
  const entry = auditEntry(context, branchResource(state, state.branch.name), { problem: "wrongStatistics" });
  const repair = (): Promise<unknown> => storeFigures(context, state, reading, entry);
  return { problem: "wrongStatistics", detail: "The statistics differ from the manifests.", repair };
};

/** In this order, since each relies on those before it. An external table's state is read from storage anyway. */
export const CHECKS: readonly Check[] = [schema, branchList, head, hint, gaps, tags];
