import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { paginate } from "../../client/paging.ts";
import type { Engine } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { collect } from "../data/collect.ts";
import { useCaller } from "../session/session.ts";
import type { Choice } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";

export function useEngines(): UseQueryResult<Engine[]> {
  return useQuery({
    queryKey: ["engines"],
    queryFn: () => collect(paginate("engines", (pageToken) => api.call("listEngines", { query: { pageToken } }))),
  });
}

export function engineChoices(engines: readonly Engine[]): Choice[] {
  return engines.map(({ name, kind }) => [name, `${name} (${kind})`]);
}

export function NoEngine(): ReactNode {
  const { admin } = useCaller();
  return (
    <Notice>
      No engine is registered to run jobs. {admin ? "You" : "An administrator"} can start one that needs only Java with{" "}
      <code>lakeward engines local</code>, or {admin ? <Link to="/engines">register</Link> : "register"} a Flink SQL
      Gateway or a Spark Connect server.
    </Notice>
  );
}
