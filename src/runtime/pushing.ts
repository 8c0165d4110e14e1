import type { Services } from "../catalog/core/services.ts";
import { pushEvents } from "../catalog/webhooks/push.ts";
import { repeat } from "./repeat.ts";

const PAUSE_MS = 1_000;

/**
 * Sends events to webhooks, apart from the sweep, which is slower and waits for storage. The returned function stops
 * that, and resolves once this replica holds no webhook.
 */
export function keepPushing(services: Services): () => Promise<void> {
  const stopping = new AbortController();
  const turns = new Set<Promise<void>>();
  const stopLooking = repeat(async () => {
    for (const turn of await pushEvents(services, stopping.signal)) {
      turns.add(turn);
      void turn.then(() => turns.delete(turn));
    }
  }, PAUSE_MS);
  return async () => {
    stopping.abort();
    await stopLooking();
    await Promise.all(turns);
  };
}
