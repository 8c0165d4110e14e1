import { LRUCache } from "lru-cache";
import type { Epoch } from "../db/epoch.ts";
import { memoizePer } from "../db/replica.ts";
import { revocationsIn, tagOf } from "../db/revocations.ts";
import type { Caller } from "./caller.ts";

/** What credentials of one kind have proved, kept for an epoch or until their user revokes one. */
export interface KnownCredentials<Proof> {
  get(epoch: Epoch, key: string): Proof | undefined;
  /** Keeps what `check` finds, unless a revocation overtook it. */
  learn<Found extends Proof | undefined>(epoch: Epoch, key: string, check: () => Promise<Found>): Promise<Found>;
}

export function knownCredentials<Proof extends { readonly caller: Caller }>(): KnownCredentials<Proof> {
  const stateOf = memoizePer((_: Epoch) => ({
    entries: new LRUCache<string, { proof: Proof; tag: string }>({ max: 2_000 }),
    /** The revocations up to this number have been applied to the entries. */
    applied: 0,
  }));

  return {
    get(epoch, key) {
      const state = stateOf(epoch);
      const { count, latestOf } = revocationsIn(epoch);
      if (state.applied !== count) {
        for (const [stored, { tag }] of [...state.entries]) {
          if ((latestOf.get(tag) ?? 0) > state.applied) state.entries.delete(stored);
        }
        state.applied = count;
      }
      return state.entries.get(key)?.proof;
    },

    async learn(epoch, key, check) {
      const revocations = revocationsIn(epoch);
      const before = revocations.count;
      const proof = await check();
      if (!proof) return proof;
      const tag = tagOf(proof.caller.user);
      if ((revocations.latestOf.get(tag) ?? 0) <= before) stateOf(epoch).entries.set(key, { proof, tag });
      return proof;
    },
  };
}
