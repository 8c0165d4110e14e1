import type { HealthFinding, HealthFindingKind } from "../../generated/types.ts";

export interface Finding extends HealthFinding {
  /** How much of it there is, such as files or snapshots. It orders findings of one kind. */
  readonly amount?: number;
  /** It can pass without a change event, so the table is checked again, less and less often. */
  readonly mayPass?: boolean;
}

/** What one rule says of a branch. */
export interface Verdict {
  readonly findings: readonly Finding[];
  /** When time alone can change that. */
  readonly dueAt?: number | null | undefined;
}

/** The higher, the worse. */
export const KIND_ORDER: Record<HealthFindingKind, number> = {
  missingFiles: 17,
  maintenanceFailing: 16,
  copiesBlocked: 15,
  copyTooOld: 14,
  copyFailing: 13,
  readersWithoutCopy: 12,
  consumerAhead: 11,
  stalledConsumer: 10,
  commitsStopped: 9,
  icebergLag: 8,
  uncompactedRows: 7,
  smallFiles: 6,
  skewedPartition: 5,
  snapshotsPilingUp: 4,
  manyManifests: 3,
  expiredPartitions: 2,
  expiredTags: 1,
  notChecked: 0,
};

const SEVERITY_ORDER = { critical: 2, warning: 1, unknown: 0 };

/** By severity, then kind, then the amount's order of magnitude. An unknown has `UNKNOWN_RANK`. */
export function rankOf({ severity, kind, amount = 1 }: Finding): number {
  const magnitude = Math.min(99, 1 + Math.floor(Math.log2(Math.max(1, amount))));
  return SEVERITY_ORDER[severity] * 10_000 + KIND_ORDER[kind] * 100 + magnitude;
}

export function notChecked(detail: string, advice: string): Finding {
  return { kind: "notChecked", severity: "unknown", title: "Not checked", detail, advice };
}
