import { OPERATIONS, type Operation } from "./operations.ts";

/** The kind of trouble that a schedule looks for. A narrow one goes deeper than a mix of everything does. */
export interface Profile {
  /** What operators do. */
  readonly mix: readonly Operation[];
  /** Writers hold commits back until their base has been replaced. */
  readonly lurkers?: boolean;
  /** Many writes to storage land late, and little else goes wrong. */
  readonly lateWrites?: boolean;
  /** An engine commits past the server. Commits can be defended against that, but neither rollbacks nor expiry. */
  readonly directWriter?: boolean;
  /** One table's storage crawls, and nothing else is wrong. */
  readonly stall?: boolean;
}

const { alter, rollBack, rollBackToTag, tag, branch, forward, renameBranch, dropBranch } = OPERATIONS;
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
  lateEverything: { mix: all, lateWrites: true },
  stall: { mix: [alter, rollBack], stall: true },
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
