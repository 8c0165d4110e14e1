import { eq } from "drizzle-orm";
import { objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { CatalogError, MissingFiles, messageOf } from "../../paimon/errors.ts";
import { StorageError } from "../../storage/store.ts";
import { type AuditEntry, audit } from "../core/audit.ts";
import { attempt } from "../core/failures.ts";
import { onceRecorded } from "../core/outages.ts";
import type { Services } from "../core/services.ts";
import type { CommittedRows } from "../state/cache.ts";
import type { BranchFiles } from "../state/files.ts";
import { forgetPending } from "../state/receipts.ts";
import { finaliseCommit } from "./commit-statements.ts";
import { finaliseChange } from "./finalise.ts";
import type { Intent, Step } from "./intent.ts";
import { type Lease, LeaseLost, release, yieldLease } from "./lease.ts";
import { unstage } from "./staging.ts";
import { groupAt, PartlyWritten, runGroup } from "./step-groups.ts";
import { runStep, stepsOf } from "./steps.ts";

/** A recorded intent, with the lease that lets this replica run it. */
export interface HeldIntent {
  readonly files: BranchFiles;
  readonly lease: Lease;
  readonly intent: Intent;
  /** It was taken over from another holder, who may have done some of its steps. */
  readonly resumed?: boolean;
  /** A check that runs beside a commit's first write, since the one before it may be two seconds old. */
  readonly headIsThere?: Promise<boolean> | undefined;
  /** Told of the rows that finalising a commit has written. */
  onCommitted?(rows: CommittedRows): void;
}

/**
 * `conflict`: storage had moved on, and the intent is gone with nothing applied. `lost`: another replica has taken it
 * over.
 */
export type Outcome = "finished" | "conflict" | "lost";

/**
 * Forgets the intent and releases the table. False if the lease is no longer the caller's.
 * @param onlyIfAlone Does nothing while two replicas share the commit, since the other may still write its file.
 * @param entry Audits giving up an intent that may have begun. Its staged files may be in use, and so they stay.
 */
export async function abortIntent(
  services: Services,
  held: HeldIntent,
  onlyIfAlone: boolean,
  entry?: AuditEntry,
): Promise<boolean> {
  const { files, lease, intent } = held;
  const aborted = await services.db.transaction(async (tx) => {
    if (!(await release(tx, lease, onlyIfAlone ? eq(tables.shared, false) : undefined))) return false;
    if (intent.kind === "commit") await forgetPending(tx, intent);
    if (intent.kind === "create") await tx.delete(objects).where(eq(objects.id, lease.tableId));
    if (entry) await audit(tx, entry);
    return true;
  });
  if (aborted && !entry && intent.kind === "change") await unstage(services, files, intent);
  return aborted;
}

/** A restored database can hold a commit that landed, and expired, long ago. Its file must not be written again. */
async function isOvertaken({ files, intent }: HeldIntent): Promise<boolean> {
  if (intent.kind !== "commit") return false;
  const branch = files.onBranch(intent.branch);
  if (await branch.has("snapshot", intent.snapshotId - 1)) return false;
  const ids = await branch.ids("snapshot");
  return !ids.includes(intent.snapshotId) && ids.some((id) => id > intent.snapshotId);
}

/**
 * Whether the snapshot that was just written has the id of an expired one, so that nothing is built on it. It then lies
 * alone below a gap, or below EARLIEST: expiry deletes files before it moves that hint, which is why the hint is read first.
 */
async function reusesExpiredId(branch: BranchFiles, snapshotId: number): Promise<boolean> {
  const earliest = Number(await branch.readPath(branch.hint("snapshot", "EARLIEST")));
  const ids = await branch.ids("snapshot");
  if (ids.includes(snapshotId - 1) || !ids.some((id) => id > snapshotId)) return false;
  return !ids.includes(snapshotId + 1) || (earliest > snapshotId && ids.includes(snapshotId));
}

/** Aborts a commit that has reused an expired id, and deletes its file. */
async function takeBackIfOvertaken(services: Services, held: HeldIntent): Promise<boolean> {
  const { files, intent, headIsThere } = held;
  if (intent.kind !== "commit" || (await headIsThere) !== false) return false;
  const { snapshotId } = intent;
  const branch = files.onBranch(intent.branch);
  const isReused = await attempt(services, "list snapshots", () => reusesExpiredId(branch, snapshotId));
  if (!isReused || !(await abortIntent(services, held, true))) return false;
  const file = `${files.root}/${branch.path("snapshot", snapshotId)}`;
  await files.store.delete([file]).catch((error: unknown) => {
    throw new CatalogError(
      "unknownOutcome",
      `The commit reused an expired id, and its file ${file} stays. Delete it.`,
      undefined,
      { cause: error },
    );
  });
  return true;
}

/** Whether a first step that has just failed without effect has left the table as the intent found it. */
async function leftUntouched({ files, resumed }: HeldIntent, step: Step): Promise<boolean> {
  if (step.do === "deleteTree") return false;
  if (!resumed) return true;
  if (step.do !== "create") return false;
  // Whoever had the intent before may have put the file.
  return files.store.exists(`${files.root}/${step.path}`).then(
    (exists) => !exists,
    () => false,
  );
}

export function unknownOutcome(cause: string, error?: unknown): CatalogError {
  const message = `${cause} The change is recorded and may still take effect; read the table to see whether it did.`;
  return new CatalogError("unknownOutcome", message, undefined, { cause: error });
}

/** Aborts the intent if the failed step cannot have changed anything, and returns the error that the client gets. */
async function handleFailure(services: Services, held: HeldIntent, step: Step, error: unknown): Promise<unknown> {
  if (error instanceof MissingFiles) {
    // The steps so far may have gone to an empty mount point.
    await attempt(services, "give up a lease", () => yieldLease(services, held.lease, 0));
    return unknownOutcome(error.message, error);
  }
  if (error instanceof PartlyWritten) {
    await attempt(services, "give up a lease", () => yieldLease(services, held.lease));
    return unknownOutcome(error.message, error.cause);
  }
  if (error instanceof StorageError && error.applied === "no") {
    const untouched = held.lease.stepsDone === 0 && (await leftUntouched(held, step));
    if (untouched && (await abortIntent(services, held, true))) return error;
    // A change's latest steps may have gone to an empty mount point, so the next holder repeats them.
    const stepsDone = held.intent.kind === "change" ? undefined : held.lease.stepsDone;
    await attempt(services, "give up a lease", () => yieldLease(services, held.lease, stepsDone));
  }
  return error instanceof StorageError ? unknownOutcome(messageOf(error), error) : error;
}

/** Does the intent's remaining steps and finalises it. A `StorageError` comes out only if nothing was applied. */
export function runIntent(services: Services, held: HeldIntent): Promise<Outcome> {
  return onceRecorded(() => runSteps(services, held));
}

async function runSteps(services: Services, held: HeldIntent): Promise<Outcome> {
  const { files, lease, intent } = held;
  if (held.resumed && lease.stepsDone === 0 && (await isOvertaken(held))) {
    return (await abortIntent(services, held, false)) ? "conflict" : "lost";
  }

  const steps = stepsOf(intent, files);
  const mark = intent.kind === "change" ? intent.mark : undefined;
  for (let step = steps[lease.stepsDone]; step; step = steps[lease.stepsDone]) {
    const group = groupAt(steps, lease.stepsDone);
    let done = true;
    try {
      if (group.length > 0) await runGroup(services, files, lease, group, mark);
      else done = await runStep(services, files, lease, step, mark);
    } catch (error) {
      if (error instanceof LeaseLost) return "lost";
      throw await handleFailure(services, held, step, error);
    }
    // Past the first step there is no way back; the other writer's file is reconciled when the table is next used.
    if (!done && lease.stepsDone === 0) return (await abortIntent(services, held, false)) ? "conflict" : "lost";
    if (lease.stepsDone === 0 && (await takeBackIfOvertaken(services, held))) return "conflict";
    lease.stepsDone += group.length || 1;
  }

  if (intent.kind !== "commit") return (await finaliseChange(services, lease, intent)) ? "finished" : "lost";
  const rows = await finaliseCommit(services, lease, intent);
  if (rows) held.onCommitted?.(rows);
  return rows ? "finished" : "lost";
}
