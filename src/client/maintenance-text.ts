import { bytes, count, counted } from "../expression/quantities.ts";
import type {
  EngineKind,
  HealthStatus,
  Job,
  JobTask,
  MaintenancePolicy,
  MaintenanceWindow,
} from "../generated/types.ts";
import { qualified } from "./names.ts";

// How the command line and the console describe health, maintenance policies and jobs.

export const TASK_TEXT: Readonly<Record<JobTask, { readonly label: string; readonly does: string }>> = {
  compact: { label: "Compact files", does: "Merges small files, in the partitions that have many." },
  compactManifests: { label: "Compact manifests", does: "Merges the manifests that every query reads first." },
  expirePartitions: {
    label: "Expire partitions",
    does: "Drops partitions past the table's partition.expiration-time.",
  },
  expireTags: { label: "Expire tags", does: "Deletes tags whose own retention has run out." },
  expireSnapshots: {
    label: "Expire snapshots",
    does: "Deletes snapshots past the table's retention, and the files that only they use.",
  },
  removeOrphans: { label: "Remove orphan files", does: "Deletes old files that no snapshot, tag or branch uses." },
  refreshCopy: { label: "Refresh protected copy", does: "Brings a protected copy up to date with its table." },
};

export const STATUS_TEXT: Readonly<Record<HealthStatus, string>> = {
  critical: "Critical",
  warning: "Warning",
  unknown: "Unknown",
  healthy: "Healthy",
};

export const ENGINE_TEXT: Readonly<Record<EngineKind, string>> = { flink: "Flink SQL Gateway", spark: "Spark Connect" };

export function windowText(window: MaintenanceWindow | undefined): string {
  return window ? `${window.start}-${window.end} ${window.timeZone ?? "UTC"}` : "any time";
}

/** What a policy is set on, such as `database sales`. */
export function scopeText({ database, table }: Pick<MaintenancePolicy, "database" | "table">): string {
  if (database === undefined) return "the catalog";
  return table === undefined ? `database ${qualified(database)}` : `table ${qualified(database, table)}`;
}

export function isOpen({ state }: Pick<Job, "state">): boolean {
  return state === "queued" || state === "running";
}

/** Each figure that a job changed, such as `60 → 1 file`. There are none until it has ended. */
export function effects({ before, after }: Pick<Job, "before" | "after">): string[] {
  if (!before || !after) return [];
  const changes = [
    [before.fileCount, after.fileCount, count, (files: number | bigint) => counted(files, "file")],
    [before.fileSizeInBytes, after.fileSizeInBytes, bytes, bytes],
    [before.snapshotCount, after.snapshotCount, count, (left: number | bigint) => counted(left, "snapshot")],
  ] as const;
  return changes.flatMap(([from, to, fromText, toText]) =>
    from === undefined || to === undefined || from === to ? [] : [`${fromText(from)} → ${toText(to)}`],
  );
}

export function effectText(job: Pick<Job, "before" | "after">): string {
  return effects(job).join(", ");
}
