import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Database } from "../../db/database.ts";
import { memoizePer, perProcess, type Replica } from "../../db/replica.ts";
import { type BranchRow, branches } from "../../db/schema/tables.ts";
import type { TableStatistics } from "../../generated/types.ts";
import { CatalogError, MissingFiles } from "../../paimon/errors.ts";
import { unreadManifests } from "../../paimon/manifest/formats.ts";
import { changeTable } from "../changes/change.ts";
import { openPaimonTable } from "../changes/open.ts";
import { type AuditEntry, audit, auditEntry, observation, SERVER_ACTOR } from "../core/audit.ts";
import type { CatalogContext, CatalogScope } from "../core/context.ts";
import { UNKNOWN_STATISTIC } from "../state/head.ts";
import { reload } from "../state/lookup.ts";
import { forgetUndo } from "../state/receipts.ts";
import type { TableRef } from "../state/ref.ts";
import { toInt64 } from "../state/statistics/deltas.ts";
import { replaceStatistics } from "../state/statistics/rows.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { type Reading, readBranch } from "./read.ts";

export function tableStatistics(branch: BranchRow): TableStatistics {
  const known = (statistic: bigint): bigint => (branch.statistics === "known" ? toInt64(statistic) : UNKNOWN_STATISTIC);
  return {
    recordCount: branch.statistics === "unreadable" ? UNKNOWN_STATISTIC : toInt64(branch.recordCount),
    fileSizeInBytes: known(branch.fileSizeInBytes),
    fileCount: known(branch.fileCount),
    lastFileCreationTime: known(branch.lastFileCreationTime),
  };
}

/**
 * Stores statistics that were read without holding the table. They are read again, under the hold, if a commit came between.
 * @param repair Replaces known statistics too, and fails if the manifests cannot be read.
 */
export async function storeStatistics(
  scope: CatalogScope,
  state: TableState,
  reading: Reading,
  repair?: AuditEntry,
): Promise<TableState> {
  let read = reading;
  await changeTable(scope, state, { offline: true }, async (held) => {
    const { id, head, statistics } = held.branch;
    if (!repair && statistics === "known") return undefined;
    if (head !== read.head) read = await readBranch(scope, held);
    const { result } = read;
    const entry = repair ?? observation(scope.services, held.table.id);
    const record = (tx: Database): Promise<void> => audit(tx, { ...entry, event: "statisticsComputed", branchId: id });
    if (result instanceof CatalogError) {
      if (repair || result instanceof MissingFiles) throw result;
      scope.services.log.warn({ table: held.table.id, error: result.message }, "statistics are unknown");
      if (statistics === "unreadable") return undefined;
      return async (tx) => {
        await tx.update(branches).set({ statistics: "unreadable" }).where(eq(branches.id, id));
        await record(tx);
      };
    }
    return async (tx) => {
      await replaceStatistics(tx, id, result, repair?.actor ?? SERVER_ACTOR);
      await forgetUndo(tx, id);
      await record(tx);
    };
  });
  return reload(scope.services, state);
}

const underWay = memoizePer<Replica, Map<string, Promise<TableState>>>(() => new Map());

const RETRY_MS = 10_000;
const failedAt = perProcess<Replica, LRUCache<string, number>>(() => new LRUCache({ max: 20_000 }));

/**
 * A manifest may only be away, or half copied, so a failure to read one is final only if it is in another format. But it
 * is not tried at every read.
 */
export function hasJustFailed({ services }: CatalogScope, { branch }: TableState): boolean {
  if (branch.statistics === "unreadable" && unreadManifests(schemaOf(branch).options)) return true;
  return Math.abs(services.now() - (failedAt(services).get(`${branch.id} ${branch.headId}`) ?? 0)) < RETRY_MS;
}

async function compute(scope: CatalogScope, state: TableState): Promise<TableState> {
  const { services } = scope;
  const reading = await readBranch(scope, state);
  const key = `${state.branch.id} ${state.branch.headId}`;
  if (reading.result instanceof CatalogError) failedAt(services).set(key, services.now());
  else failedAt(services).delete(key);
  return storeStatistics(scope, state, reading);
}

/** The branch, with its statistics computed from the manifests unless they are known. Throws if a manifest is missing. */
export async function withStatistics(scope: CatalogScope, state: TableState): Promise<TableState> {
  const { statistics } = state.branch;
  if (statistics === "known" || (statistics === "unreadable" && hasJustFailed(scope, state))) return state;
  const running = underWay(scope.services);
  const { id } = state.branch;
  const work = running.get(id) ?? compute(scope, state).finally(() => running.delete(id));
  running.set(id, work);
  const computed = await work;
  // Work that was already under way may have ended before this request began.
  return computed.table.version >= state.table.version ? computed : state;
}

export async function repairStatistics(context: CatalogContext, ref: TableRef): Promise<TableStatistics> {
  const state = await openPaimonTable(context, ref, "updateOrAlter");
  const repaired = await storeStatistics(
    context,
    state,
    await readBranch(context, state),
    auditEntry(context, branchResource(state, ref.branch)),
  );
  return tableStatistics(repaired.branch);
}
