/** Large data sets, as copies of rows that the server itself wrote. The copies have no files. */
import { type SQL, sql } from "drizzle-orm";
import type { Database } from "../../src/db/database.ts";
import { PARTITION_KEY, type Table } from "./dataset.ts";

const isNumber = (count: number): SQL => sql`generate_series(1, ${count - 1}::int) as n`;

/** Inserts the row that `source` finds `count - 1` times more, with the given columns changed. `n` counts the copies. */
async function copyRow(
  db: Database,
  table: string,
  source: SQL,
  count: number,
  changed: Record<string, SQL>,
): Promise<void> {
  const rows = await db
    .select({ column: sql<string>`attname::text` })
    .from(
      sql`pg_attribute where attrelid = ${table}::text::regclass and attnum > 0 and not attisdropped order by attnum`,
    );
  const values = rows.map(({ column }) => changed[column] ?? sql`original.${sql.identifier(column)}`);
  await db.transaction(async (tx) => {
    // Checking foreign keys row by row would take most of the time.
    await tx.execute(sql`
      select set_config('session_replication_role', 'replica', true) where current_setting('is_superuser') = 'on'`);
    await tx.execute(sql`
      insert into ${sql.identifier(table)} select ${sql.join(values, sql`, `)}
      from (select * from ${sql.identifier(table)} where ${source} limit 1) as original, ${isNumber(count)}`);
  });
}

function mainBranchOf(table: Table): SQL {
  return sql`branch_id = (select id from branches where table_id = ${table.id})`;
}

/** Brings the database of this table, which must be the one numbered 0, to `count` tables. */
export async function copyTable(db: Database, table: Table, count: number): Promise<void> {
  const id = sql`md5(${table.id} || n)::uuid`;
  const name = sql`('t' || lpad(n::text, 6, '0'))`;
  const moved = (column: SQL): SQL => sql`replace(${column}, ${`${table.name}-${table.id}`}, ${name} || '-' || ${id})`;
  const [isIt, isOfIt] = [sql`id = ${table.id}`, sql`table_id = ${table.id}`];
  await copyRow(db, "objects", isIt, count, { id, name });
  await copyRow(db, "tables", isIt, count, { id, location: moved(sql`location`) });
  await copyRow(db, "branches", isOfIt, count, { id: sql`md5(${id}::text)::uuid`, table_id: id });
  await copyRow(db, "locations", isOfIt, count, { key: moved(sql`key`), table_id: id });
}

/** One copied table in this many needs something. */
export const AILING_EVERY = 20;

/** Gives the copies of `table` its health, or that of `ailing`. Having no files, they are never checked again. */
export async function copyHealth(db: Database, table: Table, ailing: Table, count: number): Promise<void> {
  const id = sql`md5(${table.id} || n)::uuid`;
  const found = ["status", "rank", "findings", "kinds", "needs"].map((column) => {
    const name = sql.identifier(column);
    const ofAiling = sql`(select ${name} from health where table_id = ${ailing.id})`;
    return [column, sql`case when n % ${AILING_EVERY}::int = 0 then ${ofAiling} else original.${name} end`];
  });
  const own = { branch_id: sql`md5(${id}::text)::uuid`, table_id: id, due_at: sql`null`, changed: sql`false` };
  // A grant on a copy has had it checked.
  await db.execute(sql`delete from health where table_id in (select ${id} from ${isNumber(count)})`);
  await copyRow(db, "health", sql`table_id = ${table.id}`, count, { ...Object.fromEntries(found), ...own });
}

export function partitionValue(number: number): string {
  return String(number).padStart(8, "0");
}

/** Brings a table whose one partition is numbered 0 to `count` partitions. */
export async function copyPartition(db: Database, table: Table, count: number): Promise<void> {
  const renumbered = (column: SQL): SQL => sql`replace(${column}, ${partitionValue(0)}, lpad(n::text, 8, '0'))`;
  const source = sql`${mainBranchOf(table)} and name = ${`${PARTITION_KEY}=${partitionValue(0)}`}`;
  await copyRow(db, "partitions", source, count, { name: renumbered(sql`name`), spec: renumbered(sql`spec`) });
}

/** Gives a table the receipts of `count` snapshots, as copies of its first one's. They lie below its head. */
export async function copyReceipt(db: Database, table: Table, count: number): Promise<void> {
  await copyRow(db, "receipts", mainBranchOf(table), count, { snapshot_id: sql`-n`, fingerprint: sql`md5(n::text)` });
}
