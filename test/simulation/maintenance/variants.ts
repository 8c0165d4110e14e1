import type { Variant } from "../variants.ts";

export const JOB_VARIANTS: Record<string, Variant> = {
  "a rollback to a snapshot that a job is expiring": {
    profile: "midExpiry",
    breaks: ["no data lost", "whole history"],
    edits: [["history/rollback.ts", "guard.needSnapshot(name, id);", ""]],
  },
  "health that follows no commit": {
    profile: "midExpiry",
    breaks: ["current health", "recovery"],
    edits: [["health/follow.ts", "await mark(branches.id, distinct(committedTo), true);", ""]],
  },
  "jobs in a warehouse of another deployment": {
    profile: "restoredJobs",
    breaks: ["only the owner"],
    edits: [
      ["jobs/target.ts", "await requireOwner(", "await inspectWarehouse("],
      [
        "jobs/target.ts",
        "import { MoveNote }",
        'import { inspectWarehouse } from "../state/warehouses/ownership.ts";\nimport { MoveNote }',
      ],
    ],
  },
  "no look at a snapshot after an interrupted expiry": {
    profile: "midExpiry",
    breaks: ["no data lost"],
    edits: [["history/half-expired.ts", "if (!expiry) return;", "return;"]],
  },
};
