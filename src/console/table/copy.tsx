import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { api, hasStatus, isRefusal, nullIfMissing } from "../data/api.ts";
import type { TablePath } from "../data/table.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { WithCode } from "../ui/values.tsx";

const RETRY_MS = 3_000;

/** Why the viewer's protected copy is not served yet, or null once it is. */
export function useCopyWait(path: TablePath): UseQueryResult<string | null> {
  return useQuery({
    queryKey: ["copy wait", path],
    queryFn: () =>
      api.call("getLatestSnapshot", { path }).then(
        () => null,
        (error: Error) => (hasStatus(error, 503) ? error.message : nullIfMissing(error)),
      ),
    refetchInterval: ({ state }) => Boolean(state.data) && !isRefusal(state.error) && RETRY_MS,
  });
}

export function NotReady({ children }: { children: string }): ReactNode {
  return (
    <Empty icon={Hourglass} title="Your copy is not ready">
      <WithCode>{children}</WithCode>
    </Empty>
  );
}

export function WhenServed({ path, children }: { path: TablePath; children: ReactNode }): ReactNode {
  return (
    <Loaded query={useCopyWait(path)}>
      {(wait) => (wait === null ? children : <NotReady>{`${wait} This page checks by itself.`}</NotReady>)}
    </Loaded>
  );
}
