import type { Work } from "../slices.ts";

/** What one request may spend on testing partitions, as `Work` counts: about half a second. */
const MAX_COST = 500_000;

export interface Sifted<Row> {
  readonly kept: Row[];
  /** The last row that was tested, if no more are to be. The next page begins after it. */
  readonly stoppedAt?: Row;
}

/**
 * Tests batch after batch of one request's rows, until `wanted` have passed or the tests have cost too much.
 * It always tests one, so that every page advances.
 */
export function sieve<Row>(
  test: (row: Row) => Work<boolean>,
  wanted: number,
): (rows: readonly Row[]) => Work<Sifted<Row>> {
  let spent = 0;
  let room = wanted;
  return function* (rows) {
    const kept: Row[] = [];
    for (const row of rows) {
      const work = test(row);
      let step = work.next();
      for (; !step.done; step = work.next()) {
        spent += step.value;
        yield step.value;
      }
      if (step.value) kept.push(row);
      if (kept.length === room || spent > MAX_COST) return { kept, stoppedAt: row };
    }
    room -= kept.length;
    return { kept };
  };
}
