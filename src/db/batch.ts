import type { Replica } from "./replica.ts";

const MAX_BATCH = 256;

/**
 * Turns the reads of one event-loop tick into one query. A read joins only a batch that has not been sent,
 * so its answer is never older than the request.
 * @param load Answers the keys by position.
 */
export function batched<Key, Value>(
  replica: Replica,
  load: (keys: Key[]) => Promise<(Value | undefined)[]>,
): (key: Key) => Promise<Value | undefined> {
  let open: { keys: Key[]; values: Promise<(Value | undefined)[]> } | undefined;

  return async (key) => {
    if (!open || open.keys.length === MAX_BATCH) {
      const keys: Key[] = [];
      const values = new Promise<void>(replica.defer).then(() => {
        if (open?.keys === keys) open = undefined;
        return load(keys);
      });
      open = { keys, values };
    }
    const position = open.keys.push(key) - 1;
    return (await open.values)[position];
  };
}
