import { and, eq } from "drizzle-orm";
import { type BranchRow, branches, tables } from "../../../db/schema/tables.ts";
import type { MoveProblem } from "../../../generated/types.ts";
import { parseSchemaFile } from "../../../paimon/schema/table-schema.ts";
import { registryKey } from "../../../storage/location.ts";
import { abandoned } from "../../changes/lease.ts";
import { orReason } from "../../core/failures.ts";
import { checkUnclaimed, keyOf } from "../../core/locations.ts";
import { MAIN } from "../../core/names.ts";
import { activeJobsOn, waitForJob } from "../../state/active-jobs.ts";
import { BranchFiles, filesOf } from "../../state/files.ts";
import { lookUpById } from "../../state/lookup.ts";
import { findLoss, parseWhole, storageHasRecorded } from "../../state/missing-files.ts";
import { isPaimonTable, schemaColumns, type TableState } from "../../state/table.ts";
import { warehouseAround } from "../../state/warehouses/registry.ts";
import { compareTrees, type FileProblem } from "./compare.ts";
import { linksIn } from "./links.ts";
import { missingLiveFiles } from "./live-files.ts";
import { isGone, type Move } from "./plan.ts";
import type { MovingTable } from "./progress.ts";

const PROBLEMS_PER_TABLE = 100;

export function newLocation({ from, to }: Move, { location }: Pick<MovingTable, "location">): string {
  return to + location.slice(from.length);
}

export function newKey({ from, toKey }: Move, { location }: MovingTable): string {
  return registryKey(toKey + location.slice(from.length + 1));
}

async function whyBusy(move: Move, { id, holder, purging, dropMark }: MovingTable): Promise<string | undefined> {
  const { context, source, isFollowing } = move;
  // A change that the backup caught can be finished only after a take-over, and that needs this move first.
  if (isFollowing && (!holder || (await context.services.db.$count(tables, and(eq(tables.id, id), abandoned))) > 0))
    return undefined;
  if (holder) return "A change to it is under way or unfinished. Stop its writers, or run `lakeward doctor --repair`.";
  if (source !== "owned") return undefined;
  const [job] = await activeJobsOn(context.services.db, id);
  if (job) return waitForJob(job);
  if (purging) return "It is being purged. Wait until that has ended.";
  return dropMark === "due" ? "Its drop has not been marked on storage yet. Wait, then copy it again." : undefined;
}

async function* checkLoss({ target }: Move, state: TableState): AsyncGenerator<FileProblem> {
  const loss = await findLoss(target, state);
  if (loss) yield { file: `${filesOf(target, state).prefix}snapshot`, detail: `In the copy, ${loss}.` };
}

/** @param state The branch, with the copy as its location. */
async function* checkBranch(move: Move, state: TableState, source?: BranchFiles): AsyncGenerator<FileProblem> {
  const { name, head, headId, schemaId, definition } = state.branch;
  const copy = new BranchFiles(move.target, state.table.location, name);
  const problem = (file: string, found: string | undefined): FileProblem => ({
    file,
    detail: found === undefined ? "It is not in the copy." : "It is not the one that the catalog has recorded.",
  });
  const copiedHead = head === null ? undefined : await copy.read("snapshot", headId);
  const hasHead = head === null || copiedHead === head;
  if (!hasHead) yield problem(copy.path("snapshot", headId), copiedHead);

  // The database keeps a schema's content, and only the source its bytes.
  const text = await copy.read("schema", schemaId);
  const schema = parseWhole(text, parseSchemaFile);
  const original = (await source?.onBranch(name).read("schema", schemaId)) ?? text;
  const hasSchema = schema && schemaColumns(schema).definition === definition && text === original;
  if (!hasSchema) yield problem(copy.path("schema", schemaId), text);

  if (hasHead && hasSchema) yield* checkLoss(move, state);
}

async function holdsAll(source: BranchFiles, rows: readonly BranchRow[]): Promise<boolean> {
  for (const branch of rows) if (!(await storageHasRecorded(source.onBranch(branch.name), branch))) return false;
  return true;
}

async function* problemsOf(move: Move, table: MovingTable): AsyncGenerator<FileProblem> {
  const { services } = move.context;
  const busy = await whyBusy(move, table);
  if (busy) return yield { file: "", detail: busy };
  const location = newLocation(move, table);
  if (warehouseAround(location) !== move.to)
    return yield { file: "", detail: `It would lie directly in ${move.to}. Choose a name that does not end in .db.` };
  if ((await keyOf(move.target, location)) !== newKey(move, table))
    return yield { file: "", detail: `${location} leads through a link. Copy the files that it leads to.` };
  await checkUnclaimed(services.db, [newKey(move, table)]);
  const main = await lookUpById(services, table.id, MAIN);
  // A purge that has begun has deleted files by design, and goes on in the copy.
  if (!main || table.purging) return;
  // The copy was checked when the move was made. What has been rolled back or purged there since is for doctor to find.
  if (move.isFollowing) return;

  const copy = new BranchFiles(move.target, location);
  const source = move.source === "unreachable" ? undefined : new BranchFiles(move.context, table.location);
  const rows = isPaimonTable(main)
    ? await services.db.select().from(branches).where(eq(branches.tableId, table.id))
    : [];
  if (rows.length > 0 && (await copy.store.list(location)).directories.length === 0)
    return yield { file: "", detail: `Its directory ${location} is missing or empty.` };

  const states = rows.map((branch) => ({ ...main, table: { ...main.table, location }, branch }));
  for await (const file of linksIn(copy)) yield { file, detail: "It is a link. Copy what it leads to." };
  for (const state of states) yield* checkBranch(move, state, source);
  const isWhole = source !== undefined && !isGone(move) && (await holdsAll(source, rows));
  if (source) yield* compareTrees(source, copy, isWhole && move.isOurs && rows.length > 0);
  const heads = rows.flatMap(({ head }) => head ?? []);
  if (!isWhole) yield* missingLiveFiles(services, copy, heads);
}

/** What keeps the table from being used in the copy. A failure of storage is one such problem. */
export async function checkTable(move: Move, table: MovingTable): Promise<MoveProblem[]> {
  const byFile = new Map<string, string>();
  const failure = await orReason(async () => {
    for await (const { file, detail } of problemsOf(move, table)) {
      if (byFile.size === PROBLEMS_PER_TABLE) return void byFile.set("", "It has more problems than these.");
      if (!byFile.has(file)) byFile.set(file, detail);
    }
  });
  if (failure) byFile.set("", failure.message);
  const name = `${table.database}.${table.name}${table.dropId === null ? "" : " (in the trash)"}`;
  return [...byFile].map(([file, detail]) => ({ table: name, file, detail }));
}
