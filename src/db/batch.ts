import type { Replica } from "./replica.ts";

/** A batch this full goes out at once, so that the database answers it while the next requests are being read. */
const FULL = 16;

interface Batch<Key, Value> {
  readonly keys: Key[];
  readonly values: Promise<(Value | undefined)[]>;
  send(): void;
}

/**
 * Turns the reads of one event-loop tick into few queries. A read joins only a batch that has not been sent,
 * so its answer is never older than the request.
 * @param load Answers the keys by position.
 */
export function batched<Key, Value>(
  replica: Replica,
  load: (keys: Key[]) => Promise<(Value | undefined)[]>,
): (key: Key) => Promise<Value | undefined> {
  let open: Batch<Key, Value> | undefined;

  function begin(): Batch<Key, Value> {
    const keys: Key[] = [];
    let send = (): void => {};
    const values = new Promise<void>((resolve) => {
      send = () => {
        if (open?.keys === keys) open = undefined;
        resolve();
      };
    }).then(() => load(keys));
    replica.defer(send);
    return { keys, values, send };
  }

  return async (key) => {
    open ??= begin();
    const { keys, values, send } = open;
    const position = keys.push(key) - 1;
    if (keys.length === FULL) send();
    return (await values)[position];
  };
}
