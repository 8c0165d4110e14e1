import fc from "fast-check";

/** Seeded choices, for generators whose next step depends on the last result. */
export class Dice {
  readonly #numbers: Iterator<number>;

  constructor(seed: number) {
    [this.#numbers] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat(), { noHistory: true })), { seed, numRuns: 1 });
  }

  below(limit: number): number {
    return this.#numbers.next().value % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** Between `min` and `max` different items. */
  some<T>(items: readonly T[], min: number, max: number): T[] {
    const left = [...items];
    const count = Math.min(left.length, min + this.below(max - min + 1));
    return Array.from({ length: count }, () => left.splice(this.below(left.length), 1)[0]);
  }
}
