import { and, eq, gt, lte, type SQL, sql } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import { health } from "../../db/schema/health.ts";
import { branches } from "../../db/schema/tables.ts";
import { type Catalog, catalogWithId } from "../core/catalog-settings.ts";
import { attempt, attemptEach } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { lookUpById } from "../state/lookup.ts";
import { followReads } from "../state/recent-reads.ts";
import { hasBranch, isDropped } from "../state/table.ts";
import { type Claim, checkOptions, claimNext, storeResult } from "./claims.ts";
import { examine, obstacle } from "./examine.ts";
import { followChanges } from "./follow.ts";
import { type Examination, toResult } from "./result.ts";

/**
 * Checks in one sweep: of tables that have changed and are due, of those that have changed but were checked a moment
 * ago, and of the rest. The first two bound what health takes from commits. A Worker's run has few subrequests.
 */
const LIMITS = { changed: 32, early: 4, backlog: 1_000 };
const WORKER_LIMITS = { changed: 16, early: 2, backlog: 16 };
/** A check reads all of a table's partitions, so a table with more files is never checked early. */
const FILES_FOR_EARLY = 5_000;
const AT_ONCE = 8;
/** No more checks of one kind begin after this long. */
const TURN_MS = 2_000;

type CatalogOf = (id: string) => Promise<Catalog>;

async function examineClaimed(services: Services, claim: Claim, catalogOf: CatalogOf): Promise<Examination> {
  const state = claim.branch === null ? undefined : await lookUpById(services, claim.tableId, claim.branch);
  if (!state || !hasBranch(state) || state.branch.id !== claim.branchId || isDropped(state))
    return obstacle("It was dropped or renamed as its check began.");
  return examine({ services, catalog: await catalogOf(claim.catalogId) }, state, checkOptions(claim));
}

/** Checks a bounded number of the tables that are due. With none due it calls no storage. */
export async function checkDueTables(services: Services): Promise<void> {
  const { db } = services;
  const catalogs = new Map<string, Promise<Catalog>>();
  const catalogOf: CatalogOf = (id) => {
    const catalog = catalogs.get(id) ?? catalogWithId(services, id);
    catalogs.set(id, catalog);
    return catalog;
  };

  async function check(claim: Claim): Promise<void> {
    const examination =
      (await attempt(services, "check a table's health", () => examineClaimed(services, claim, catalogOf))) ??
      obstacle("The check failed. The server's log says why.");
    await storeResult(db, claim, toResult(examination, claim.retries, claim.now));
  }

  async function checkSome(where: SQL | undefined, limit: number): Promise<void> {
    const until = services.now() + TURN_MS;
    for (let left = limit; left > 0 && services.now() < until; left -= AT_ONCE) {
      const claims = await claimNext(db, where, Math.min(left, AT_ONCE));
      await attemptEach(services, "store a table's health", claims, check);
      if (claims.length < AT_ONCE) return;
    }
  }

  const limits = services.isolate ? WORKER_LIMITS : LIMITS;
  const isSmall = sql`(select file_count <= ${FILES_FOR_EARLY}::int from ${branches} where id = ${health.branchId})`;
  const now = await readClock(db);
  await checkSome(and(eq(health.changed, true), gt(health.dueAt, now), isSmall), limits.early);
  await checkSome(and(eq(health.changed, true), lte(health.dueAt, now)), limits.changed);
  await checkSome(and(eq(health.changed, false), lte(health.dueAt, now)), limits.backlog);
}

/** For the sweep. */
export async function maintainHealth(services: Services): Promise<void> {
  await followChanges(services);
  await followReads(services);
  await checkDueTables(services);
}
