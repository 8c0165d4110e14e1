import { and, eq, exists } from "drizzle-orm";
import { objects } from "../../db/schema/objects.ts";
import { drops } from "../../db/schema/tables.ts";
import { MissingFiles, unavailable } from "../../paimon/errors.ts";
import { parseSchemaFile, serializeSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { changeTable } from "../changes/change.ts";
import { type Change, deletedPaths, deletions, type Step, writeHint } from "../changes/intent.ts";
import { takeOver } from "../changes/lease.ts";
import { planToMatch } from "../changes/reconcile-plan.ts";
import { recoverIntent } from "../changes/recovery.ts";
import { abortIntent } from "../changes/run-intent.ts";
import { type AuditEntry, audit, auditEntry, auditList } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { rewindConsumers } from "../history/consumers.ts";
import { JobGuard } from "../history/job-guard.ts";
import { type BranchFiles, filesOf, startOfLastRun } from "../state/files.ts";
import { lookUpById } from "../state/lookup.ts";
import { findLoss, parseWhole } from "../state/missing-files.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { warehouseOf } from "../state/warehouses/registry.ts";
import { removeCopiesOf } from "../trash/copies.ts";
import type { Drop } from "../trash/drops.ts";

// The only ways in which the database forgets what storage no longer shows. None deletes a readable file of a table.

function lossEntry(context: CatalogContext, state: TableState, detail: object): AuditEntry {
  return { ...auditEntry(context, branchResource(state, state.branch.name), detail), operation: "acceptLoss" };
}

/** Files that a copy left cut short: those that the database holds are written again, and those above them go. */
async function mendSteps(files: BranchFiles, { branch }: TableState): Promise<Step[]> {
  const steps: Step[] = [];
  const isCutShort = <T>(text: string | undefined, parse: (text: string) => T): boolean =>
    text !== undefined && parseWhole(text, parse) === undefined;
  if (isCutShort(await files.read("schema", branch.schemaId), parseSchemaFile)) {
    steps.push({ do: "write", path: files.path("schema", branch.schemaId), text: serializeSchema(schemaOf(branch)) });
  }
  for await (const [id, text] of files.readEach("snapshot", (await files.ids("snapshot")).reverse())) {
    if (!isCutShort(text, parseSnapshotFile)) break;
    const path = files.path("snapshot", id);
    if (branch.head !== null && id === branch.headId) return [...steps, { do: "write", path, text: branch.head }];
    steps.push(...deletions([path]));
  }
  return steps;
}

async function planMending(context: CatalogContext, held: TableState): Promise<Change | undefined> {
  const steps = await mendSteps(filesOf(context, held), held);
  const mended = steps.flatMap((step) => (step.do === "write" ? [step.path] : []));
  const detail = { ...auditList("rewritten", mended), ...auditList("deleted", deletedPaths(steps)) };
  return steps.length === 0 ? undefined : { steps, effects: [], audit: lossEntry(context, held, detail) };
}

async function hintSteps(files: BranchFiles): Promise<Step[]> {
  const [earliest, latest] = [files.hint("snapshot", "EARLIEST"), files.hint("snapshot", "LATEST")];
  const ids = await files.ids("snapshot");
  const [first, last] = [startOfLastRun(ids), ids.at(-1)];
  return first && last ? [writeHint(earliest, first), writeHint(latest, last)] : deletions([latest, earliest]);
}

async function planAcceptance(context: CatalogContext, held: TableState): Promise<Change | undefined> {
  const loss = await findLoss(context, held);
  if (!loss) return undefined;
  const { branch } = held;
  (await JobGuard.read(context, held, "accept the loss")).moveHistory(branch.name);
  const files = filesOf(context, held);
  const [head, stored] = [await files.newestSnapshot(), await files.newestSchema()];
  if (head === null && !stored && branch.name !== MAIN) {
    const entry = lossEntry(context, held, { loss, formerSnapshotId: branch.headId, branchForgotten: true });
    return { steps: [], effects: [{ do: "dropBranch", branchId: branch.id }], audit: entry, fromStorage: true };
  }

  // The database holds the current schema whole, so where the head needs it, that much is not lost.
  const isEnough = stored && (head === null || parseSnapshotFile(head).schemaId <= stored.id);
  const schema = isEnough ? stored : schemaOf(branch);
  const rewrite: Step[] = isEnough
    ? []
    : [{ do: "write", path: files.path("schema", schema.id), text: serializeSchema(schema) }];
  const { steps, effects, detail } = await planToMatch(context, held, head, schema);
  const consumers = await rewindConsumers(files, head === null ? 0 : Number(parseSnapshotFile(head).id));
  return {
    steps: [...rewrite, ...steps, ...(await hintSteps(files)), ...consumers.steps],
    effects,
    audit: lossEntry(context, held, { loss, ...detail, ...auditList("movedConsumers", consumers.moved) }),
    fromStorage: true,
  };
}

/**
 * Carries on from the newest snapshot and schema that are left. Files that return before the next commit are
 * reconciled.
 */
export async function acceptBranchLoss(context: CatalogContext, state: TableState): Promise<void> {
  await requireOwner(context, warehouseOf(context, state.table));
  for (const plan of [planMending, planAcceptance])
    await changeTable(context, state, { offline: true, destructive: true }, (held) => plan(context, held));
}

function lacksFiles(error: unknown): boolean {
  return error instanceof MissingFiles || (error instanceof Error && lacksFiles(error.cause));
}

/** Finishes an interrupted change or, if that fails for want of files, gives it up. */
export async function finishOrAbandon(context: CatalogContext, state: TableState, holder: string): Promise<void> {
  const { services } = context;
  try {
    await recoverIntent(context, state.table, holder);
  } catch (error) {
    if (!lacksFiles(error)) throw error;
    await requireOwner(context, warehouseOf(context, state.table));
    const now = await lookUpById(services, state.table.id, MAIN);
    const taken =
      now?.table.holder && (await takeOver(services, { tableId: state.table.id, holder: now.table.holder }));
    const entry = lossEntry(context, state, { abandoned: state.table.intentKind });
    if (!taken || !(await abortIntent(services, { ...taken, files: filesOf(context, state) }, true, entry)))
      throw error;
  }
}

/** Takes a table out of the trash without touching its directory. */
export async function forgetDropped(context: CatalogContext, state: TableState, drop: Drop): Promise<void> {
  const { id, location } = state.table;
  await requireOwner(context, drop.warehouse);
  if (!(await removeCopiesOf(context, id)))
    throw unavailable("Its protected copies are still being deleted. Try again.");
  await context.services.db.transaction(async (tx) => {
    const stillDropped = exists(
      tx
        .select()
        .from(drops)
        .where(and(eq(drops.tableId, id), eq(drops.id, drop.id))),
    );
    const gone = await tx
      .delete(objects)
      .where(and(eq(objects.id, id), stillDropped))
      .returning({ id: objects.id });
    if (gone.length > 0)
      await audit(tx, { ...lossEntry(context, state, { id, location, tableForgotten: true }), event: "purged" });
  });
}
