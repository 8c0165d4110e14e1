import { eq } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import { type Page, type PageRequest, readPage } from "../../db/paging.ts";
import { engines } from "../../db/schema/engines.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import type {
  EngineKind,
  MaintenanceSettings,
  PlannedTask,
  PreviewMaintenanceResponse,
} from "../../generated/types.ts";
import { openPaimonTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandTrust, type Member } from "../core/objects/guard.ts";
import { chooseEngine } from "../engines/open.ts";
import { assessNeeds } from "../needs/assess.ts";
import { orphanAge } from "../needs/orphans.ts";
import { withStatistics } from "../statistics/compute.ts";
import { IS_OWN_TABLE } from "./backlog.ts";
import { whyLeftAlone } from "./decide.ts";
import { type PolicyScope, readableTarget, requirePaimonTable } from "./scope.ts";
import { checkedSettings, type Settings } from "./settings.ts";
import { countUnchecked, type Found, isCovered, storedNeeds } from "./stored-needs.ts";

const NOT_OWN = "This deployment does not own the table's warehouse, and only the owner runs jobs there.";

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
