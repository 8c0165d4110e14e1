import { and, eq, gt } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import type { Finding, RunDoctorRequest, RunDoctorResponse } from "../../generated/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { abandoned } from "../changes/lease.ts";
import { recoverIntent } from "../changes/recovery.ts";
import { type CatalogContext, type Context, inCatalog } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { isUuid, MAIN } from "../core/names.ts";
import { viewNamedLike } from "../core/objects/free-name.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { branchIds } from "../state/branches.ts";
import { suspectLoss } from "../state/health.ts";
import { lookUpById } from "../state/lookup.ts";
import { branchResource, hasBranch, isDropped, isPaimonTable, type TableState } from "../state/table.ts";
import { surveyWarehouses } from "../warehouses/survey.ts";
import { finishOrAbandon } from "./accept-loss.ts";
import type { Check, Symptom } from "./check.ts";
import { CHECKS, dropEvidence, statistics } from "./checks.ts";
import { examineWarehouse } from "./warehouse-checks.ts";

const TABLES_PER_CALL = 50;
const TABLES_AT_ONCE = 10;
/** Health holds a table for a moment as it checks it, which a loss or a repair makes it do. */
const MOST_LOOKS = 10;
const LOOK_AGAIN_MS = 250;
/**
 * Nothing more is checked after these. Reconciling a dropped table with its later commits would hide that it is in use.
 */
const FINAL: readonly Finding["problem"][] = ["missingFiles", "unreadable", "unprovenDrop"];
const LOSSES: readonly Finding["problem"][] = ["missingFiles", "missingManifests", "unreadable"];

const unfinished: Check = async (context, state) => {
  const { table, branch } = state;
  const { holder } = table;
  if (!holder || branch.name !== MAIN) return undefined;
  if ((await context.services.db.$count(tables, and(eq(tables.id, table.id), abandoned))) === 0) return undefined;
  const detail = `A change (${table.intentKind ?? "not yet begun"}) was left unfinished.`;
  return {
    problem: "unfinishedChange",
    detail,
    repair: () => recoverIntent(context, table, holder),
    accept: () => finishOrAbandon(context, state, holder),
  };
};

const nameClash: Check = async ({ services }, state) => {
  const { database, object, branch } = state;
  if (branch.name !== MAIN || isDropped(state)) return undefined;
  const view = await viewNamedLike(services.db, database.id, object.name);
  if (!view) return undefined;
  const detail = `Its name clashes with the view ${database.name}.${view.name}, and engines differ on which they read. Rename one of the two.`;
  return { problem: "nameClash", detail };
};

async function finding(
  context: CatalogContext,
  state: TableState,
  symptom: Symptom,
  { repair, acceptLoss }: RunDoctorRequest,
): Promise<Finding> {
  const remedy = (acceptLoss && symptom.accept) || (repair && symptom.repair);
  const outcome = remedy ? await orReason(remedy) : null;
  const failure = outcome instanceof Error ? ` The repair failed: ${outcome.message}` : "";
  const subject = branchResource(state, state.branch.name).name + (isDropped(state) ? " (in the trash)" : "");
  const repaired = outcome !== null && !failure;
  return {
    catalog: context.catalog.name,
    subject,
    problem: symptom.problem,
    detail: symptom.detail + failure,
    repaired,
    lossIn: symptom.accept && !repaired ? { database: state.database.name, table: state.object.name } : undefined,
  };
}

interface Look {
  readonly before: TableState;
  readonly result?: Symptom | Error;
}

async function examineBranch(
  context: CatalogContext,
  id: string,
  name: string,
  request: RunDoctorRequest,
): Promise<Finding[]> {
  const load = async (): Promise<TableState | undefined> => {
    const found = await lookUpById(context.services, id, name);
    return found && hasBranch(found) ? found : undefined;
  };
  const findings: Finding[] = [];
  let state = await load();

  /** While a change is under way, the database and storage differ by design, so what is seen then does not count. */
  async function look(check: Check, before: TableState, looks: number): Promise<Look> {
    const result = await orReason(() => check(context, before));
    if (!result) return { before };
    state = await load();
    const isSteady = !before.table.holder && state?.table.version === before.table.version;
    if (check === unfinished || isSteady) return { before, result };
    if (looks === 1 || (before.table.intentKind && !request.acceptLoss)) return { before };
    await context.services.sleep(LOOK_AGAIN_MS);
    state = await load();
    return state ? look(check, state, looks - 1) : { before };
  }

  const onFiles = state && isPaimonTable(state) ? [...CHECKS, ...(request.statistics ? [statistics] : [])] : [];

  // A table whose purge has begun is missing files by design.
  for (const check of state?.object.purging ? [dropEvidence] : [unfinished, nameClash, dropEvidence, ...onFiles]) {
    if (!state) break;
    const { before, result } = await look(check, state, MOST_LOOKS);
    if (!result) continue;

    const symptom: Symptom = result instanceof Error ? { problem: "unreadable", detail: result.message } : result;
    if (LOSSES.includes(symptom.problem)) await suspectLoss(context.services, before.branch.id);
    findings.push(await finding(context, before, symptom, request));
    if (FINAL.includes(symptom.problem)) break;
    state = await load();
  }
  return findings;
}

async function examineTable(context: CatalogContext, id: string, request: RunDoctorRequest): Promise<Finding[]> {
  const findings = await examineBranch(context, id, MAIN, request);
  const main = await lookUpById(context.services, id, MAIN);
  if (!main || !hasBranch(main) || main.table.external) return findings;
  for (const name of (await branchIds(context, main)).keys()) {
    if (name !== MAIN) findings.push(...(await examineBranch(context, id, name, request)));
  }
  return findings;
}

const databases = alias(objects, "databases");
const catalogs = alias(objects, "catalogs");

function nextTables({ services }: Context, request: RunDoctorRequest): Promise<{ id: string; catalog: string }[]> {
  const { catalog, database, table, pageToken } = request;
  if (pageToken && !isUuid(pageToken)) throw invalid("The page marker is not one that this list gave out.");
  return services.db
    .select({ id: objects.id, catalog: catalogs.name })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .innerJoin(catalogs, eq(catalogs.id, objects.catalogId))
    .where(
      and(
        eq(objects.kind, "TABLE"),
        pageToken ? gt(objects.id, pageToken) : undefined,
        catalog ? eq(catalogs.name, catalog) : undefined,
        database ? eq(databases.name, database) : undefined,
        table ? eq(objects.name, table) : undefined,
      ),
    )
    .orderBy(objects.id)
    .limit(TABLES_PER_CALL);
}

/** A mistyped name must not be reported as having no problems. */
async function checkNamesExist(context: Context, { catalog, database, table }: RunDoctorRequest): Promise<void> {
  const within = catalog ? eq(objects.parentId, (await inCatalog(context, catalog)).catalog.id) : undefined;
  const named = and(within, eq(objects.kind, "DATABASE"), eq(objects.name, database ?? ""));
  if (database && (await context.services.db.$count(objects, named)) === 0) throw notFound("DATABASE", database);
  if (table) throw notFound("TABLE", table);
}

/** Checks one page of tables, those in the trash included. Where the two differ, a repair makes the database follow storage. */
export async function runDoctor(context: Context, request: RunDoctorRequest): Promise<RunDoctorResponse> {
  demandAdmin(context);
  const page = await nextTables(context, request);
  const narrowed = request.table ?? request.database;
  if (page.length === 0 && !request.pageToken) await checkNamesExist(context, request);

  const findings: Finding[] = [];
  for (let from = 0; from < page.length; from += TABLES_AT_ONCE) {
    const some = page.slice(from, from + TABLES_AT_ONCE);
    const found = await Promise.all(
      some.map(async ({ id, catalog }) => examineTable(await inCatalog(context, catalog), id, request)),
    );
    findings.push(...found.flat());
  }

  const nextPageToken = page.length === TABLES_PER_CALL ? (page.at(-1)?.id ?? null) : null;
  const warehouses = nextPageToken === null ? await surveyWarehouses(context.services) : [];
  const examined = warehouses.filter(({ catalog }) => !narrowed && catalog === (request.catalog ?? catalog));
  for (const warehouse of examined) findings.push(...(await examineWarehouse(context, warehouse, request.repair)));
  const purgePaused = warehouses.some(({ state }) => state !== "owned");
  return { checked: page.length, findings, purgePaused, nextPageToken };
}
