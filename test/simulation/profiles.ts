import { OPERATIONS, type Operation } from "./operations.ts";
import type { StorageKind } from "./storage.ts";
import type { Trouble } from "./story.ts";
import { crowd } from "./troubles/crowd.ts";
import { failovers } from "./troubles/failover.ts";
import { secondDeployment } from "./troubles/guest.ts";
import { rollbackMidExpiry } from "./troubles/mid-expiry.ts";
import { missingFiles } from "./troubles/missing-files.ts";
import { nameTaken } from "./troubles/name-taken.ts";
import { emptyMount } from "./troubles/outage.ts";
import { restoredAbortedChange, restoredDatabase } from "./troubles/restore.ts";
import { stall } from "./troubles/stall.ts";
import { webhook } from "./troubles/webhook.ts";

/** The kind of trouble that a schedule looks for. A narrow one goes deeper than a mix of everything does. */
export interface Profile extends StorageKind {
  /** What operators do. */
  readonly mix: readonly Operation[];
  /** Writers hold commits back until their base has been replaced. */
  readonly lurkers?: boolean;
  /** Branches always have enough snapshots for a change to copy and delete several at once. */
  readonly longHistories?: boolean;
  /** Many writes to storage land late, and little else goes wrong. */
  readonly lateWrites?: boolean;
  /** One replica has the database to itself, and so answers from its caches without asking. */
  readonly isOnlyClient?: boolean;
  /** An engine commits past the server. Commits can be defended against that, but neither rollbacks nor expiry. */
  readonly directWriter?: boolean;
  /** Replicas' clocks are days off. */
  readonly wrongClocks?: boolean;
  /** The table is likely to be dropped, and its time in the trash may run out. */
  readonly trash?: boolean;
  /** Health is checked, and an engine compacts, expires and cleans up. Operators act in the middle of its runs. */
  readonly maintenance?: boolean;
  /** What befalls the deployment. Without one, the clients do one round of work. */
  readonly trouble?: Trouble;
}

const { alter, replace, rollBack, rollBackToTag, tag, branch, forward, renameBranch, dropBranch } = OPERATIONS;
const all = Object.values(OPERATIONS);

export const PROFILES = {
  commits: { mix: [alter] },
  lateCommits: { mix: [tag], lateWrites: true },
  directWriter: { mix: [alter, tag], directWriter: true },
  rollbacks: { mix: [rollBack], lurkers: true },
  lateRollbacks: { mix: [rollBack], lateWrites: true },
  tags: { mix: [tag, rollBack, rollBackToTag], lurkers: true },
  forwards: { mix: [forward], lurkers: true },
  branches: { mix: [tag, branch, forward, forward, rollBack, rollBackToTag] },
  lateBranches: { mix: [forward, renameBranch, dropBranch, branch], lateWrites: true },
  everything: { mix: all, lurkers: true },
  lateEverything: { mix: all, lateWrites: true, busyHints: true, isObjectStore: true },
  stall: { mix: [alter, rollBack], trouble: stall },
  missingFiles: { mix: [alter, tag, replace], trouble: missingFiles },
  missingInRewrites: { mix: all, trouble: missingFiles },
  missingInTrash: { mix: [tag], trash: true, trouble: missingFiles },
  emptyMount: { mix: all, trouble: emptyMount },
  emptyMountInRewrites: { mix: [rollBack, forward], trouble: emptyMount },
  emptyMountInTrash: { mix: [alter], trash: true, trouble: emptyMount },
  restoredHistory: { mix: [forward, rollBack], trouble: restoredDatabase },
  restoredAbort: { mix: [forward, rollBack], trouble: restoredAbortedChange },
  restoredTrash: { mix: [alter], trash: true, trouble: restoredDatabase },
  restoredEverything: { mix: all, trouble: restoredDatabase },
  failovers: { mix: all, trouble: failovers },
  guest: { mix: all, trouble: secondDeployment },
  guestInTrash: { mix: [alter], trash: true, trouble: secondDeployment },
  guestWriter: { mix: [alter, tag], directWriter: true, trouble: secondDeployment },
  wrongClocks: { mix: [alter, rollBack], trash: true, wrongClocks: true },
  midExpiry: { mix: [rollBack], maintenance: true, trouble: rollbackMidExpiry },
  jobs: { mix: [forward, renameBranch, ...all], maintenance: true, trouble: nameTaken },
  jobsInTrash: { mix: [rollBack], maintenance: true, trash: true, trouble: nameTaken },
  restoredJobs: { mix: [alter, tag, rollBack], maintenance: true, trouble: restoredDatabase },
  guestJobs: { mix: [alter, rollBack], maintenance: true, trouble: secondDeployment },
  webhook: { mix: all, trouble: webhook },
  crowd: { mix: [alter, rollBack], trouble: crowd },
  onlyClient: { mix: all, lurkers: true, isOnlyClient: true },
  onlyClientCrowd: { mix: [alter, rollBack], isOnlyClient: true, trouble: crowd },
  objectsDirectWriter: { mix: [alter, tag], directWriter: true, isObjectStore: true },
  objectsMissing: { mix: [alter, tag, replace], isObjectStore: true, trouble: missingFiles },
  objectsRestored: { mix: all, isObjectStore: true, trouble: restoredDatabase },
  objectsGuest: { mix: all, isObjectStore: true, trouble: secondDeployment },
  longRewrites: { mix: [forward, forward, rollBack], longHistories: true, isObjectStore: true },
} satisfies Record<string, Profile>;

export type ProfileName = keyof typeof PROFILES;

const IN_TURN: readonly Profile[] = Object.values(PROFILES);

/** Seeds take the profiles in turn. */
export function profileOf(seed: number): Profile {
  return IN_TURN[seed % IN_TURN.length] ?? PROFILES.everything;
}

export function seedsOf(name: ProfileName, count: number): number[] {
  return Array.from({ length: count }, (_, round) => round * IN_TURN.length + IN_TURN.indexOf(PROFILES[name]));
}
