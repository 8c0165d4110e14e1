import type { MoveProblem, MoveWarehouseRequest, MoveWarehouseResponse } from "../../../generated/types.ts";
import { invalid } from "../../../paimon/errors.ts";
import { forEachLimited } from "../../../storage/concurrency.ts";
import type { CatalogContext } from "../../core/context.ts";
import { demandAdmin } from "../../core/objects/guard.ts";
import { storeFor } from "../../core/stores.ts";
import { holdsAny, topDirectories } from "../../state/warehouses/directories.ts";
import { sampleTables } from "../../state/warehouses/registry.ts";
import { clearStrayCopies } from "../stray-copies.ts";
import { checkTable } from "./check.ts";
import { inspectDestination } from "./destination.ts";
import { updateMoveNotes } from "./forwarding.ts";
import { notesOn } from "./notes.ts";
import { isGone, type Move, planMove } from "./plan.ts";
import { extendDigest, movingTables, pageTokenOf, readProgress } from "./progress.ts";
import { requireUnchanged, switchWarehouse } from "./switch.ts";

const TABLES_PER_CALL = 20;

/** Nothing records a format table's files, so without its source a mistyped place would pass the check. */
async function requireWarehouse({ context, target, from, to }: Move): Promise<void> {
  const store = storeFor(target, to);
  if ((await topDirectories(store, to)).databases.length > 0) return;
  if (await holdsAny(store, to, await sampleTables(context, from))) return;
  throw invalid(`${to} is not a copy of a warehouse: it holds no directory named NAME.db. Check the location.`);
}

/**
 * Checks one page of tables against a copy of their warehouse. After the last page, if none had a problem, it points the
 * catalog at the copy. Either all tables move or none does, and no table's file is written or deleted.
 */
export async function moveWarehouse(
  context: CatalogContext,
  request: MoveWarehouseRequest,
): Promise<MoveWarehouseResponse> {
  demandAdmin(context);
  const { db } = context.services;
  const move = await planMove(context, request);
  const before = readProgress(move);
  const page = await movingTables(db, move, before.after, TABLES_PER_CALL);
  if (!request.pageToken && page.length > 0 && (isGone(move) || move.isFollowing)) await requireWarehouse(move);

  const byTable: MoveProblem[][] = [];
  await forEachLimited([...page.entries()], async ([at, table]) => {
    byTable[at] = await checkTable(move, table);
  });
  const problems = byTable.flat();
  const digest = extendDigest(before.digest, page);
  const progress = { after: page.at(-1)?.id, problems: before.problems + problems.length, digest };
  const { from, to } = move;
  const reply = { from, to, checked: page.length, problems, moved: false, notes: [], nextPageToken: null };
  if (page.length === TABLES_PER_CALL) return { ...reply, nextPageToken: pageTokenOf(progress) };
  if (progress.problems > 0) return reply;

  // The switch asks again under its locks. Asking now spares the copy its marks, and tells a dry run too.
  await requireUnchanged(db, move, digest);
  const destination = await inspectDestination(move);
  const notes = await notesOn(move, destination);
  if (request.dryRun) return { ...reply, notes };
  await switchWarehouse(move, destination, digest);
  if (destination.mark === "ours") await clearStrayCopies({ ...context, ...move.target }, to);
  return { ...reply, moved: true, notes: [...notes, ...(await updateMoveNotes(move, destination))] };
}
