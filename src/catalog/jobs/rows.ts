import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { bytesOf, type Sized, type Unordered } from "../../db/large-pages.ts";
import { type EngineRow, engines } from "../../db/schema/engines.ts";
import { type JobRow, jobs } from "../../db/schema/jobs.ts";
import { objects } from "../../db/schema/objects.ts";
import type { Job } from "../../generated/types.ts";
import { type ErrorResource, notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { isUuid } from "../core/names.ts";
import type { Member } from "../core/objects/guard.ts";
import { branchResource } from "../state/table.ts";
import { isDue } from "./claim.ts";
import { engineIsFull, policyIsFull, tableIsBusy } from "./limits.ts";

/** A job with its table, which may be in the trash. */
export interface FoundJob extends Member {
  readonly job: JobRow;
  readonly engine: Pick<EngineRow, "name" | "kind"> | null;
  readonly isDue: boolean | null;
  readonly tableIsBusy: boolean;
  readonly engineIsFull: boolean;
  readonly policyIsFull: boolean;
}

const databases = alias(objects, "databases");

export const NEWEST_FIRST: SQL = sql`${desc(jobs.createdAt)}, ${desc(jobs.id)}`;

/** @param where A condition on `jobs`, and on `objects` for the table. */
export function selectJobs(
  db: Database,
  where: SQL | undefined,
): Unordered<FoundJob & Sized & { readonly key: string }> {
  const engine = { name: engines.name, kind: engines.kind };
  const waits = { isDue: sql<boolean | null>`${isDue}`, tableIsBusy, engineIsFull, policyIsFull };
  const key = sql<string>`${jobs.createdAt} || '.' || ${jobs.id}`;
  const bytes = bytesOf(jobs.run, jobs.cause, jobs.summary, objects.definition, databases.definition);
  return db
    .select({ key, bytes, job: jobs, object: objects, database: databases, engine, ...waits })
    .from(jobs)
    .innerJoin(objects, eq(objects.id, jobs.tableId))
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .leftJoin(engines, eq(engines.id, jobs.engineId))
    .where(where);
}

/** It checks no access. */
export async function findJob(db: Database, catalogId: string, id: string): Promise<FoundJob> {
  const [found] = isUuid(id) ? await selectJobs(db, and(eq(jobs.id, id), eq(jobs.catalogId, catalogId))) : [];
  if (!found) throw notFound("JOB", id);
  return found;
}

export function resourceOfJob(found: FoundJob): ErrorResource {
  return branchResource(found, found.job.branch);
}

const parsed = <Value>(text: string | null): Value | undefined => (text === null ? undefined : parseStored(text));

export function storedFields(job: JobRow): Pick<Job, "cause" | "summary" | "before" | "after"> {
  return {
    cause: parsed(job.cause),
    summary: parsed(job.summary),
    before: parsed(job.before),
    after: parsed(job.after),
  };
}
