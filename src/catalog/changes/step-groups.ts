import type { Replica } from "../../db/replica.ts";
import { settleAll } from "../../storage/concurrency.ts";
import { OBJECT_CALLS_AT_ONCE, readSmallFiles } from "../../storage/small-files.ts";
import { StorageError } from "../../storage/store.ts";
import type { BranchFiles } from "../state/files.ts";
import { type ChangeMark, isPut, type Put, type Step } from "./intent.ts";
import type { Lease } from "./lease.ts";
import { beforeWriting, contentOf } from "./steps.ts";

// Steps that are marked `together` run at once: first all their reads, and then all their writes, under one renewal of
// the lease. They count as done only when all are, so whoever resumes the intent repeats them all.

/** Files that may be large, or are on a disk, whose threads other tables need too. */
const FEW = 4;

/** Some writes of a group have landed, and the others never will. */
export class PartlyWritten extends Error {}

/** The steps from `at` on that can run at once. Empty if that step runs alone. */
export function groupAt(steps: readonly Step[], at: number): Put[] {
  const group: Put[] = [];
  for (const step of steps.slice(at, at + OBJECT_CALLS_AT_ONCE)) {
    if (!isPut(step) || (group.length > 0 && !step.together)) break;
    group.push(step);
  }
  return group.length > 1 ? group : [];
}

/** Cuts the steps, in their order, into rounds that each have at most so many costly ones. */
function roundsOf(group: readonly Put[], isCostly: (step: Put) => boolean, most: number): Put[][] {
  const rounds: Put[][] = [];
  for (const step of group) {
    const last = rounds.at(-1);
    if (last && last.filter(isCostly).length < most) last.push(step);
    else rounds.push([step]);
  }
  return rounds;
}

function isCertainRefusal(error: unknown): error is StorageError {
  return error instanceof StorageError && error.applied === "no";
}

/** No call is in flight when this fails, unless the error says that its outcome is unknown. */
export async function runGroup(
  replica: Replica,
  files: BranchFiles,
  lease: Lease,
  group: readonly Put[],
  mark?: ChangeMark,
): Promise<void> {
  const { store, root } = files;
  const sources = group.flatMap((step) => (step.do === "copy" ? [`${root}/${step.from}`] : []));
  const hidingHead = group.find((step) => step.behind)?.behind;
  const [small, mayOverlap] = await settleAll([
    readSmallFiles(store, sources),
    hidingHead === undefined || store.exists(`${root}/${hidingHead}`),
  ]);
  const readAhead = (step: Put): Uint8Array | undefined =>
    step.do === "copy" ? small.get(`${root}/${step.from}`) : undefined;
  const isCostly = (step: Put): boolean =>
    !mayOverlap || !store.isObjectStore || (step.do === "copy" && !readAhead(step));

  let hasWritten = false;
  try {
    for (const round of roundsOf(group, isCostly, mayOverlap ? FEW : 1)) {
      const contents = await settleAll(round.map((step) => readAhead(step) ?? contentOf(files, step)));
      await beforeWriting(replica, files, lease, mark);
      const outcomes = await Promise.allSettled(
        round.map(async (step, at) => {
          const content = contents[at];
          if (content) await store.write(`${root}/${step.do === "copy" ? step.to : step.path}`, content);
          hasWritten = true;
        }),
      );
      const errors = outcomes.flatMap((outcome): unknown[] => (outcome.status === "rejected" ? [outcome.reason] : []));
      // A write that may still land must keep the lease, whatever the others say.
      if (errors.length > 0) throw errors.find((error) => !isCertainRefusal(error)) ?? errors[0];
    }
  } catch (error) {
    throw hasWritten && isCertainRefusal(error) ? new PartlyWritten(error.message, { cause: error }) : error;
  }
}
