import { and, eq, isNull, type SQL, sql, type WithSubquery } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { memoizePer, type Replica } from "../../db/replica.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { branches, partitions, receipts, tables } from "../../db/schema/tables.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { isReceipt, RECEIPT_TIMES } from "../state/receipts.ts";
import { DELTA_COLUMNS, totalsOf } from "../state/statistics/deltas.ts";
import { PARTITION_COLUMNS, TAKE_STATISTICS } from "../state/statistics/rows.ts";
import type { CommitIntent } from "./intent.ts";
import { type Lease, leaseEnd, RELEASED } from "./lease.ts";

// A commit costs two prepared statements, however many partitions it touches.

function value(name: string, type: "uuid" | "text" | "bigint" | "numeric"): SQL {
  return sql`${sql.placeholder(name)}::${sql.raw(type)}`;
}

const isTable = eq(tables.id, value("tableId", "uuid"));
const branchId = value("branchId", "uuid");
const now = value("time", "bigint");
const actor = value("actor", "text");

function cte(db: Database, name: string, statement: SQL): WithSubquery {
  return db.$with(name, {}).as(statement);
}

function prepareRecord(db: Database) {
  const recorded = db.$with("recorded").as(
    db
      .update(tables)
      .set({
        holder: value("holder", "uuid"),
        leaseUntil: leaseEnd,
        intentKind: sql`'commit'`,
        intent: value("intent", "text"),
        version: sql`${tables.version} + 1`,
      })
      .where(and(isTable, eq(tables.version, value("version", "bigint")), isNull(tables.holder)))
      .returning({ id: tables.id }),
  );
  const receipt = sql`
    insert into ${receipts} (branch_id, snapshot_id, fingerprint, base, state, created_at, review_at)
    select ${branchId}, ${value("snapshotId", "bigint")}, ${value("fingerprint", "text")}, ${value("base", "text")},
      'pending', ${RECEIPT_TIMES}
    from recorded`;
  return db
    .with(recorded, cte(db, "receipt", receipt))
    .select()
    .from(recorded)
    .prepare("record_commit");
}

/** A partition whose files have all gone loses its row. Every part of a statement sees the rows as they were. */
function partitionCtes(db: Database): WithSubquery[] {
  const merged = sql`
    select delta.name, delta.spec, delta.buckets, old.place,
      coalesce(to_jsonb(old) - 'branch_id' - 'place', jsonb_build_object('name', delta.name)) as before,
      coalesce(old.record_count, 0) + delta.records as records,
      coalesce(old.file_size_in_bytes, 0) + delta.bytes as bytes,
      coalesce(old.file_count, 0) + delta.files as files,
      greatest(old.last_file_creation_time, delta.time) as time
    from finalised, json_to_recordset(${value("deltas", "text")}::json) as delta(${sql.raw(DELTA_COLUMNS)})
    left join lateral (
      select *, ctid as place from ${partitions} where branch_id = ${branchId} and name = delta.name limit 1
    ) as old on true`;
  const isEmpty = sql`records <= 0 and bytes <= 0 and files <= 0`;
  // By name, a planner that has not yet seen the branch's rows would read them all.
  const emptied = sql`delete from ${partitions} where ctid = any(array(select place from merged where ${isEmpty}))`;
  const kept = sql`
    insert into ${partitions} ${PARTITION_COLUMNS}
    select ${branchId}, name, spec, records, bytes, files, time, buckets, false, null, ${now}, ${actor}, ${now}, ${actor}
    from merged where not (${isEmpty}) ${TAKE_STATISTICS}`;
  return [cte(db, "merged", merged), cte(db, "emptied", emptied), cte(db, "kept", kept)];
}

function prepareFinalise(db: Database, partitioned: boolean) {
  const finalised = db.$with("finalised").as(
    db
      .update(tables)
      .set(RELEASED)
      .where(and(isTable, eq(tables.holder, value("holder", "uuid"))))
      .returning({ id: tables.id }),
  );
  const head = sql`
    update ${branches} set
      head = ${value("head", "text")}, head_id = ${value("snapshotId", "bigint")}, head_uuid = ${value("headUuid", "text")},
      record_count = ${value("recordCount", "numeric")},
      file_size_in_bytes = file_size_in_bytes + ${value("bytes", "numeric")},
      file_count = file_count + ${value("files", "numeric")},
      last_file_creation_time = greatest(last_file_creation_time, ${value("fileTime", "bigint")}),
      lock_user = null, lock_until = null
    where id = ${branchId} and exists (select from finalised)`;
  const receipt = sql`
    update ${receipts} set state = 'landed', undo = (
      select jsonb_build_object(
        'bytes', file_size_in_bytes, 'files', file_count, 'time', last_file_creation_time,
        'partitions', ${partitioned ? sql`(select jsonb_agg(before) from merged)` : sql`'[]'::jsonb`})
      from ${branches} where id = ${branchId} and ${branches.statistics} = 'known')
    where ${isReceipt} and exists (select from finalised)`;
  const audited = sql`
    insert into ${auditEntries}
      (time, actor, operation, outcome, catalog, resource_type, resource_name, object_id, request_id, detail,
        event, branch_id, feed_type, feed_database, feed_name, feed_data)
    select ${now}, ${actor}, ${value("operation", "text")}, 'changed', ${value("catalog", "text")}, 'TABLE',
      ${value("resourceName", "text")}, finalised.id, ${value("requestId", "text")}, ${value("detail", "text")},
      'committed', ${branchId}, ${value("feedType", "text")}, ${value("feedDatabase", "text")},
      ${value("feedName", "text")}, ${value("feedData", "text")}
    from finalised`;
  const ctes = [cte(db, "head", head), cte(db, "receipt", receipt), cte(db, "audited", audited)];
  return db
    .with(finalised, ...(partitioned ? partitionCtes(db) : []), ...ctes)
    .select()
    .from(finalised)
    .prepare(partitioned ? "finalise_partitioned_commit" : "finalise_commit");
}

const statements = memoizePer(({ db }: Replica) => ({
  record: prepareRecord(db),
  finalise: prepareFinalise(db, false),
  finalisePartitioned: prepareFinalise(db, true),
}));

/** False if the table has changed since `version`. Throws a unique violation if this commit has been answered before. */
export async function recordCommit(
  replica: Replica,
  lease: Lease,
  version: number,
  intent: CommitIntent,
): Promise<boolean> {
  const { tableId, holder } = lease;
  const { branchId, snapshotId, fingerprint, base } = intent;
  const values = {
    tableId,
    holder,
    version,
    branchId,
    snapshotId,
    fingerprint,
    base,
    intent: stringifyJson(intent),
  };
  return (await statements(replica).record.execute(values)).length > 0;
}

/** Moves the head, the statistics and the audit log together, exactly once. False if somebody else has. */
export async function finaliseCommit(replica: Replica, lease: Lease, intent: CommitIntent): Promise<boolean> {
  const { branchId, snapshotId, fingerprint, base, text, headUuid, recordCount, deltas, audit, event } = intent;
  const { bytes, files, time } = totalsOf(deltas);
  const partitioned = deltas.some(({ name }) => name !== "");
  const { finalise, finalisePartitioned } = statements(replica);
  const rows = await (partitioned ? finalisePartitioned : finalise).execute({
    tableId: lease.tableId,
    holder: lease.holder,
    branchId,
    snapshotId,
    fingerprint,
    base,
    head: text,
    headUuid,
    recordCount: String(recordCount),
    bytes: String(bytes),
    files: String(files),
    fileTime: String(time),
    deltas: partitioned && stringifyJson(deltas),
    ...audit,
    feedType: event ? "table.committed" : null,
    feedDatabase: event?.database ?? null,
    feedName: event?.name ?? null,
    feedData: event?.data ?? null,
  });
  return rows.length > 0;
}
