import { LIMITS } from "../../paimon/limits.ts";
import { Tally } from "./shares.ts";

/** A holder may have at most this many times what is left free, so that a few cannot take everything. */
const TIMES_FREE = 4;
/** A body of the largest size, and room for the same holder's other requests. */
export const HOLDER_BYTES = LIMITS.bodyBytes * (1 + 1 / TIMES_FREE);

/** One large body, as the budget sees it. */
export interface Claim {
  readonly holder: string;
  /** The length that it will have, at most. */
  readonly expectedBytes: number;
  /** A whole body is being worked on, and cannot give way. */
  readonly isWhole: boolean;
  isLagging(now: number): boolean;
  /** Must drop its bytes, and `release` its claim, before it returns. */
  evict(): void;
}

interface Entry {
  readonly claim: Claim;
  readonly order: number;
  /** As first expected, also once the body is whole. */
  readonly wanted: number;
  bytes: number;
}

/**
 * Memory for large bodies. Only bytes that have arrived take any. When it runs out, unfinished uploads give way: first
 * those that lag, then those of the holder who wants most, then the larger, then the newer. Since progress does not
 * lower an upload's rank, uploads cannot keep evicting each other halfway.
 */
export class BodyBudget {
  readonly #entries = new Map<Claim, Entry>();
  readonly #held = new Tally();
  readonly #wanted = new Tally();
  #entered = 0;

  constructor(private readonly capacity: number) {}

  /** Raises what the claim holds to `bytes`. False, with nobody evicted, if that cannot be done yet. */
  tryHold(claim: Claim, bytes: number, now: number): boolean {
    const entry = this.#entryOf(claim);
    const more = bytes - entry.bytes;
    if (!this.#hasRoom(claim.holder, more) && !this.#makeRoom(entry, more, now)) return false;
    this.#held.add(claim.holder, more);
    entry.bytes = bytes;
    return true;
  }

  /** Whether all of it will fit beside the bodies that it could not evict. If not, it had better wait for them. */
  canFinish(claim: Claim, now: number): boolean {
    const entry = this.#entryOf(claim);
    const ahead = [...this.#entries.values()].filter(
      (other) => other.claim.isWhole || (!other.claim.isLagging(now) && this.#compare(other, entry, now) <= 0),
    );
    const needed = new Tally();
    for (const other of new Set([entry, ...ahead])) needed.add(other.claim.holder, other.claim.expectedBytes);
    return this.#fits(needed.of(claim.holder), needed.total);
  }

  release(claim: Claim): void {
    const entry = this.#entries.get(claim);
    if (!entry) return;
    this.#entries.delete(claim);
    this.#held.add(claim.holder, -entry.bytes);
    this.#wanted.add(claim.holder, -entry.wanted);
  }

  #entryOf(claim: Claim): Entry {
    let entry = this.#entries.get(claim);
    if (!entry) {
      entry = { claim, order: this.#entered++, wanted: claim.expectedBytes, bytes: 0 };
      this.#entries.set(claim, entry);
      this.#wanted.add(claim.holder, entry.wanted);
    }
    return entry;
  }

  #fits(own: number, total: number): boolean {
    return own <= HOLDER_BYTES && own <= TIMES_FREE * (this.capacity - total);
  }

  #hasRoom(holder: string, more: number): boolean {
    return this.#fits(this.#held.of(holder) + more, this.#held.total + more);
  }

  /** Positive if `a` gives way to `b`. */
  #compare(a: Entry, b: Entry, now: number): number {
    return (
      Number(a.claim.isLagging(now)) - Number(b.claim.isLagging(now)) ||
      this.#wanted.of(a.claim.holder) - this.#wanted.of(b.claim.holder) ||
      a.wanted - b.wanted ||
      a.order - b.order
    );
  }

  #makeRoom(entry: Entry, more: number, now: number): boolean {
    const { holder } = entry.claim;
    const behind = [...this.#entries.values()].filter(
      (other) => other.bytes > 0 && !other.claim.isWhole && this.#compare(other, entry, now) > 0,
    );
    const freed = new Tally();
    for (const other of behind) freed.add(other.claim.holder, other.bytes);
    if (!this.#fits(this.#held.of(holder) + more - freed.of(holder), this.#held.total + more - freed.total))
      return false;

    behind.sort((a, b) => this.#compare(b, a, now));
    // Others' bytes do nothing for a holder who is over their own limit.
    for (const { claim } of behind) {
      if (claim.holder === holder && this.#held.of(holder) + more > HOLDER_BYTES) claim.evict();
    }
    for (const { claim } of behind) if (!this.#hasRoom(holder, more)) claim.evict();
    return true;
  }
}
