import { and, eq, inArray, isNull, not, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { readClock } from "../../db/clock.ts";
import { isAnyOf } from "../../db/lists.ts";
import { type Page, type PageRequest, readPage } from "../../db/paging.ts";
import { engines } from "../../db/schema/engines.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import type {
  EngineKind,
  MaintenanceSettings,
  PlannedTask,
  PreviewMaintenanceResponse,
} from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { openPaimonTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandTrust, type Member, type Target } from "../core/objects/guard.ts";
import { chooseEngine } from "../engines/open.ts";
import { assessNeeds } from "../needs/assess.ts";
import type { Need } from "../needs/need.ts";
import { orphanAge } from "../needs/orphans.ts";
import { closedTables } from "../permissions/closed-tables.ts";
import { PAIMON_SUBTYPES } from "../state/table.ts";
import { withStatistics } from "../statistics/compute.ts";
import { IS_OWN_TABLE } from "./backlog.ts";
import { whyLeftAlone } from "./decide.ts";
import { isVisibleTable } from "./read.ts";
import { isGovernedBy, type PolicyScope, readableTarget, requirePaimonTable } from "./scope.ts";
import { checkedSettings, type Settings } from "./settings.ts";

const databases = alias(objects, "databases");

const NOT_OWN = "This deployment does not own the table's warehouse, and only the owner runs jobs there.";

interface Found extends Pick<PlannedTask, "database" | "table" | "branch"> {
  /** Ascending in the order of the list. */
  readonly key: string;
  readonly need: Need;
  readonly isOwn: boolean;
}

/** Worst first. */
async function storedNeeds(
  { services }: CatalogContext,
  where: SQL | undefined,
  { tasks }: Settings,
  page: { readonly after: string; readonly limit: number },
): Promise<Found[]> {
  const key = sql<string>`((999999 - ${health.rank}) || '.' || ${health.branchId} || '.' || listed.place) collate "C"`;
  const isShown = sql`${isAnyOf(sql`listed.need->>'task'`, tasks)}
    and ((listed.need->>'due')::boolean or listed.need->>'leftAlone' is not null)`;
  const names = { database: databases.name, table: objects.name, branch: branches.name };
  const rows = await services.db
    .select({ ...names, key, need: sql<string>`listed.need::text`, isOwn: IS_OWN_TABLE })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .innerJoin(tables, eq(tables.id, objects.id))
    .innerJoin(health, eq(health.tableId, objects.id))
    .innerJoin(branches, eq(branches.id, health.branchId))
    .innerJoin(sql`json_array_elements(${health.needs}::json) with ordinality as listed(need, place)`, isShown)
    .where(and(where, sql`${key} > ${page.after}`))
    .orderBy(key)
    .limit(page.limit);
  return rows.map((row) => ({ ...row, need: parseStored<Need>(row.need) }));
}

/** Every branch of one table, as it is now. */
async function liveNeeds(context: CatalogContext, { database, object }: Member, { tasks }: Settings): Promise<Found[]> {
  const { db } = context.services;
  const rows = await db
    .select({ branch: branches.name, isOwn: IS_OWN_TABLE })
    .from(objects)
    .innerJoin(tables, eq(tables.id, objects.id))
    .innerJoin(branches, eq(branches.tableId, objects.id))
    .where(eq(objects.id, object.id));
  const found: Found[] = [];
  for (const { branch, isOwn } of rows) {
    const state = await openPaimonTable(context, { database: database.name, object: object.name, branch }, "inspect");
    const { needs } = await assessNeeds(context, await withStatistics(context, state), await readClock(db));
    for (const [place, need] of needs.entries()) {
      if (tasks.includes(need.task) && (need.due || need.leftAlone))
        found.push({ database: database.name, table: object.name, branch, key: `${branch}/${place}`, need, isOwn });
    }
  }
  return found.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** A condition on `objects` and `databases`: a policy on the target would cover the table, and the caller may inspect it. */
async function isCovered(context: CatalogContext, target: Target): Promise<SQL | undefined> {
  return and(
    eq(objects.kind, "TABLE"),
    inArray(objects.subtype, PAIMON_SUBTYPES),
    isNull(objects.droppedAt),
    isNull(databases.droppedAt),
    isGovernedBy(target),
    isVisibleTable(context),
    not(isAnyOf(objects.id, [...(await closedTables(context))], "uuid")),
  );
}

/** Tables with a branch whose needs are not known, or may have changed since. */
async function countUnchecked({ services }: CatalogContext, where: SQL | undefined): Promise<number> {
  const [row] = await services.db
    .select({ tables: sql`count(distinct ${objects.id})`.mapWith(Number) })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .leftJoin(health, eq(health.tableId, objects.id))
    .where(and(where, or(isNull(health.checkedAt), eq(health.status, "unknown"), eq(health.changed, true))));
  return row?.tables ?? 0;
}

/** Before any engine is registered, or while none of several is named, the kind is open. */
async function engineKind({ services }: CatalogContext, name: string | undefined): Promise<EngineKind | undefined> {
  const isOpen = name === undefined && (await services.db.$count(engines)) !== 1;
  return isOpen ? undefined : (await chooseEngine(services.db, name)).kind;
}

/** What a policy would do now, whatever its window. Only for a single table does it read storage. */
export async function previewPolicy(
  context: CatalogContext,
  query: PolicyScope & PageRequest,
  request: MaintenanceSettings,
): Promise<PreviewMaintenanceResponse> {
  const target = await readableTarget(context, query);
  if ("object" in target) demandTrust(context, target);
  requirePaimonTable(target);
  const settings = checkedSettings(request);
  const kind = await engineKind(context, request.engine);
  const where = "object" in target ? undefined : await isCovered(context, target);

  const read = async (after: string, limit: number): Promise<Found[]> =>
    "object" in target
      ? (await liveNeeds(context, target, settings)).filter(({ key }) => key > after).slice(0, limit)
      : storedNeeds(context, where, settings, { after, limit });
  const page: Page<PlannedTask> = await readPage(query, read, ({ database, table, branch, need, isOwn }) => ({
    database,
    table,
    branch,
    task: need.task,
    detail: need.task === "removeOrphans" ? `${need.detail} ${orphanAge(settings.orphanDays)}` : need.detail,
    leftAlone: isOwn ? whyLeftAlone(need, kind) : NOT_OWN,
  }));
  return {
    tasks: page.items,
    unchecked: where ? await countUnchecked(context, where) : 0,
    nextPageToken: page.nextPageToken,
  };
}
