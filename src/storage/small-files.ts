import { settleAll } from "./concurrency.ts";
import type { Store } from "./store.ts";

/** Calls that one request has in flight on an object store, where each mostly waits. */
export const OBJECT_CALLS_AT_ONCE = 64;
/** So those calls together hold 4 MiB at most. A snapshot or a tag has about 1 KiB. */
const SMALL_BYTES = 64 * 1024;

/**
 * Reads up to `OBJECT_CALLS_AT_ONCE` files of an object store in one round trip, and gives the small ones by location.
 * The caller reads the rest a few at a time: those that are large, empty or missing, and all on other storage.
 */
export async function readSmallFiles(store: Store, locations: readonly string[]): Promise<Map<string, Uint8Array>> {
  const small = new Map<string, Uint8Array>();
  if (!store.isObjectStore) return small;
  await settleAll(
    locations.map(async (location) => {
      const start = await store.readRange(location, 0, SMALL_BYTES);
      if (start && start.length > 0 && start.length < SMALL_BYTES) small.set(location, start);
    }),
  );
  return small;
}
