/**
 * Like `Promise.all`, but a failure is thrown only once nothing is under way any more, and it is the first in the order
 * given, not the quickest.
 */
export async function settleAll<Work extends readonly unknown[] | []>(
  work: Work,
): Promise<{ -readonly [At in keyof Work]: Awaited<Work[At]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Does the work for each item, a few at a time. A failure is thrown once nothing is under way any more. */
export async function forEachLimited<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<void>,
  atOnce = 8,
): Promise<void> {
  const queue = items.values();
  const workers = Array.from({ length: atOnce }, async () => {
    for (const item of queue) await work(item);
  });
  await settleAll(workers);
}
