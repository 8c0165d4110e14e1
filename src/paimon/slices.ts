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

/** Is told the cost of each step of some work. Awaiting it lets other requests run, once a slice is full. */
export type Pace = (cost: number) => Promise<void> | undefined;

export function pacer(scheduler: Scheduler): Pace {
  let spent = 0;
  return (cost) => {
    spent += cost;
    if (spent < SLICE_COST) return undefined;
    spent = 0;
    return new Promise((resolve) => scheduler.defer(resolve));
  };
}

/** Does the work, and lets other requests run between its slices. Work that fits in one slice never waits. */
export function inSlices<Result>(scheduler: Scheduler, work: Work<Result>): Promise<Result> {
  return atPace(pacer(scheduler), work);
}

/** The same for one of many pieces of work, which fill slices together. */
export async function atPace<Result>(pace: Pace, work: Work<Result>): Promise<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    const pause = pace(step.value);
    if (pause) await pause;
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
