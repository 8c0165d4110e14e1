import { EVIDENCE_VARIANTS } from "./evidence-variants.ts";
import { JOB_VARIANTS } from "./maintenance/variants.ts";
import type { ProfileName } from "./profiles.ts";
import type { Rule } from "./world.ts";

export interface Variant {
  /** The schedules that are most likely to show it. */
  readonly profile: ProfileName;
  /** What the simulation may report. One defect can show in several ways. */
  readonly breaks: readonly Rule[];
  /** Replacements in the server's source: the file under src/catalog/, the text, and what stands in for it. */
  readonly edits: readonly (readonly [file: string, text: string, replacement: string])[];
}

/** Servers with one safeguard taken out. A simulation that passes one of these is not looking hard enough. */
export const VARIANTS: Record<string, Variant> = {
  ...EVIDENCE_VARIANTS,
  ...JOB_VARIANTS,
  "no replay check": {
    profile: "commits",
    breaks: ["true answers"],
    edits: [
      ["commits/commit.ts", "return answerReplayOrConflict(commit, state);", "return false;"],
      ["commits/commit.ts", "await answerReplayOrConflict(commit, lostTo)", "false"],
    ],
  },
  "no put-if-absent": {
    profile: "directWriter",
    breaks: ["exactly once", "whole history"],
    edits: [["changes/steps.ts", "if (await store.create(", "if (!await store.write("]],
  },
  "no fence after a rollback": {
    profile: "rollbacks",
    breaks: ["exactly once"],
    edits: [["commits/commit.ts", "await fenceAfterRollback(services, intent, request.snapshot, branch)", "undefined"]],
  },
  "statistics applied twice": {
    profile: "lateCommits",
    breaks: ["exactly once"],
    edits: [
      [
        "changes/commit-queries.ts",
        "\u0024{tables.holder} = sent.held_by",
        "coalesce(\u0024{tables.holder} = sent.held_by, true)",
      ],
    ],
  },
  "a shared statement adds the first commit's statistics to all": {
    profile: "crowd",
    breaks: ["exactly once"],
    edits: [["changes/commit-queries.ts", "+ done.bytes", "+ (select bytes from finalised limit 1)"]],
  },
  "the only client overlooks its own writes": {
    profile: "onlyClient",
    breaks: ["exactly once", "true answers", "whole history", "recovery"],
    edits: [["../db/only-client.ts", "history.anythingChanged = ++history.now;", ""]],
  },
  "no check of the base uuid": {
    profile: "rollbacks",
    breaks: ["exactly once"],
    edits: [["commits/commit.ts", 'intent.base === (branch.headUuid ?? "")', "true"]],
  },
  "no wait for late writes before a rollback": {
    profile: "lateRollbacks",
    breaks: ["true answers", "whole history"],
    edits: [["changes/change.ts", "destructive && (await", "false && (await"]],
  },
  "a lease shorter than the storage deadline": {
    profile: "lateRollbacks",
    breaks: ["exactly once", "true answers", "whole history", "nothing deleted unasked", "audited deletions"],
    edits: [["changes/lease.ts", "leaseEnd = fromNow(LEASE_MS)", "leaseEnd = fromNow(1_000)"]],
  },
  "a fast-forward copies many snapshots in sight of readers": {
    profile: "longRewrites",
    breaks: ["whole history"],
    edits: [["history/snapshot-steps.ts", ", holdReadersAt(to, firstId)", ""]],
  },
  "a rollback deletes many snapshots in sight of readers": {
    profile: "longRewrites",
    breaks: ["whole history"],
    edits: [["history/snapshot-steps.ts", "return deletions(topDown);", ";\nreturn deletionsInAnyOrder(topDown);"]],
  },
  "503 for an unknown outcome": {
    profile: "lateCommits",
    breaks: ["honest statuses"],
    edits: [["changes/run-intent.ts", 'new CatalogError("unknownOutcome"', 'new CatalogError("unavailable"']],
  },
  "nobody finishes an interrupted change": {
    profile: "lateCommits",
    breaks: ["recovery"],
    edits: [["changes/recovery.ts", "if (!taken) return;", "return services.sleep(1_000);"]],
  },
  "a delivery without an answer counts as made": {
    profile: "webhook",
    breaks: ["events"],
    edits: [["webhooks/drain.ts", 'attempt.problem ? "pending"', 'attempt.status === 500 ? "pending"']],
  },
  "one queue for all tables": {
    profile: "stall",
    breaks: ["isolation"],
    edits: [["changes/queue.ts", "const deadline =", 'tableId = ""; const deadline =']],
  },
  "a storage call within a transaction": {
    profile: "commits",
    breaks: ["short transactions"],
    edits: [["changes/finalise.ts", "await precondition?.(tx);", "await replica.disk.list('');"]],
  },
};
