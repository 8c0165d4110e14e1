import type { Replica } from "./replica.ts";

const MOST_IN_GROUP = 64;
/** After this, a statement on a connection that has stalled no longer keeps the next group back. */
const PATIENCE_MS = 100;
/** Where writes come this fast, a short wait for more saves far more work than it costs time. */
const LINGER_MS = 3;

/**
 * Turns writes that come together into one statement, and so into one sync. A write that comes alone goes out at once.
 * Those that come while it is under way form the next group.
 * @param run Answers the writes by position.
 */
export function groupedWrites<Write, Result>(
  replica: Replica,
  run: (writes: Write[]) => Promise<(Result | undefined)[]>,
): (write: Write) => Promise<Result | undefined> {
  let open: { readonly writes: Write[]; readonly results: Promise<(Result | undefined)[]> } | undefined;
  let last: Promise<unknown> | undefined;

  async function send(writes: Write[], ahead: Promise<unknown> | undefined): Promise<(Result | undefined)[]> {
    if (ahead) await Promise.race([ahead.then(() => replica.sleep(LINGER_MS)), replica.sleep(PATIENCE_MS)]);
    if (open?.writes === writes) open = undefined;
    return run(writes);
  }

  function begin(write: Write): Promise<(Result | undefined)[]> {
    const writes = [write];
    const results = send(writes, last);
    if (last) open = { writes, results };
    const forget = (): void => {
      if (last === ended) last = undefined;
    };
    const ended: Promise<void> = results.then(forget, forget);
    last = ended;
    return results;
  }

  return async (write) => {
    if (!open || open.writes.length === MOST_IN_GROUP) return (await begin(write))[0];
    const position = open.writes.push(write) - 1;
    return (await open.results)[position];
  };
}
