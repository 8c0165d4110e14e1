/** A count for each holder, which forgets those who hold nothing. */
export class Tally {
  total = 0;
  readonly #counts = new Map<string, number>();

  of(holder: string): number {
    return this.#counts.get(holder) ?? 0;
  }

  add(holder: string, amount: number): void {
    const count = this.of(holder) + amount;
    this.total += amount;
    if (count === 0) this.#counts.delete(holder);
    else this.#counts.set(holder, count);
  }
}

/**
 * Places for requests. Anyone may fill the limit. A request under way cannot be taken back, so as many places again
 * are kept for the other holders, and each gets one only while it has fewer than half of those that are left.
 */
export class Shares {
  readonly #held = new Tally();

  constructor(private readonly limit: number) {}

  tryTake(holder: string): boolean {
    const { total } = this.#held;
    if (total >= this.limit && 2 * this.#held.of(holder) >= 2 * this.limit - total) return false;
    this.#held.add(holder, 1);
    return true;
  }

  giveBack(holder: string): void {
    this.#held.add(holder, -1);
  }
}
