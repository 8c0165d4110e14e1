import { useSyncExternalStore } from "react";
import { SERVER_URI } from "../session/addresses.ts";
import { isOutage, queryClient } from "./api.ts";

// A page that is left open asks for nothing, so only this notices that the server has gone, or is back.

const EVERY_MS = 10_000;
const WHILE_DOWN_MS = 2_000;
const PATIENCE_MS = 8_000;

const listeners = new Set<() => void>();
let isDown = false;
let isAsking = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A proxy that does not pass this path on answers with a 4xx, which says nothing against the server. */
function answers(): Promise<boolean> {
  return fetch(`${SERVER_URI}/health/ready`, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => status < 500,
    () => false,
  );
}

async function beat(): Promise<void> {
  if (isAsking || document.hidden) return;
  clearTimeout(timer);
  isAsking = true;
  const wasDown = isDown;
  isDown = !(await answers());
  isAsking = false;
  timer = setTimeout(beat, isDown ? WHILE_DOWN_MS : EVERY_MS);
  if (wasDown && !isDown) void queryClient.invalidateQueries();
  for (const listener of listeners) listener();
}

export function startHeartbeat(): void {
  timer = setTimeout(beat, EVERY_MS);
  document.addEventListener("visibilitychange", beat);
  queryClient.getQueryCache().subscribe((event) => {
    if (event.type === "updated" && event.action.type === "error" && isOutage(event.action.error)) void beat();
  });
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useServerIsDown(): boolean {
  return useSyncExternalStore(subscribe, () => isDown);
}
