import { getTableColumns, type SQL, sql, type WithSubquery } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { branches, partitions, receipts, tables } from "../../db/schema/tables.ts";
import { RECEIPT_TIMES } from "../state/receipts.ts";
import { DELTA_COLUMNS } from "../state/statistics/deltas.ts";
import { PARTITION_COLUMNS, TAKE_STATISTICS } from "../state/statistics/rows.ts";
import { TABLE_COLUMNS } from "../state/table.ts";
import { leaseEnd, RELEASED } from "./lease.ts";

// The two statements of a commit. Each takes any number of commits, to different tables, as one JSON array.

/** What a statement does about a table whose row another transaction has locked. A group waits for none. */
export type IfLocked = "skip" | "wait";

const KEYS = "table_id uuid, held_by uuid, branch_id uuid, snapshot_id bigint, fingerprint text, base text";

/**
 * The commits, with their tables' rows locked. The planner expects one row of such a comparison, so it finds every other
 * row by its key, whatever its statistics say.
 */
function commits(columns: string, ifLocked: IfLocked): SQL {
  return sql`(
    select ordinality::int - 1 as position, * from rows from (
      json_to_recordset(${sql.placeholder("commits")}::text::json) as (${sql.raw(KEYS)}, ${sql.raw(columns)})
    ) with ordinality as sent
    where table_id = (
      select id from ${tables} where id = sent.table_id for no key update ${sql.raw(ifLocked === "skip" ? "skip locked" : "")})
    offset 0
  ) as sent`;
}

function cte(db: Database, name: string, statement: SQL): WithSubquery {
  return db.$with(name, {}).as(statement);
}

export function prepareRecord(db: Database, ifLocked: IfLocked) {
  const recorded = sql`
    update ${tables} set
      holder = sent.held_by, lease_until = ${leaseEnd}, intent_kind = 'commit', intent = sent.intent::text,
      version = ${tables.version} + 1
    from ${commits("version bigint, intent json", ifLocked)}
    where ${tables.id} = sent.table_id and ${tables.version} = sent.version and ${tables.holder} is null
    returning position, branch_id, snapshot_id, fingerprint, base`;
  const receipt = sql`
    insert into ${receipts} (branch_id, snapshot_id, fingerprint, base, state, created_at, review_at)
    select branch_id, snapshot_id, fingerprint, base, 'pending', ${RECEIPT_TIMES} from recorded`;
  return db
    .with(cte(db, "recorded", recorded), cte(db, "receipt", receipt))
    .select({ position: sql<number>`position` })
    .from(sql`recorded`)
    .prepare(`record_commits_${ifLocked}`);
}

/** A partition whose files have all gone loses its row. Every part of a statement sees the rows as they were. */
function partitionCtes(db: Database): WithSubquery[] {
  const merged = sql`
    select done.branch_id, done.time as now, done.actor, delta.name, delta.spec, delta.buckets, old.place,
      coalesce(to_jsonb(old) - 'branch_id' - 'place', jsonb_build_object('name', delta.name)) as before,
      coalesce(old.record_count, 0) + delta.records as records,
      coalesce(old.file_size_in_bytes, 0) + delta.bytes as bytes,
      coalesce(old.file_count, 0) + delta.files as files,
      greatest(old.last_file_creation_time, delta.time) as time
    from finalised as done cross join json_to_recordset(done.deltas) as delta(${sql.raw(DELTA_COLUMNS)})
    left join lateral (
      select *, ctid as place from ${partitions} where branch_id = done.branch_id and name = delta.name limit 1
    ) as old on true`;
  const isEmpty = sql`records <= 0 and bytes <= 0 and files <= 0`;
  // By name, a planner that has not yet seen the branch's rows would read them all.
  const emptied = sql`delete from ${partitions} where ctid = any(array(select place from merged where ${isEmpty}))`;
  const kept = sql`
    insert into ${partitions} ${PARTITION_COLUMNS}
    select branch_id, name, spec, records, bytes, files, time, buckets, false, null, now, actor, now, actor
    from merged where not (${isEmpty}) ${TAKE_STATISTICS}`;
  return [cte(db, "merged", merged), cte(db, "emptied", emptied), cte(db, "kept", kept)];
}

const FINALISED_COLUMNS = `head text, head_uuid text, record_count numeric, bytes numeric, files numeric, file_time bigint,
  deltas json, time bigint, actor text, operation text, catalog text, resource_name text, request_id text, detail text,
  feed_type text, feed_database text, feed_name text, feed_data text`;

const { definition: _definition, head: _head, ...SHORT_BRANCH_COLUMNS } = getTableColumns(branches);

/** Gives each table's row and its branch's as it leaves them, without the branch's long texts. */
export function prepareFinalise(db: Database, ifLocked: IfLocked, partitioned: boolean) {
  const release = db
    .update(tables)
    .set(RELEASED)
    .from(commits(FINALISED_COLUMNS, ifLocked))
    .where(sql`${tables.id} = sent.table_id and ${tables.holder} = sent.held_by`)
    .getSQL();
  const finalised = sql`${release} returning sent.*, ${tables}.*, ${tables}.xmin`;
  const moved = sql`
    update ${branches} set
      head = done.head, head_id = done.snapshot_id, head_uuid = done.head_uuid, record_count = done.record_count,
      file_size_in_bytes = file_size_in_bytes + done.bytes, file_count = file_count + done.files,
      last_file_creation_time = greatest(last_file_creation_time, done.file_time),
      lock_user = null, lock_until = null
    from finalised as done where ${branches.id} = done.branch_id
    returning position, ${sql.join(Object.values(SHORT_BRANCH_COLUMNS), sql`, `)}`;
  const partitionsBefore = sql`(select jsonb_agg(before) from merged where branch_id = done.branch_id)`;
  const receipt = sql`
    update ${receipts} as receipt set state = 'landed', undo = (
      select jsonb_build_object(
        'bytes', file_size_in_bytes, 'files', file_count, 'time', last_file_creation_time,
        'partitions', ${partitioned ? sql`coalesce(${partitionsBefore}, '[]')` : sql`'[]'::jsonb`})
      from ${branches} where id = done.branch_id and ${branches.statistics} = 'known')
    from finalised as done
    where (receipt.branch_id, receipt.snapshot_id, receipt.fingerprint, receipt.base)
      = (done.branch_id, done.snapshot_id, done.fingerprint, done.base)`;
  const audited = sql`
    insert into ${auditEntries}
      (time, actor, operation, outcome, catalog, resource_type, resource_name, object_id, request_id, detail,
        event, branch_id, feed_type, feed_database, feed_name, feed_data)
    select time, actor, operation, 'changed', catalog, 'TABLE', resource_name, table_id, request_id, detail,
      'committed', branch_id, feed_type, feed_database, feed_name, feed_data
    from finalised`;
  const ctes = [cte(db, "moved", moved), cte(db, "receipt", receipt), cte(db, "audited", audited)];
  return db
    .with(cte(db, "finalised", finalised), ...(partitioned ? partitionCtes(db) : []), ...ctes)
    .select({
      position: sql<number>`tables.position`,
      tableStamp: sql<string>`tables.xmin::text`,
      table: TABLE_COLUMNS,
      branch: SHORT_BRANCH_COLUMNS,
    })
    .from(db.select({ row: sql`*` }).from(sql`finalised`).as("tables"))
    .innerJoin(db.select({ row: sql`*` }).from(sql`moved`).as("branches"), sql`branches.position = tables.position`)
    .prepare(`finalise_commits_${ifLocked}${partitioned ? "_partitioned" : ""}`);
}
