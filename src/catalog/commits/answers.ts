import type { CommitTableRequest } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { StorageError } from "../../storage/store.ts";
import type { CommitIntent } from "../changes/intent.ts";
import { unknownOutcome } from "../changes/run-intent.ts";
import type { CatalogContext } from "../core/context.ts";
import { onceRecorded } from "../core/outages.ts";
import { filesOf } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import type { Standing } from "../state/receipts.ts";
import { acceptedAt, refuse, stateOf } from "../state/receipts.ts";
import type { TableRef } from "../state/ref.ts";
import type { TableState } from "../state/table.ts";

// What a commit is told when it does not simply land. Receipts make that the same answer each time it is sent.

/** One request to commit, across its tries. */
export interface Commit {
  readonly context: CatalogContext;
  readonly ref: TableRef;
  readonly request: CommitTableRequest;
  intent: CommitIntent;
  /** The branch has been compared with storage, so a commit that does not follow its head is refused. */
  reconciled: boolean;
  /** This request recorded the commit, and another replica then took it over. */
  handedOver?: boolean;
}

/** `retry` and `reconcile` both lead to another look at the table. */
export type Verdict = boolean | "retry" | "reconcile";

export const VERDICTS: Record<Standing, Verdict> = {
  landed: true,
  refused: false,
  rolledBack: false,
  pending: "retry",
  branchGone: "retry",
};

/** False, unless another copy of this very commit has been accepted meanwhile. */
export async function refused({ context, intent }: Commit): Promise<Verdict> {
  return VERDICTS[await refuse(context.services, intent)];
}

/** The commit does not follow the head: it lost a race, or it is being sent again. */
export async function answerReplayOrConflict(commit: Commit, state: TableState): Promise<Verdict> {
  const { context, intent } = commit;
  const accepted = await acceptedAt(context.services, intent);
  const own = accepted.find(({ fingerprint }) => fingerprint === intent.fingerprint);
  if (own) return VERDICTS[own.state];
  if (intent.snapshotId > state.branch.headId) return commit.reconciled ? refused(commit) : "reconcile";
  if (accepted.some((receipt) => receipt.state === "landed")) return refused(commit);

  const file = await filesOf(context, state).read("snapshot", intent.snapshotId);
  if (file === undefined) {
    const answered = await stateOf(context.services.db, intent);
    if (answered) return VERDICTS[answered];
    const message = `Snapshot ${intent.snapshotId} has expired, so it cannot be told whether this commit was that one.`;
    throw new CatalogError("unknownOutcome", message);
  }
  return fingerprintOf(parseSnapshotFile(file)) === intent.fingerprint || refused(commit);
}

/** An error that says "nothing was applied" must not be the answer to a commit that landed, or still may. */
export function answerAfterError(error: unknown, commit: Commit): Promise<boolean> {
  const answer = (): Promise<boolean> => answerByReceipt(error, commit);
  return commit.handedOver ? onceRecorded(answer) : answer();
}

async function answerByReceipt(error: unknown, { context, intent, handedOver }: Commit): Promise<boolean> {
  const deniesChange =
    error instanceof StorageError || (error instanceof CatalogError && error.kind !== "unknownOutcome");
  if (!deniesChange) throw error;
  // An earlier copy of this request may be what the table is busy with.
  const own = (await acceptedAt(context.services, intent)).find(
    ({ fingerprint }) => fingerprint === intent.fingerprint,
  );
  if (own && own.state !== "pending") return own.state === "landed";
  // Receipts go with their branch, so the lack of one proves nothing about a commit that was recorded.
  throw own || handedOver ? unknownOutcome(error.message, error) : error;
}
