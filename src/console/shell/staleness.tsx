import { notifyManager, type Query } from "@tanstack/react-query";
import { CloudOff } from "lucide-react";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { userMessage } from "../../client/user-message.ts";
import { timestamp } from "../../expression/quantities.ts";
import { isRefusal, queryClient } from "../data/api.ts";
import { useServerIsDown } from "../data/heartbeat.ts";

const RETRY_MS = 5_000;
/** What the frame around every page fetches. It is as old as the visit, and holds no figures. */
const FRAME: readonly unknown[] = ["sidebar", "getCaller", "warehouse notice"];

const cache = queryClient.getQueryCache();
const subscribe = (listener: () => void): (() => void) => cache.subscribe(notifyManager.batchCalls(listener));

const isShown = ({ queryKey, state }: Query): boolean =>
  state.data !== undefined && !isRefusal(state.error) && !FRAME.includes(queryKey[0]);
const isBehind = (query: Query): boolean => isShown(query) && query.state.error !== null && !query.isStatic();

function oldest(predicate: (query: Query) => boolean): Query["state"] | undefined {
  const states = cache.findAll({ type: "active", predicate }).map(({ state }) => state);
  return states.sort((a, b) => a.dataUpdatedAt - b.dataUpdatedAt)[0];
}

/** Says so while the page shows what could not be fetched again, and as of when that is. */
export function Staleness(): ReactNode {
  const isDown = useServerIsDown();
  const stale = useSyncExternalStore(subscribe, () => oldest(isDown ? isShown : isBehind));
  const failure = isDown ? undefined : stale?.error;
  useEffect(() => {
    if (!failure) return;
    const timer = setTimeout(() => queryClient.refetchQueries({ type: "active", predicate: isBehind }), RETRY_MS);
    return () => clearTimeout(timer);
  }, [failure]);

  if (!isDown && !failure) return null;
  return (
    <div className="stale" role="status" aria-label="Connection">
      <CloudOff size={16} />
      <p>
        <strong>{failure ? "This page could not be refreshed." : "The server is unreachable."}</strong>{" "}
        {failure && `${userMessage(failure)} `}
        {stale && `What you see is as of ${timestamp(stale.dataUpdatedAt)}. `}
        Trying again…
      </p>
    </div>
  );
}
