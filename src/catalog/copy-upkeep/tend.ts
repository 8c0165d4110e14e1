import { and, eq, lte } from "drizzle-orm";
import { fromNow, readClock } from "../../db/clock.ts";
import { type CopyRow, type CopySettingsRow, copies } from "../../db/schema/copies.ts";
import { icebergViews } from "../../db/schema/iceberg.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import { MissingFiles } from "../../paimon/errors.ts";
import { isCurrent } from "../copies/age.ts";
import { fitsBasis } from "../copies/rule-set.ts";
import { audit, SERVER_ACTOR, serverEntry } from "../core/audit.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { attempt, attemptEach } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import type { Services } from "../core/services.ts";
import { queueJob } from "../jobs/queue.ts";
import { copySettingsOf, findCopy, publishedOf, rebuildCopy, retentionOf, warehouseOfCopy } from "../state/copies.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch, isDropped, schemaOf, type TableState } from "../state/table.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { Claim } from "./claim.ts";
import { expireCopy } from "./expire.ts";
import { followSources } from "./follow.ts";
import { removeCopy } from "./remove.ts";
import { surveyDueTables } from "./survey.ts";

const COPIES_PER_SWEEP = 200;
const RETRY_MS = 60_000;

interface Turn extends CatalogScope {
  readonly claim: Claim;
  readonly source: TableState;
  readonly settings: CopySettingsRow;
  readonly copy: CopyRow;
  readonly isRefreshing: boolean;
  readonly now: number;
}

/** Returns when to do so again, if ever. */
async function sweepCopy(turn: Turn): Promise<number | null> {
  const { services, claim, source, settings, copy, isRefreshing, now } = turn;
  await requireOwner(turn, warehouseOfCopy(copy));
  const retention = retentionOf(settings);
  let audited: Promise<void> | undefined;
  async function beforeDeleting(): Promise<void> {
    const entry = serverEntry(turn, "sweepProtectedCopy", resourceOf(source), { copy: copy.id });
    audited ??= audit(services.db, { ...entry, event: null });
    await audited;
    await claim.hold();
  }
  const expiry = { replacedBefore: now - retention, isRefreshing, beforeDeleting };
  const [, second] = await expireCopy(turn, copy, expiry).catch(async (error: unknown) => {
    if (error instanceof MissingFiles) await rebuildCopy(services.db, copy);
    throw error;
  });
  // What was derived for Iceberg readers from the snapshots that have gone goes next.
  await services.db.update(icebergViews).set({ sweepAt: now }).where(eq(icebergViews.branchId, copy.id));
  // Each sweep lists every partition, so a busy copy is not swept for each snapshot.
  if (second) return Math.max(Number(second.timeMillis) + retention + 1, now + retention / 2);
  return isRefreshing ? now + retention : null;
}

async function queueRefresh({ services, catalog, claim, source, settings, copy }: Turn): Promise<void> {
  const { id: branchId, tableId, name: branch } = source.branch;
  await services.db.transaction(async (tx) => {
    // Under a later claim, the refresh's files could be taken for unused ones.
    if ((await tx.select({ id: copies.id }).from(copies).where(claim.isHeld).for("no key update")).length === 0) return;
    await queueJob(tx, {
      ...{ id: services.newId(), catalogId: catalog.id, tableId, branchId, branch, copyId: copy.id },
      ...{ task: "refreshCopy", engineId: settings.engineId, policyId: null, requestedBy: SERVER_ACTOR },
    });
  });
}

async function keepFresh(turn: Turn): Promise<void> {
  const { services, claim, source, copy, isRefreshing, now } = turn;
  const isSweepDue = copy.sweepAt !== null && copy.sweepAt <= now;
  const swept = isSweepDue ? await attempt(services, "sweep a protected copy", () => sweepCopy(turn)) : copy.sweepAt;
  const sweepAt = swept === undefined ? now + RETRY_MS : swept;
  const published = publishedOf(copy);
  const isBehind = !published || !isCurrent(published, source.branch);
  const wantsRefresh = isBehind && !isRefreshing && !isDropped(source) && fitsBasis(copy, schemaOf(source.branch));
  const rests = wantsRefresh && copy.restUntil > now;
  if (wantsRefresh && !rests) await queueRefresh(turn);
  const dueAt = Math.min(sweepAt ?? Infinity, rests ? copy.restUntil : Infinity);
  await claim.release(dueAt === Infinity ? null : dueAt, isSweepDue ? { sweepAt } : {});
}

export async function tendCopy(services: Services, claim: Claim): Promise<void> {
  const { db } = services;
  // The copy is read after its job, or one that landed in between would have its files taken for unused ones.
  const isRefreshing = (await db.$count(jobs, and(isOpenJob, eq(jobs.copyId, claim.copyId)))) > 0;
  const copy = await findCopy(db, claim.copyId);
  const source = copy && (await lookUpById(services, copy.tableId, MAIN));
  if (!copy || !source || !hasBranch(source)) return;
  const scope = { services, catalog: await catalogWithId(services, source.object.catalogId) };
  const [settings, now] = await Promise.all([copySettingsOf(db, copy.tableId), readClock(db)]);
  if (settings && !copy.isRetired) return keepFresh({ ...scope, claim, source, settings, copy, isRefreshing, now });
  const isGone = await attempt(services, "delete a protected copy", () => removeCopy(scope, source, copy, claim));
  if (!isGone) await claim.release(now + RETRY_MS);
}

/** Follows changes, makes and retires copies, deletes what they no longer need, and queues their refreshes. */
export async function maintainCopies(services: Services): Promise<void> {
  await attempt(services, "follow the tables that have copies", () => followSources(services.db));
  await surveyDueTables(services);
  const claims = await Claim.take(services, lte(copies.dueAt, fromNow(0)), COPIES_PER_SWEEP);
  await attemptEach(services, "look after a protected copy", claims, (claim) => tendCopy(services, claim));
}
