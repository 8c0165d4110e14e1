/**
 * A computation that can be paused. Each `yield` gives the cost of what was done since the last, roughly in
 * microseconds. Costs are counted and not timed, since a Worker's clock stands still and a simulation must replay.
 */
export type Work<Result> = Generator<number, Result, void>;

/** A `Replica` is one. */
export interface Scheduler {
  defer(task: () => void): void;
}

const SLICE_COST = 4_000;

/** Lets the requests that are waiting run first. */
export function pause(scheduler: Scheduler): Promise<void> {
  return new Promise((resolve) => scheduler.defer(resolve));
}

/** Does the work, and lets other requests run between its slices. Work that fits in one slice never waits. */
export async function inSlices<Result>(scheduler: Scheduler, work: Work<Result>): Promise<Result> {
  for (let spent = 0; ; ) {
    const step = work.next();
    if (step.done) return step.value;
    spent += step.value;
    if (spent < SLICE_COST) continue;
    spent = 0;
    await pause(scheduler);
  }
}

/** Does the work without a pause. */
export function atOnce<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** `items.map(convert)`, where each call has this cost. */
export function* mapping<Item, Result>(
  items: Iterable<Item>,
  cost: number,
  convert: (item: Item, at: number) => Result,
): Work<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(convert(item, results.length));
    yield cost;
  }
  return results;
}
