import type { Task } from "../../generated/types.ts";
import { compaction } from "./compact.ts";
import { manifestCompaction } from "./manifests.ts";
import type { Outlook } from "./need.ts";
import { orphanCleanUp } from "./orphans.ts";
import { partitionExpiry } from "./partitions.ts";
import { snapshotExpiry } from "./snapshots.ts";
import type { Subject } from "./subject.ts";
import { tagExpiry } from "./tags.ts";

interface Purpose {
  readonly orphanDays: number;
  /** A job is about to start or has just ended, which is worth more reads than a routine check. */
  readonly isForJob: boolean;
}

export const RULES: Record<Task, (subject: Subject, purpose: Purpose) => Promise<Outlook>> = {
  compact: (subject, { isForJob }) => compaction(subject, isForJob),
  compactManifests: manifestCompaction,
  expirePartitions: partitionExpiry,
  expireTags: tagExpiry,
  expireSnapshots: snapshotExpiry,
  removeOrphans: (subject, { orphanDays, isForJob }) => orphanCleanUp(subject, orphanDays, isForJob),
};
