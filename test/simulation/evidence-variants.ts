import type { Variant } from "./variants.ts";

type Edit = Variant["edits"][number];

const NO_TOMBSTONE: Edit = ["trash/drop-marks.ts", "&& !restored", ""];
const NO_DROP_MARK: Edit = ["trash/drop-marks.ts", "mark !== undefined &&", "mark === undefined ? !restored :"];

/** The variants for guarantees 7 to 10. Where one has two edits, each safeguard alone would do. */
export const EVIDENCE_VARIANTS: Record<string, Variant> = {
  "adoption follows storage that holds less": {
    profile: "missingFiles",
    breaks: ["missing files"],
    edits: [
      ["changes/reconcile-plan.ts", "await requireFiles(scope, held);", ""],
      ["changes/reconcile-plan.ts", "(headId < branch.headId || stored.id < branch.schemaId)", "false"],
    ],
  },
  "a first commit looks for no schema": {
    profile: "emptyMountInTrash",
    breaks: ["whole history"],
    edits: [
      ["state/missing-files.ts", 'files.has("schema", branch.schemaId)', "true"],
      ["commits/commit.ts", "isCheckDue ? matchesStorage : storageHasRecorded", "storageHasRecorded"],
    ],
  },
  "a table is created on an empty mount": {
    profile: "emptyMountInTrash",
    breaks: ["exactly once"],
    edits: [["tables/create.ts", "await prepareToCreate(context);", ""]],
  },
  "a purge goes ahead on an empty mount": {
    profile: "emptyMountInTrash",
    breaks: ["missing files"],
    edits: [
      [
        "state/warehouses/ownership.ts",
        'if (ownership.state !== "owned") throw',
        'if (ownership.state === "foreign") throw',
      ],
      NO_DROP_MARK,
    ],
  },
  "steps that went to an empty mount count as done": {
    profile: "emptyMountInRewrites",
    breaks: ["whole history", "exactly once"],
    edits: [["changes/change-mark.ts", "if (!isThere) throw", "if (false) throw"]],
  },
  "a purge needs no mark of the drop": { profile: "missingInTrash", breaks: ["missing files"], edits: [NO_DROP_MARK] },
  "a rescue leaves no tombstone": { profile: "restoredTrash", breaks: ["purge on evidence"], edits: [NO_TOMBSTONE] },
  "a guest may roll back": {
    profile: "guest",
    breaks: ["only the owner", "whole history"],
    edits: [["changes/change-mark.ts", "guest && destroys", "false"]],
  },
  "a guest may purge": {
    profile: "guestInTrash",
    breaks: ["only the owner"],
    edits: [["trash/purge.ts", "await requireOwner(scope, warehouse);", ";"]],
  },
  "a restored dump keeps the original's id": {
    profile: "guest",
    breaks: ["only the owner", "whole history", "exactly once"],
    edits: [["state/warehouses/deployment.ts", "if (row.isOriginal) return row;", "return row;"]],
  },
  "heartbeats are not compared": {
    profile: "guest",
    breaks: ["only the owner", "whole history"],
    edits: [["state/warehouses/ownership.ts", "isOvertaken(deployment, heartbeat)", "false"]],
  },
  "a failover is taken for a copy": {
    profile: "failovers",
    breaks: ["recovery"],
    edits: [["state/warehouses/deployment.ts", " && found.token !== nextToken", ""]],
  },
  "an old change is resumed whatever its mark says": {
    profile: "restoredEverything",
    breaks: ["nothing deleted unasked", "whole history", "exactly once", "true answers"],
    edits: [["changes/judge.ts", "if (found !== mark.previous && !hasReturned)", "if (false)"]],
  },
  "an old change is resumed over later commits": {
    profile: "restoredAbort",
    breaks: ["nothing deleted unasked", "whole history"],
    edits: [["changes/judge.ts", "await hasLaterCommits(files, intent)", "false"]],
  },
  "a rollback leaves consumers ahead": {
    profile: "rollbacks",
    breaks: ["whole history"],
    edits: [["history/rollback.ts", ", ...consumers.steps", ""]],
  },
  "a drop is timed by the replica's clock": {
    profile: "wrongClocks",
    breaks: ["purge on evidence"],
    edits: [["trash/drop.ts", "await readClock(tx)", "services.now()"]],
  },
  "a purge is timed by the replica's clock": {
    profile: "wrongClocks",
    breaks: ["purge on evidence"],
    edits: [["trash/purge.ts", "lte(objects.purgeAt, ", "lte(objects.purgeAt, now() ?? "]],
  },
  "no import guard": {
    profile: "guestInTrash",
    breaks: ["only the owner"],
    edits: [["warehouses/import-guard.ts", "guest && id", "false"]],
  },
  "a purge's deletions are not audited": {
    profile: "wrongClocks",
    breaks: ["audited deletions"],
    edits: [["trash/deletion.ts", "if (!drop || gone.length === 0) return;", "return;"]],
  },
  "a rollback's entry leaves out the tags that it deletes": {
    profile: "tags",
    breaks: ["audited deletions"],
    edits: [["history/rewrite.ts", '...auditList("deletedTags", result.deletedTags),', ""]],
  },
};
