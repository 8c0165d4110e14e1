import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { and, eq, gt, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { databaseNow } from "../db/columns.ts";
import type { Database } from "../db/database.ts";
import { jobTokens } from "../db/schema/job-tokens.ts";
import { jobs } from "../db/schema/jobs.ts";
import { objects } from "../db/schema/objects.ts";
import { serverState } from "../db/schema/server.ts";
import { branches, tables } from "../db/schema/tables.ts";
import { THIS_DATABASE } from "../db/this-database.ts";
import type { Caller, Grant, JobScope } from "./caller.ts";
import { sha256Hex } from "./signatures/canonical.ts";
import { Unauthenticated } from "./unauthenticated.ts";

// What an engine signs in with. Each request reads the token's row, so revoking one begins no epoch.

export const JOB_TOKEN_PREFIX = "lwj_";

const databases = alias(objects, "databases");

/** The job's table, while the job runs, the table is not dropped, and the database is not a freshly loaded backup. */
function runningJob(db: Database, jobId: string) {
  return db
    .select({
      job: { id: jobs.id, task: jobs.task, copyId: jobs.copyId, tableId: jobs.tableId, branchId: jobs.branchId },
      databaseId: databases.id,
      branch: { rewinds: branches.rewinds, schemaId: branches.schemaId },
      binding: sql<string>`json_build_array(${serverState.deployment}, ${databases.name}, ${objects.name},
        ${branches.name}, ${branches.rewinds}, ${branches.schemaId}, ${branches.schemaTime}, ${tables.location})::text`,
    })
    .from(jobs)
    .innerJoin(branches, eq(branches.id, jobs.branchId))
    .innerJoin(tables, eq(tables.id, jobs.tableId))
    .innerJoin(objects, and(eq(objects.id, jobs.tableId), isNull(objects.droppedAt)))
    .innerJoin(databases, and(eq(databases.id, objects.parentId), isNull(databases.droppedAt)))
    .innerJoin(serverState, eq(serverState.checkedIn, THIS_DATABASE))
    .where(and(eq(jobs.id, jobId), eq(jobs.state, "running")));
}

function after(lifeMs: number): SQL {
  return sql`${databaseNow} + ${lifeMs}::bigint`;
}

/**
 * Replaces the job's earlier token. The job must be running already. The token works until the table is dropped,
 * renamed, moved, altered or rolled back, and not in a restored copy of the database.
 * @param jobId Null for the test of an engine, whose token opens no table.
 */
export async function issueJobToken(tx: Database, jobId: string | null, lifeMs: number): Promise<string> {
  const token = JOB_TOKEN_PREFIX + bytesToHex(randomBytes(32));
  const [running] = jobId === null ? [] : await runningJob(tx, jobId);
  const leftByTests = and(isNull(jobTokens.jobId), lt(jobTokens.expiresAt, databaseNow));
  await tx.delete(jobTokens).where(or(leftByTests, jobId === null ? undefined : eq(jobTokens.jobId, jobId)));
  await tx
    .insert(jobTokens)
    .values({ hash: sha256Hex(token), jobId, binding: running?.binding, expiresAt: after(lifeMs) });
  return token;
}

export async function extendJobToken(tx: Database, jobId: string, lifeMs: number): Promise<void> {
  await tx
    .update(jobTokens)
    .set({ expiresAt: after(lifeMs) })
    .where(eq(jobTokens.jobId, jobId));
}

export async function revokeJobToken(tx: Database, jobId: string): Promise<void> {
  await tx.delete(jobTokens).where(eq(jobTokens.jobId, jobId));
}

/** No grant or policy can name this principal, and it holds no role, so no rule narrows it. A refresh gets no access. */
function callerFor(job: JobScope | null): Caller {
  const user = job ? `system:job-${job.id}` : "system:engine-test";
  const grants = new Map<string, Grant[]>();
  if (job && !job.copyId) {
    const onTable = { principal: user, objectId: job.tableId, scope: "self", expiresAt: null } as const;
    grants.set(job.tableId, [
      { ...onTable, access: "SELECT" },
      { ...onTable, access: "UPDATE" },
    ]);
  }
  const holdings = [{ grants, narrowedOn: new Set<string>(), privileges: [] }];
  return { user, principals: [user], admin: false, trusted: false, holdings, job };
}

export async function identifyJob(db: Database, token: string): Promise<Caller> {
  const isLive = and(eq(jobTokens.hash, sha256Hex(token)), gt(jobTokens.expiresAt, databaseNow));
  const [stored] = await db.select().from(jobTokens).where(isLive);
  if (stored?.jobId === null) return callerFor(null);
  const [running] = stored ? await runningJob(db, stored.jobId) : [];
  if (!running || running.binding !== stored?.binding) {
    const cause =
      "the maintenance job has ended, or its table has been dropped, renamed, moved, altered or rolled back.";
    throw new Unauthenticated("expired", cause);
  }
  return callerFor({ ...running.job, ...running.branch, databaseId: running.databaseId });
}
