import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import type { Access, operations, Rights } from "../../generated/types.ts";
import { api, isRefusal } from "./api.ts";

/** An access on the page's object, or to `manage` its grants, or to `own` it. */
export type Need = Access | "manage" | "own";

export const NO_RIGHTS: Rights = {
  owner: "",
  accesses: [],
  owns: false,
  manages: false,
  needsTrust: false,
  readsCopy: false,
  unguardedFiles: null,
  trashRetentionSeconds: 0,
};

export type Resource = operations["getRights"]["parameters"]["query"];

/** Null for a resource that the viewer is known to hold nothing on, since asking would put a refusal in the audit log. */
export function useRightsOn(catalog: string, resource: Resource | null): UseQueryResult<Rights> {
  async function fetchRights(): Promise<Rights> {
    if (!resource) return NO_RIGHTS;
    // The page's own request for the object says why it is missing or hidden.
    return api
      .call("getRights", { path: { catalog }, query: resource })
      .catch((error: unknown) => (isRefusal(error) ? NO_RIGHTS : Promise.reject(error)));
  }
  return useQuery({ queryKey: ["rights", catalog, resource], queryFn: fetchRights });
}

export const RightsContext = createContext(NO_RIGHTS);

/** The viewer's rights on the object whose page this is. */
export function useRights(): Rights {
  return useContext(RightsContext);
}

export function meets({ accesses, manages, owns }: Rights, needs: readonly Need[]): boolean {
  return needs.every((need) => (need === "manage" ? manages : need === "own" ? owns : accesses.includes(need)));
}

/** The table's routes answer the viewer with a protected copy. A trusted credential gets one only in a preview. */
export function seesCopy({ needsTrust, readsCopy }: Rights): boolean {
  return needsTrust && readsCopy;
}

/** Whether the viewer may start and cancel the jobs of a table. */
export function mayRunJobs(rights: Rights): boolean {
  return meets(rights, ["UPDATE"]) && !rights.needsTrust;
}
