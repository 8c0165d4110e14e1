import type { Snapshot } from "../../src/generated/types.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import type { Call, Reply } from "./calls.ts";
import { consume } from "./consumer.ts";
import type { Attempt, Branch } from "./model.ts";
import type { Statistics, Version } from "./snapshots.ts";
import type { Stage } from "./stage.ts";

// The two requests that writers live by, and what their answers must be.

export interface Latest {
  readonly snapshot: Statistics & { readonly snapshot: Snapshot };
}

/** Undefined for an empty table. */
export function versionIn(branch: Branch, reply: Reply<Latest>): Version | undefined {
  return reply.body && branch.table.versions.get(stringifyJson(reply.body.snapshot.snapshot));
}

export function isHead(reply: Reply<Latest>): boolean {
  return reply.status === 200 || reply.resourceType === "SNAPSHOT";
}

/** The answer must be a head that the branch had, with its file, at some time during the request. */
export function latestCall({ world, faults, inspector }: Stage, branch: Branch): Call<Latest> {
  const { address } = branch;
  return {
    operation: "getLatestSnapshot",
    path: { table: address },
    label: address,
    watch() {
      const { head, heads } = branch;
      const hasFile = !head || branch.leaving > 0 || inspector.stored(branch, head.id) === head;
      // When storage fails, a read is answered from the database alone.
      const from = branch.isBehind && faults.rate > 0 ? 0 : heads.length - (hasFile ? 1 : 0);
      return {
        answered(reply) {
          if (!isHead(reply)) return;
          const version = versionIn(branch, reply);
          world.check(heads.includes(version, from), "whole history", `${address} reported the head ${version?.id}.`);
          const statistics = reply.body?.snapshot;
          if (version && statistics && statistics.fileCount !== -1)
            inspector.checkStatistics(branch, version, statistics);
        },
      };
    },
  };
}

/**
 * The fence turns a writer without uuids away once after each rollback. If an earlier attempt of that writer was still
 * on its way, it can have taken that refusal in this one's place, and nothing in the request tells the server so.
 */
function isBeyondFence(attempt: Attempt): boolean {
  const { attempts } = attempt.branch.table;
  const overlaps = (other: Attempt): boolean =>
    other.snapshot.commitUser === attempt.snapshot.commitUser && other.busyUntil >= attempt.begunAt;
  return !attempt.request.baseSnapshotUuid && attempts.slice(0, attempts.indexOf(attempt)).some(overlaps);
}

function land(stage: Stage, attempt: Attempt, label: string): void {
  const { world, inspector } = stage;
  const { branch, snapshot } = attempt;
  // A restored database has finished one copy of a commit that the original gave up, and took from another.
  if (attempt.isForgotten && attempt.state !== "open") return;
  world.check(attempt.answer !== false, "true answers", `${label} landed after it was refused.`);
  world.check(attempt.state === "open", "exactly once", `${label} landed again.`);
  if (attempt.parent !== branch.head) {
    const isExcused = attempt.id === (branch.head?.id ?? 0) + 1 && isBeyondFence(attempt);
    world.check(isExcused, "exactly once", `${label} was not built on the head, and so erased it.`);
    world.count("commits beyond the fence");
    branch.table.figuresAreVoid = true;
  }
  for (let older = attempt.parent; older && !branch.table.figuresAreVoid; older = older.parent) {
    const { commitUser, commitIdentifier } = older.snapshot;
    const isSame = commitUser === snapshot.commitUser && commitIdentifier === snapshot.commitIdentifier;
    world.check(!isSame, "exactly once", `${label} holds the rows of snapshot ${older.id} once more.`);
  }
  attempt.state = "landed";
  attempt.landedAt = world.now;
  branch.moveTo(attempt);
  inspector.checkBranch(branch);
  consume(stage, branch);
}

export function commitCall(stage: Stage, attempt: Attempt, address: string): Call<{ success: boolean }> {
  const { world } = stage;
  const label = `${address} ${attempt.id} (${attempt.snapshot.deltaManifestList})`;
  return {
    operation: "commitTable",
    path: { table: address },
    body: attempt.request,
    label,
    repeatable: true,
    watch() {
      const wasUndone = attempt.state === "undone";
      attempt.busyUntil = Number.POSITIVE_INFINITY;
      return {
        applied: () => land(stage, attempt, label),
        answered({ status, body }) {
          attempt.busyUntil = world.now;
          if (status !== 200) return;
          const mayBeTrue = attempt.state !== "open" && (!wasUndone || attempt.broughtBack === true);
          const isTrue = body?.success ? mayBeTrue : attempt.state !== "landed";
          world.check(isTrue, "true answers", `${label} is ${attempt.state}, and was answered ${body?.success}.`);
          if (attempt.state !== "undone") attempt.answer = body?.success ?? false;
        },
      };
    },
  };
}
