import { setTimeout } from "node:timers/promises";

/**
 * Runs the task now, and again a pause after each run ends. The pause varies, so that replicas started together drift
 * apart. The returned function stops it, and resolves once a run under way has ended. The task must not reject.
 */
export function repeat(task: () => Promise<unknown>, pauseMs: number): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const loop = (async () => {
    while (!signal.aborted) {
      await task();
      await setTimeout(pauseMs * (0.8 + 0.4 * Math.random()), undefined, { signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return loop;
  };
}
