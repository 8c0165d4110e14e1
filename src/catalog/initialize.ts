import { and, eq, isNull } from "drizzle-orm";
import { ADMIN_ROLE, ADMIN_USER, PUBLIC_ROLE } from "../access/caller.ts";
import { MIN_KEY_LENGTH } from "../access/secrets.ts";
import type { Database } from "../db/database.ts";
import { beginEpoch } from "../db/epoch.ts";
import { catalogs } from "../db/schema/catalogs.ts";
import { objects } from "../db/schema/objects.ts";
import { memberships, principals } from "../db/schema/principals.ts";
import { serverState } from "../db/schema/server.ts";
import { tables } from "../db/schema/tables.ts";
import { THIS_DATABASE } from "../db/this-database.ts";
import { invalid } from "../paimon/errors.ts";
import { SERVER_ACTOR } from "./core/audit.ts";
import { DEFAULT_CATALOG } from "./core/catalog-settings.ts";
import type { Context } from "./core/context.ts";
import { newObject } from "./core/objects/write.ts";
import type { Services } from "./core/services.ts";
import { insertDefaultDatabase } from "./databases.ts";
import { applySecretKey } from "./identities/secret-key.ts";
import { cameFrom, registerWarehouse } from "./state/warehouses/registry.ts";
import { recognizeDataDirectory } from "./warehouses/data-directory.ts";
import { claimWarehouses } from "./warehouses/heartbeat.ts";

const MIN_ADMIN_TOKEN_LENGTH = 16;

/** The administrator, for work that is started beside the database and not through a request. */
export function localContext(services: Services, operation: string): Context {
  const caller = { user: ADMIN_USER, principals: [ADMIN_USER, ADMIN_ROLE], admin: true, trusted: false, holdings: [] };
  return { services, caller, operation, epoch: { id: "" }, time: services.now(), requestId: services.newId() };
}

async function seed(services: Services, tx: Database): Promise<void> {
  const created = { createdAt: services.now(), createdBy: SERVER_ACTOR };
  await tx.insert(principals).values([ADMIN_USER, ADMIN_ROLE, PUBLIC_ROLE].map((name) => ({ name, ...created })));
  await tx.insert(memberships).values({ role: ADMIN_ROLE, member: ADMIN_USER });
  const context = localContext(services, "initialize");
  const catalog = newObject(context, null, { kind: "CATALOG", name: DEFAULT_CATALOG });
  await tx.insert(objects).values(catalog);
  await tx.insert(catalogs).values({ id: catalog.id, warehouse: services.warehouse });
  await registerWarehouse(tx, catalog.id, services.warehouse);
  await insertDefaultDatabase(context, tx, catalog);
}

/** A setting that was forgotten after a move must not send new tables to a place that is about to be deleted. */
async function hasMovedFrom(tx: Database, catalogId: string, warehouse: string): Promise<boolean> {
  const [found] = await tx
    .select({ id: tables.id })
    .from(tables)
    .innerJoin(objects, eq(objects.id, tables.id))
    .where(and(eq(objects.catalogId, catalogId), cameFrom(warehouse)))
    .limit(1);
  return found !== undefined;
}

async function useWarehouse({ warehouse, log }: Services, tx: Database): Promise<void> {
  const [first] = await tx
    .select({ id: catalogs.id, warehouse: catalogs.warehouse })
    .from(catalogs)
    .innerJoin(objects, eq(objects.id, catalogs.id))
    .where(and(isNull(objects.parentId), eq(objects.name, DEFAULT_CATALOG)))
    .for("no key update", { of: catalogs });
  if (!first) return;
  if (first.warehouse !== warehouse && (await hasMovedFrom(tx, first.id, warehouse))) {
    const fields = { setting: warehouse, warehouse: first.warehouse };
    return log.warn(fields, "the default catalog has moved away from --warehouse, and stays; change that setting");
  }
  await tx.update(catalogs).set({ warehouse }).where(eq(catalogs.id, first.id));
  await registerWarehouse(tx, first.id, warehouse);
  await beginEpoch(tx);
}

interface Start {
  /** The operator named the warehouse, so the first catalog's new tables go there from now on. */
  readonly moveWarehouse?: boolean;
  /** Other machines can reach this server, and its data outlasts it. */
  readonly exposed?: boolean | undefined;
}

/** Gives a migrated database its administrator and first catalog, once, however many replicas start together. */
export async function initialize(services: Services, { moveWarehouse, exposed }: Start = {}): Promise<void> {
  const { db, dataDirectory, dataFiles, warehouse, adminToken, secrets, log } = services;
  const isGuessable = exposed && adminToken !== undefined && adminToken.length < MIN_ADMIN_TOKEN_LENGTH;
  await db.transaction(async (tx) => {
    const inserted = await tx
      .insert(serverState)
      .values({ checkedIn: THIS_DATABASE })
      .onConflictDoNothing()
      .returning();
    // A deployment that exists may have engines that hold the token, so it still starts.
    if (inserted.length > 0 && isGuessable) {
      throw invalid(
        `LAKEWARD_ADMIN_TOKEN is too short: a server that other machines can reach needs ${MIN_ADMIN_TOKEN_LENGTH} ` +
          "or more characters. Make one with `openssl rand -hex 32`.",
      );
    }
    if (inserted.length > 0) await seed(services, tx);
    await applySecretKey(services, tx);
  });
  if (isGuessable) log.warn({ least: MIN_ADMIN_TOKEN_LENGTH }, "LAKEWARD_ADMIN_TOKEN is too short; replace it");
  if (secrets.isWeak) log.warn({ least: MIN_KEY_LENGTH }, "LAKEWARD_SECRET_KEY is too short; rotate it");
  if (dataDirectory && dataFiles) await recognizeDataDirectory(services, dataDirectory, dataFiles);
  if (moveWarehouse) await db.transaction((tx) => useWarehouse(services, tx));
  await claimWarehouses(services, warehouse);
}
