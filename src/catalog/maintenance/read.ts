import { and, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { visibleAcross, visibleDatabases } from "../../access/visibility.ts";
import type { Database } from "../../db/database.ts";
import { type Page, type PageRequest, readPage } from "../../db/paging.ts";
import { engines } from "../../db/schema/engines.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";
import { objects } from "../../db/schema/objects.ts";
import type { GetMaintenancePolicyResponse, MaintenancePolicy } from "../../generated/types.ts";
import { mayGetCatalog } from "../catalogs.ts";
import type { CatalogContext } from "../core/context.ts";
import { policyFor, toPolicy } from "../state/maintenance-policy.ts";
import { mayChange, type PolicyScope, readableTarget } from "./scope.ts";

const parents = alias(objects, "parents");

/** The catalog's policy sorts first, and a database's before those of its tables. No name holds a control character. */
const KEY = sql<string>`(case ${objects.kind} when 'CATALOG' then '/' when 'DATABASE' then '/' || ${objects.name}
  else '/' || ${parents.name} || chr(1) || ${objects.name} end) collate "C"`;

/** Those of what is in the trash are left out. They come back with it. */
async function readPolicies(
  db: Database,
  where: SQL | undefined,
  limit: number,
): Promise<{ key: string; policy: MaintenancePolicy }[]> {
  const rows = await db
    .select({
      key: KEY,
      row: policies,
      kind: objects.kind,
      name: objects.name,
      parent: parents.name,
      engine: engines.name,
    })
    .from(policies)
    .innerJoin(objects, eq(objects.id, policies.objectId))
    .leftJoin(parents, eq(parents.id, objects.parentId))
    .leftJoin(engines, eq(engines.id, policies.engineId))
    .where(and(where, isNull(objects.droppedAt), isNull(parents.droppedAt)))
    .orderBy(KEY)
    .limit(limit);
  return rows.map(({ key, row, kind, name, parent, engine }) => {
    const { tasks, window, maxJobs, orphanDays, updatedAt, updatedBy } = toPolicy(row);
    const place =
      kind === "TABLE" ? { database: parent ?? "", table: name } : kind === "DATABASE" && { database: name };
    const policy = { ...place, tasks, engine: engine ?? undefined, window, maxJobs, orphanDays, updatedAt, updatedBy };
    return { key, policy };
  });
}

export async function describePolicy(db: Database, objectId: string): Promise<MaintenancePolicy | undefined> {
  return (await readPolicies(db, eq(policies.objectId, objectId), 1))[0]?.policy;
}

export async function getPolicy(context: CatalogContext, scope: PolicyScope): Promise<GetMaintenancePolicyResponse> {
  const { db } = context.services;
  const target = await readableTarget(context, scope);
  const nearest = await policyFor(db, target);
  return { policy: nearest && (await describePolicy(db, nearest.objectId)), mayChange: mayChange(context, target) };
}

/** A condition on `objects`: the caller may read this table. */
export function isVisibleTable(context: CatalogContext): SQL | undefined {
  const visible = visibleAcross(context, context.catalog.id, "TABLE");
  return visible && or(sql`${objects.parentId} in ${visible.wholeDatabases}`, visible.singly(sql`true`));
}

export async function listPolicies(context: CatalogContext, request: PageRequest): Promise<Page<MaintenancePolicy>> {
  const { services, catalog } = context;
  const isVisible = or(
    mayGetCatalog(context, catalog) ? eq(objects.kind, "CATALOG") : undefined,
    and(eq(objects.kind, "DATABASE"), visibleDatabases(context, catalog.id)),
    and(eq(objects.kind, "TABLE"), isVisibleTable(context)),
  );
  return readPage(
    request,
    (after, limit) =>
      readPolicies(services.db, and(eq(objects.catalogId, catalog.id), isVisible, gt(KEY, after)), limit),
    ({ policy }) => policy,
  );
}
