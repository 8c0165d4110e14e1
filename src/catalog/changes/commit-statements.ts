import { isCausedByValues } from "../../db/database.ts";
import { groupedWrites } from "../../db/group-writes.ts";
import { changingOnly } from "../../db/only-client.ts";
import { memoizePer, type Replica } from "../../db/replica.ts";
import { stringifyJson } from "../../paimon/json.ts";
import type { CommittedRows } from "../state/cache.ts";
import { totalsOf } from "../state/statistics/deltas.ts";
import { type IfLocked, prepareFinalise, prepareRecord } from "./commit-queries.ts";
import type { CommitIntent } from "./intent.ts";
import type { Lease } from "./lease.ts";

// Group commit. A commit costs two statements, however many partitions it touches, and shares each with the commits to
// other tables that have got as far. It neither waits for their tables nor fails with their values.

/** One commit's part of a statement. */
interface Member {
  readonly tableId: string;
  /** JSON. */
  readonly row: string;
  readonly partitioned?: boolean;
}

type Send<Row> = (members: readonly Member[], commits: string, ifLocked: IfLocked) => Promise<Row[]>;

/** A larger commit goes alone, so that small ones do not wait for its partitions. */
const LARGEST_SHARED_ROW = 32_000;

/** The result is undefined if the commit's compare-and-set failed. */
function sharing<Row extends { position: number }>(
  replica: Replica,
  send: Send<Row>,
): (member: Member) => Promise<Row | undefined> {
  async function run(members: readonly Member[], ifLocked: IfLocked): Promise<Row[]> {
    const commits = `[${members.map(({ row }) => row).join()}]`;
    const tableIds = members.map(({ tableId }) => tableId);
    const rows: Row[] = [];
    for (const row of await changingOnly(replica, tableIds, () => send(members, commits, ifLocked)))
      rows[row.position] = row;
    return rows;
  }

  const inGroup = groupedWrites(replica, (members: Member[]) =>
    run(members, "skip").catch((error: unknown) => (isCausedByValues(error) ? [] : Promise.reject(error))),
  );
  return async (member) => {
    const shared = member.row.length <= LARGEST_SHARED_ROW ? await inGroup(member) : undefined;
    return shared ?? (await run([member], "wait"))[0];
  };
}

const statements = memoizePer((replica: Replica) => {
  const { db } = replica;
  const variants = (ifLocked: IfLocked) => ({
    record: prepareRecord(db, ifLocked),
    finalise: prepareFinalise(db, ifLocked, false),
    finalisePartitioned: prepareFinalise(db, ifLocked, true),
  });
  const queries = { skip: variants("skip"), wait: variants("wait") };
  return {
    record: sharing(replica, (_, commits, ifLocked) => queries[ifLocked].record.execute({ commits })),
    finalise: sharing(replica, (members, commits, ifLocked) => {
      const { finalise, finalisePartitioned } = queries[ifLocked];
      return (members.some(({ partitioned }) => partitioned) ? finalisePartitioned : finalise).execute({ commits });
    }),
  };
});

/** Spread it last: Node 20 gives a new hidden class to each object that begins with a spread and then adds to it. */
function keysOf({ tableId, holder }: Lease, { branchId, snapshotId, fingerprint, base }: CommitIntent): object {
  return { table_id: tableId, held_by: holder, branch_id: branchId, snapshot_id: snapshotId, fingerprint, base };
}

/** False if the table has changed since `version`. Throws a unique violation if this commit has been answered before. */
export async function recordCommit(
  replica: Replica,
  lease: Lease,
  version: number,
  intent: CommitIntent,
): Promise<boolean> {
  const row = stringifyJson({ version, intent, ...keysOf(lease, intent) });
  return (await statements(replica).record({ tableId: lease.tableId, row })) !== undefined;
}

/** Moves the head, the statistics and the audit log together, exactly once. Undefined if somebody else has. */
export function finaliseCommit(
  replica: Replica,
  lease: Lease,
  intent: CommitIntent,
): Promise<CommittedRows | undefined> {
  const { deltas, audit, event } = intent;
  const { bytes, files, time } = totalsOf(deltas);
  const partitioned = deltas.some(({ name }) => name !== "");
  const row = stringifyJson({
    head: intent.text,
    head_uuid: intent.headUuid,
    record_count: intent.recordCount,
    bytes,
    files,
    file_time: time,
    deltas: partitioned ? deltas : undefined,
    time: audit.time,
    actor: audit.actor,
    operation: audit.operation,
    catalog: audit.catalog,
    resource_name: audit.resourceName,
    request_id: audit.requestId,
    detail: audit.detail,
    feed_type: event && "table.committed",
    feed_database: event?.database,
    feed_name: event?.name,
    feed_data: event?.data,
    ...keysOf(lease, intent),
  });
  return statements(replica).finalise({ tableId: lease.tableId, row, partitioned });
}
