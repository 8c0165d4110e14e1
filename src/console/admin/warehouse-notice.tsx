import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Warehouse } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { Notice } from "../ui/states.tsx";

const REFRESH_MS = 60_000;

const TROUBLES: Record<Warehouse["state"], string | undefined> = {
  owned: undefined,
  foreign: "belongs to another deployment",
  unclaimed: "has no owner",
  missing: "is missing",
  unreachable: "cannot be reached",
};

function troubleOf({ state, movedTo }: Warehouse): string | undefined {
  return movedTo ? "has moved elsewhere" : TROUBLES[state];
}

export function WarehouseNotice(): ReactNode {
  const { data } = useQuery({
    queryKey: ["warehouse notice"],
    queryFn: () => api.call("listWarehouses", {}),
    // A dialog waits for every query that it has made stale, and this one waits for all storage.
    staleTime: "static",
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  const [first, ...others] = data?.warehouses.filter(troubleOf) ?? [];
  if (!first) return null;
  return (
    <Notice tone="danger">
      A warehouse of catalog {first.catalog} {troubleOf(first)}
      {others.length > 0 && `, and ${others.length} more ${others.length === 1 ? "needs" : "need"} attention`}.{" "}
      <Link to="/warehouses">See the warehouses</Link>
    </Notice>
  );
}
