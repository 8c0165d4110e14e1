import { DrizzleQueryError } from "drizzle-orm";
import type { Replica } from "../db/replica.ts";

/** An error as log fields. A failed query's own message lists its parameters, so only its cause is kept. */
export function describeFailure(error: unknown): { error: string; stack?: string | undefined } {
  const chain: Error[] = [];
  for (let link = error; link instanceof Error; link = link.cause) {
    if (!(link instanceof DrizzleQueryError)) chain.push(link);
  }
  return { error: chain.map(({ message }) => message).join(": "), stack: chain.at(-1)?.stack };
}

/** Runs work that somebody will try again later, so that its failure is only logged. */
export async function attempt<T>({ log }: Replica, what: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    log.warn(describeFailure(error), `could not ${what}`);
    return undefined;
  }
}

const BRIEFLY_MS = 2_000;

/** Like `attempt`, for work that improves an answer but is not worth a long wait. It goes on in the background. */
export async function attemptBriefly<T>(
  replica: Replica,
  what: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  const outcome = attempt(replica, what, work);
  replica.keepAlive?.(outcome);
  return Promise.race([outcome, replica.sleep(BRIEFLY_MS).then(() => undefined)]);
}

const AT_ONCE = 8;

/** Attempts the work for each item, a few at a time, so that one item's slow storage does not hold up the rest. */
export async function attemptEach<Item>(
  replica: Replica,
  what: string,
  items: readonly Item[],
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await attempt(replica, what, () => work(item));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}
