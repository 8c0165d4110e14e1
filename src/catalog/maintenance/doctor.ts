import { and, eq, gt, isNull } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { isAnyOf } from "../../db/lists.ts";
import { locations, objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import type { Finding, RunDoctorRequest, RunDoctorResponse } from "../../generated/types.ts";
import { CatalogError, invalid, notFound } from "../../paimon/errors.ts";
import { StorageError } from "../../storage/store.ts";
import { audit, auditEntry } from "../audit/entry.ts";
import { storeFor } from "../catalog-settings.ts";
import { type CatalogContext, type Context, inCatalog } from "../context.ts";
import { abandoned } from "../intents/lease.ts";
import { rescue } from "../intents/settle.ts";
import { keyOf } from "../locations.ts";
import { isUuid, MAIN } from "../names.ts";
import { demandAdmin } from "../objects/guard.ts";
import { BranchFiles } from "../tables/files.ts";
import { branchResource, hasBranch, isDropped, isPaimonTable, lookUpById, type TableState } from "../tables/state.ts";
import { branchIds } from "../tables/synchronize.ts";
import { isPurgePaused, resumePurging } from "../trash/pause.ts";
import { CHECKS, type Check, type Symptom, statistics } from "./checks.ts";
import { tableDirectories } from "./warehouse.ts";

const TABLES_PER_CALL = 50;
const TABLES_AT_ONCE = 10;

/** A fault of the table or its storage is a finding; anything else is a fault of ours. */
async function orReason<T>(work: () => Promise<T>): Promise<T | Error> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof CatalogError || error instanceof StorageError) return error;
    throw error;
  }
}

const unfinished: Check = async (context, { table, branch }) => {
  const { holder } = table;
  if (!holder || branch.name !== MAIN) return undefined;
  if ((await context.services.db.$count(tables, and(eq(tables.id, table.id), abandoned))) === 0) return undefined;
  const detail = `A change (${table.intentKind ?? "not yet begun"}) was left unfinished.`;
  return { problem: "unfinishedChange", detail, repair: () => rescue(context, table, holder) };
};

async function finding(
  context: CatalogContext,
  state: TableState,
  symptom: Symptom,
  repair: boolean,
): Promise<Finding> {
  const outcome = repair && symptom.repair ? await orReason(symptom.repair) : null;
  const failure = outcome instanceof Error ? ` The repair failed: ${outcome.message}` : "";
  const subject = branchResource(state, state.branch.name).name + (isDropped(state) ? " (in the trash)" : "");
  const repaired = outcome !== null && !failure;
  return {
    catalog: context.catalog.name,
    subject,
    problem: symptom.problem,
    detail: symptom.detail + failure,
    repaired,
  };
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
  const onFiles = state && isPaimonTable(state) ? [...CHECKS, ...(request.statistics ? [statistics] : [])] : [];

  for (const check of [unfinished, ...onFiles]) {
    const before = state;
    if (!before) break;
    const result = await orReason(() => check(context, before));
    if (!result) continue;
    // While a change is under way, the database and storage differ by design.
    state = await load();
    if (check !== unfinished && (before.table.holder || state?.table.version !== before.table.version)) continue;

    const symptom: Symptom = result instanceof Error ? { problem: "unreadable", detail: result.message } : result;
    findings.push(await finding(context, before, symptom, request.repair ?? false));
    if (symptom.problem === "missingFiles" || symptom.problem === "unreadable") break;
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

/** Tables in the warehouse that the database does not know, such as those made after the backup that it came from. */
async function unknownTables(context: CatalogContext): Promise<Finding[]> {
  const { name: catalog, warehouse } = context.catalog;
  const store = storeFor(context, warehouse);
  const prefix = await keyOf(context, warehouse);
  const byKey = new Map<string, string>();
  for await (const { location } of tableDirectories(store, warehouse))
    byKey.set(`${prefix}${location.slice(warehouse.length + 1)}/`, location);
  const claimed = await context.services.db
    .select({ key: locations.key })
    .from(locations)
    .where(isAnyOf(locations.key, [...byKey.keys()]));
  for (const { key } of claimed) byKey.delete(key);

  const findings: Finding[] = [];
  const detail = `The catalog has no table here. To adopt it, run: lakeward import ${warehouse}`;
  for (const subject of byKey.values()) {
    if ((await new BranchFiles(context, subject).ids("schema")).length === 0) continue;
    findings.push({ catalog, subject, problem: "unknownTable", detail, repaired: false });
  }
  return findings;
}

async function examineWarehouses(context: Context, only: string | undefined): Promise<Finding[]> {
  const all = await context.services.db.select({ name: objects.name }).from(objects).where(isNull(objects.parentId));
  const findings: Finding[] = [];
  for (const { name } of only ? [{ name: only }] : all) {
    const scope = await inCatalog(context, name);
    const found = await orReason(() => unknownTables(scope));
    if (!(found instanceof Error)) findings.push(...found);
    else
      findings.push({
        catalog: name,
        subject: scope.catalog.warehouse,
        problem: "unreadable",
        detail: found.message,
        repaired: false,
      });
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
        eq(objects.purging, false),
        pageToken ? gt(objects.id, pageToken) : undefined,
        catalog ? eq(catalogs.name, catalog) : undefined,
        database ? eq(databases.name, database) : undefined,
        table ? eq(objects.name, table) : undefined,
      ),
    )
    .orderBy(objects.id)
    .limit(TABLES_PER_CALL);
}

/** A mistyped name must not pass for a clean bill of health. */
async function checkNamesExist(context: Context, { catalog, database, table }: RunDoctorRequest): Promise<void> {
  const within = catalog ? eq(objects.parentId, (await inCatalog(context, catalog)).catalog.id) : undefined;
  const named = and(within, eq(objects.kind, "DATABASE"), eq(objects.name, database ?? ""));
  if (database && (await context.services.db.$count(objects, named)) === 0) throw notFound("DATABASE", database);
  if (table) throw notFound("TABLE", table);
}

/** Checks one page of tables, those in the trash included. Where the two differ, a repair makes the database follow storage. */
export async function runDoctor(context: Context, request: RunDoctorRequest): Promise<RunDoctorResponse> {
  demandAdmin(context);
  const { db } = context.services;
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
  if (nextPageToken === null && !narrowed) findings.push(...(await examineWarehouses(context, request.catalog)));
  if (nextPageToken === null && !narrowed && !request.catalog) {
    await db.transaction(async (tx) => {
      if (await resumePurging(tx, context.time))
        await audit(tx, auditEntry(context, { type: "SERVER", name: "purging" }));
    });
  }
  return { checked: page.length, findings, purgePaused: await isPurgePaused(db), nextPageToken };
}
