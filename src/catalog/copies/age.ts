import { and, eq, min } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type BranchRow, receipts } from "../../db/schema/tables.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { keyOf } from "../exact/history.ts";
import type { Published, SourceMark } from "../state/copies.ts";
import { digest } from "../state/head.ts";

export function markOf({ head, headId, rewinds, schemaId, definition }: BranchRow): SourceMark {
  const key = head === null ? null : keyOf(parseSnapshotFile(head));
  return { headId, head: key, rewinds, schema: digest([schemaId, definition]) };
}

export function isCurrent({ source }: Published, branch: BranchRow): boolean {
  const { head, rewinds, schema } = markOf(branch);
  return source.head === head && source.rewinds === rewinds && source.schema === schema;
}

async function committedAt(db: Database, branchId: string, snapshotId: number): Promise<number | undefined> {
  const [first] = await db
    .select({ at: min(receipts.createdAt) })
    .from(receipts)
    .where(and(eq(receipts.branchId, branchId), eq(receipts.snapshotId, snapshotId), eq(receipts.state, "landed")));
  return first?.at ?? undefined;
}

/**
 * When the table got the first change that the copy lacks, or undefined if there is none. It needs no background work,
 * so it holds when that has stopped. A change that left no time, as a rollback does, counts from the last refresh.
 * @param now On the database's clock.
 */
export async function behindSince(
  db: Database,
  published: Published,
  branch: BranchRow,
  now: number,
): Promise<number | undefined> {
  const { source, readAt } = published;
  const { head, rewinds, schema } = markOf(branch);
  const times: number[] = [];
  if (rewinds !== source.rewinds) times.push(readAt);
  if (schema !== source.schema) times.push(branch.schemaTime > now ? readAt : Math.max(branch.schemaTime, readAt));
  if (head !== source.head) times.push((await committedAt(db, branch.id, source.headId + 1)) ?? readAt);
  return times.length === 0 ? undefined : Math.min(...times);
}
