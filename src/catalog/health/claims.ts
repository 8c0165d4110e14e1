import { and, eq, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { type HealthRow, health } from "../../db/schema/health.ts";
import { branches } from "../../db/schema/tables.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { SERVER_ACTOR } from "../core/audit.ts";
import { publish } from "../core/publish.ts";
import { BUSY_RECHECK_MS } from "../state/health.ts";
import { type Announced, announce } from "./announce.ts";
import type { CheckOptions } from "./examine.ts";
import type { Result } from "./result.ts";

/** After this long, the check of a replica that has died is made again. */
const CLAIM_MS = 120_000;

/** A branch that one replica is checking. */
export interface Claim
  extends Pick<HealthRow, "branchId" | "tableId" | "catalogId" | "rhythm" | "retries" | "claimedUntil" | "announced"> {
  /** Null if it has just been dropped. */
  readonly branch: string | null;
  /** On the database's clock, as all times of a check are. */
  readonly now: number;
  readonly thorough: boolean;
}

/** A change from here on sets `changed` again, so the check's result cannot hide it. */
function claim(db: Database, where: SQL, suspect?: true): Promise<Claim[]> {
  const { branchId, tableId, catalogId, rhythm, retries, claimedUntil, announced } = health;
  const thorough = sql<boolean>`${health.suspect} or coalesce(${health.thoroughAt} <= ${databaseNow}, false)`;
  const branch = sql<string | null>`(select name from ${branches} where id = branch_id)`;
  return db
    .update(health)
    .set({
      changed: false,
      suspect,
      dueAt: sql`least(${health.dueAt}, ${databaseNow})`,
      claimedUntil: sql`greatest(${databaseNow} + ${CLAIM_MS}::int, ${claimedUntil} + 1)`,
    })
    .where(where)
    .returning({
      branchId,
      tableId,
      catalogId,
      rhythm,
      thorough,
      retries,
      claimedUntil,
      announced,
      branch,
      now: databaseNow,
    });
}

/** Claims the branches that have been due longest, of those that meet the condition and that nobody is checking. */
export async function claimNext(db: Database, where: SQL | undefined, limit: number): Promise<Claim[]> {
  const isFree = or(isNull(health.claimedUntil), lt(health.claimedUntil, databaseNow));
  const next = db
    .select({ id: health.branchId })
    .from(health)
    .where(and(where, isFree))
    .orderBy(health.dueAt)
    .limit(limit)
    .for("update", { skipLocked: true });
  const claims = await claim(db, sql`${health.branchId} = any(array(${next}))`);
  // An update returns rows in the order in which they are stored, which the simulation cannot replay.
  return claims.sort((a, b) => (a.branchId < b.branchId ? -1 : 1));
}

/** For a thorough check. It takes over from a check that is under way, whose result is then not stored. */
export async function claimNow(db: Database, branchId: string): Promise<Claim | undefined> {
  return (await claim(db, eq(health.branchId, branchId), true))[0];
}

/** False if the claim has been taken over. */
async function updateRow(
  db: Database,
  { branchId, claimedUntil }: Claim,
  result: Result,
  announced: Announced,
): Promise<boolean> {
  const { status, rank, findings, needs, commitTimes, checkedAt, dueAt, retries } = result;
  const kinds = [...new Set(findings.map(({ kind }) => kind))].sort();
  const thoroughAt = sql`case when ${health.thoroughAt} > ${checkedAt}::bigint then ${health.thoroughAt} end`;
  const changedAt = sql`case when ${health.changed} then ${checkedAt + BUSY_RECHECK_MS}::bigint end`;
  const stored = await db
    .update(health)
    .set({
      announced: stringifyJson(announced),
      status,
      rank,
      findings: stringifyJson(findings),
      kinds: stringifyJson(kinds),
      needs: stringifyJson(needs),
      queueAt: needs.some(({ due, leftAlone }) => due && !leftAlone) ? checkedAt : null,
      rhythm: commitTimes && stringifyJson(commitTimes),
      checkedAt,
      retries,
      // Only a check that saw the whole table ends a suspicion, and not one that arose meanwhile.
      suspect: kinds.includes("missingFiles") || (commitTimes && sql`${health.suspect} and ${health.changed}`),
      thoroughAt,
      dueAt: sql`least(${dueAt}::bigint, ${changedAt}, ${thoroughAt})`,
      claimedUntil: null,
    })
    .where(and(eq(health.branchId, branchId), eq(health.claimedUntil, claimedUntil ?? 0)))
    .returning({ branchId: health.branchId });
  return stored.length > 0;
}

/** Stores the result with the events of what has changed. Does nothing if the claim has been taken over. */
export async function storeResult(db: Database, claim: Claim, result: Result): Promise<void> {
  const { announced, events } = announce(parseStored(claim.announced), result, claim.branch ?? "");
  const store = async (tx: Database): Promise<void> => {
    if (await updateRow(tx, claim, result, announced))
      await publish(tx, { time: claim.now, actor: SERVER_ACTOR }, claim.tableId, events);
  };
  await (events.length > 0 ? db.transaction(store) : store(db));
}

/** What a check takes over from the last one. */
export function checkOptions({ now, rhythm, thorough }: Pick<Claim, "now" | "rhythm" | "thorough">): CheckOptions {
  return { now, commitTimes: rhythm ? parseStored(rhythm) : { snapshotId: 0 }, thorough };
}
