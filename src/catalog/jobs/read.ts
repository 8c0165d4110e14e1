import { and, eq, isNull, not, or, type SQL, sql } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { visibleAcross } from "../../access/visibility.ts";
import { readLargePage } from "../../db/large-pages.ts";
import { isAnyOf } from "../../db/lists.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { jobs } from "../../db/schema/jobs.ts";
import { objects } from "../../db/schema/objects.ts";
import type { Job, JobState } from "../../generated/types.ts";
import { forbidden, invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { isUuid } from "../core/names.ts";
import { readableDatabase, resolveMember, TABLE } from "../core/objects/find.ts";
import { demand, demandManage, demandRead, demandTrust, mayRead } from "../core/objects/guard.ts";
import { closedTables } from "../permissions/closed-tables.ts";
import { tableRef } from "../state/ref.ts";
import { type FoundJob, findJob, NEWEST_FIRST, selectJobs } from "./rows.ts";
import { viewOf } from "./view.ts";

export interface JobQuery extends PageRequest {
  readonly database?: string | undefined;
  /** `t` for all its branches, or `t$branch_b`. */
  readonly table?: string | undefined;
  readonly state?: JobState | undefined;
}

async function inScope(context: CatalogContext, { database, table }: JobQuery): Promise<SQL | undefined> {
  if (table !== undefined) {
    if (database === undefined) throw invalid("A table needs its database.");
    const ref = tableRef({ database, table });
    const member = await resolveMember(context, TABLE, ref, "SELECT");
    demandRead(context, member);
    demandTrust(context, member);
    return and(eq(jobs.tableId, member.object.id), table === ref.object ? undefined : eq(jobs.branch, ref.branch));
  }
  const visible = visibleAcross(context, context.catalog.id, "TABLE");
  // A refresh tells when rows were committed, also if they are all hidden.
  const closed = [...(await closedTables(context))];
  return and(
    or(isNull(jobs.copyId), not(isAnyOf(jobs.tableId, closed, "uuid"))),
    eq(jobs.catalogId, context.catalog.id),
    database === undefined ? undefined : eq(objects.parentId, (await readableDatabase(context, database, "LIST")).id),
    visible && or(sql`${objects.parentId} in ${visible.wholeDatabases}`, visible.singly(sql`true`)),
  );
}

function olderThan(pageToken: string): SQL | undefined {
  if (!pageToken) return undefined;
  const [, createdAt, id = ""] = /^(\d{1,15})\.(.+)$/.exec(pageToken) ?? [];
  if (!isUuid(id)) throw invalid("The page marker is not one that this list gave out.");
  return sql`(${jobs.createdAt}, ${jobs.id}) < (${createdAt}::bigint, ${id}::uuid)`;
}

export async function listJobs(context: CatalogContext, query: JobQuery): Promise<Page<Job>> {
  const where = and(await inScope(context, query), query.state && eq(jobs.state, query.state));
  const rows = selectJobs(context.services.db, and(where, olderThan(query.pageToken ?? "")));
  return readLargePage(rows, NEWEST_FIRST, query, (found) => viewOf(context, found));
}

/** Refuses a caller who lacks the access on the job's table, and names that table only to one who may read it. */
export async function openJob(context: CatalogContext, id: string, access: "SELECT" | "UPDATE"): Promise<FoundJob> {
  const found = await findJob(context.services.db, context.catalog.id, id);
  if (!mayRead(context, found)) {
    const user = displayName(context.caller.user);
    throw forbidden(`User ${user} needs ${access} on the table of job ${id}.`, { type: "JOB", name: id });
  }
  if (access === "UPDATE" && found.job.copyId) demandManage(context, found);
  else if (access === "UPDATE") demand(context, found, access);
  demandTrust(context, found);
  return found;
}

export async function getJob(context: CatalogContext, id: string): Promise<Job> {
  return viewOf(context, await openJob(context, id, "SELECT"));
}
