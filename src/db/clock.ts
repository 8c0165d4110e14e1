import { type SQL, sql } from "drizzle-orm";
import { databaseNow } from "./columns.ts";
import type { Database } from "./database.ts";

/** The time that decides when anything is deleted. A replica's own clock may be wrong by days. */
export async function readClock(db: Database): Promise<number> {
  const [row] = await db.select({ now: databaseNow }).from(sql`(select) as nothing`);
  if (!row) throw new Error("The database did not tell the time.");
  return row.now;
}

/** As a subquery the clock is read once, so that an index can serve a comparison with it. */
export function fromNow(milliseconds: number): SQL {
  return sql`(select ${databaseNow} + ${milliseconds}::bigint)`;
}
