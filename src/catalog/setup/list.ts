import { and, eq, gt, isNull, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { asBytes, lengthOf, readLargePage } from "../../db/large-pages.ts";
import { isAnyOf } from "../../db/lists.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { copySettings } from "../../db/schema/copies.ts";
import { engines } from "../../db/schema/engines.ts";
import { grants, policies } from "../../db/schema/grants.ts";
import { maintenancePolicies } from "../../db/schema/maintenance.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { groupBy } from "../../expression/groups.ts";
import type { ObjectSetup, PermissionResource, ResourceType } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { canonicalLocation } from "../../storage/location.ts";
import { usualWarehouse } from "../catalogs.ts";
import { DEFAULT_CATALOG } from "../core/catalog-settings.ts";
import type { CatalogContext } from "../core/context.ts";
import { isUuid } from "../core/names.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { describeDatabase } from "../databases.ts";
import { toAssignment } from "../permissions/grants.ts";
import { toPolicy } from "../policies/policies.ts";
import { toPolicy as toMaintenance } from "../state/maintenance-policy.ts";
import { fromRow } from "../state/policies/policy.ts";

const parents = alias(objects, "parents");

interface Listed {
  readonly object: ObjectRow;
  readonly parent: string | null;
  readonly isEmpty: boolean;
  readonly maxAge: number | null;
}

const IS_EMPTY: SQL<boolean> = sql`not exists (
  select from ${objects} as child where child.parent_id = ${objects.id} and (
    child.kind <> 'DATABASE' or child.name <> 'default' or child.dropped_at is not null or child.protected
    or exists (select from ${objects} as member where member.parent_id = child.id)))`;

/** About what a grant or a rule takes in the reply, besides its columns or its text. */
const ENTRY_BYTES = sql.raw("150");

const BYTES = asBytes(sql`${lengthOf(objects.definition)}
  + (select coalesce(sum(${ENTRY_BYTES} + ${lengthOf(grants.columns)}), 0) from ${grants} where ${eq(grants.objectId, objects.id)})
  + (select coalesce(sum(${ENTRY_BYTES} + ${lengthOf(policies.rule)}), 0) from ${policies} where ${eq(policies.tableId, objects.id)})`);

function resourceFor({ object: { kind: type, name }, parent }: Listed): PermissionResource {
  if (type === "CATALOG") return { type };
  return type === "DATABASE" ? { type, database: name } : { type, database: parent ?? "", [type.toLowerCase()]: name };
}

function ofKind(context: CatalogContext, { object, isEmpty }: Listed): Partial<ObjectSetup> {
  if (object.kind === "DATABASE") return { isEmpty, options: describeDatabase(context, object).options };
  if (object.kind !== "CATALOG") return {};
  const { catalog, services } = context;
  const usual = catalog.name === DEFAULT_CATALOG ? services.warehouse : usualWarehouse(context, catalog.name);
  return { isEmpty, hasOwnWarehouse: catalog.warehouse !== canonicalLocation(usual) };
}

/** Four queries, however many objects there are. */
async function describe(context: CatalogContext, tx: Database, listed: readonly Listed[]): Promise<ObjectSetup[]> {
  const ids = listed.map(({ object }) => object.id);
  const granted = await tx
    .select()
    .from(grants)
    .where(isAnyOf(grants.objectId, ids, "uuid"));
  const ruled = await tx
    .select()
    .from(policies)
    .where(isAnyOf(policies.tableId, ids, "uuid"));
  const maintained = await tx
    .select({ row: maintenancePolicies, engine: engines.name })
    .from(maintenancePolicies)
    .leftJoin(engines, eq(engines.id, maintenancePolicies.engineId))
    .where(isAnyOf(maintenancePolicies.objectId, ids, "uuid"));
  const copied = await tx
    .select({ id: copySettings.tableId, maxAgeSeconds: copySettings.maxAge, engine: engines.name })
    .from(copySettings)
    .innerJoin(engines, eq(engines.id, copySettings.engineId))
    .where(isAnyOf(copySettings.tableId, ids, "uuid"));

  const grantsOf = groupBy(granted, ({ objectId }) => objectId);
  const policiesOf = groupBy(ruled, ({ tableId }) => tableId);
  const copiesOf = new Map(copied.map(({ id, ...settings }) => [id, settings]));
  const maintenanceOf = new Map(
    maintained.map(({ row, engine }) => {
      const { tasks, window, maxJobs, orphanDays } = toMaintenance(row);
      return [row.objectId, { tasks: [...tasks], engine: engine ?? undefined, window, maxJobs, orphanDays }];
    }),
  );
  return listed.map((one) => {
    const { id, kind, name, owner, createdBy, protected: isProtected } = one.object;
    const resource = resourceFor(one);
    const below: ResourceType = kind === "CATALOG" ? "CATALOG_ALL" : "DATABASE_ALL";
    const types = { self: kind, below, columns: "COLUMN" } as const;
    const table = { type: "TABLE", database: one.parent ?? "", table: name } as const;
    return {
      resource,
      owner,
      createdBy,
      protected: isProtected,
      ...ofKind(context, one),
      grants: (grantsOf.get(id) ?? []).map((row) => toAssignment({ ...resource, type: types[row.scope] }, row)),
      policies: (policiesOf.get(id) ?? []).map((row) => toPolicy(table, fromRow(row))),
      maintenance: maintenanceOf.get(id),
      copies: copiesOf.get(id),
      icebergMaxAgeSeconds: one.maxAge ?? undefined,
    };
  });
}

/** By id, so that a rename between two pages hides nothing. An object's grants and rules are read at one moment. */
export function listObjectSetups(context: CatalogContext, request: PageRequest): Promise<Page<ObjectSetup>> {
  demandAdmin(context);
  if (request.pageToken && !isUuid(request.pageToken))
    throw invalid("The page marker is not one that this list gave out.");
  const isLive = and(eq(objects.catalogId, context.catalog.id), isNull(objects.droppedAt), isNull(parents.droppedAt));
  return context.services.db.transaction(
    async (tx) => {
      const rows = tx
        .select({
          key: objects.id,
          object: objects,
          parent: parents.name,
          isEmpty: IS_EMPTY,
          maxAge: tables.icebergMaxAge,
          bytes: BYTES,
        })
        .from(objects)
        .leftJoin(parents, eq(parents.id, objects.parentId))
        .leftJoin(tables, eq(tables.id, objects.id))
        .where(and(isLive, request.pageToken ? gt(objects.id, request.pageToken) : undefined));
      const page = await readLargePage(rows, objects.id, request, (row) => row);
      return { ...page, items: await describe(context, tx, page.items) };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}
