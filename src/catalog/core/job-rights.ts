import type { JobScope } from "../../access/caller.ts";
import type { BranchRow } from "../../db/schema/tables.ts";
import type { OperationId } from "../../generated/operations.ts";
import type { CommitTableRequest, JobTask } from "../../generated/types.ts";
import { forbidden } from "../../paimon/errors.ts";
import type { Context } from "./context.ts";

// A job token holds SELECT and UPDATE on one table. These lists cut that down to what Paimon's procedures call.

const OPENING: readonly OperationId[] = ["getConfig", "listDatabases", "getDatabase"];

const READING: readonly OperationId[] = [
  ...OPENING,
  "getTable",
  "getTableToken",
  "authTableQuery",
  "getLatestSnapshot",
  "getSnapshot",
  "listSnapshots",
  "getSchema",
  "listSchemas",
  "listBranches",
  "listPartitions",
];

/** With `metastore.partitioned-table`, every commit is followed by a call for its partitions. */
const COMMITTING: readonly OperationId[] = [
  ...READING,
  "commitTable",
  "acquireCommitLock",
  "renewCommitLock",
  "releaseCommitLock",
  "createPartitions",
];

/** Expiry and clean-up delete their files on storage, and change nothing through the server. */
const RIGHTS: Record<JobTask, { readonly operations: readonly string[]; readonly commitKind?: string }> = {
  compact: { operations: COMMITTING, commitKind: "COMPACT" },
  compactManifests: { operations: COMMITTING, commitKind: "COMPACT" },
  expirePartitions: { operations: [...COMMITTING, "dropPartitions"], commitKind: "OVERWRITE" },
  expireSnapshots: { operations: READING },
  expireTags: { operations: READING },
  removeOrphans: { operations: READING },
  refreshCopy: {
    operations: [
      ...OPENING,
      "getTable",
      "getView",
      "getTableToken",
      "authTableQuery",
      "getLatestSnapshot",
      "commitTable",
    ],
  },
};

/** Refuses a job token any operation that its task does not need. Other callers pass. */
export function demandJobOperation({ caller: { job }, operation }: Context): void {
  if (job === undefined) return;
  const allowed: readonly string[] = job ? RIGHTS[job.task].operations : OPENING;
  if (allowed.includes(operation)) return;
  throw forbidden(`${job ? `A ${job.task} job` : "The test of an engine"} may not call ${operation}.`);
}

/** Flink can precede a commit with an empty one, for `commit.force-create-snapshot` and automatic tags. */
function addsNothing({ snapshot, statistics }: CommitTableRequest): boolean {
  return snapshot.commitKind === "APPEND" && snapshot.deltaRecordCount === 0 && !statistics?.length;
}

/** @param branch As the commit will find it, since the table may have changed after the request was let in. */
export function demandJobCommit(job: JobScope, branch: BranchRow, request: CommitTableRequest): void {
  if (branch.id !== job.branchId) throw forbidden(`Job ${job.id} may not commit to branch ${branch.name}.`);
  if (branch.rewinds !== job.rewinds) throw forbidden(`The table has been rolled back since job ${job.id} began.`);
  // Files that are rewritten in an older schema lose the values of every column that has been added since.
  if (branch.schemaId !== job.schemaId) throw forbidden(`The table has been altered since job ${job.id} began.`);
  const { commitKind } = request.snapshot;
  if (commitKind === RIGHTS[job.task].commitKind || addsNothing(request)) return;
  throw forbidden(`A ${job.task} job may not commit a snapshot of kind ${commitKind}.`);
}
