import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { paginate } from "../../client/paging.ts";
import type { Catalog, Rights } from "../../generated/types.ts";
import { api, nullIfMissing } from "../data/api.ts";
import { collect } from "../data/collect.ts";
import { useRightsOn } from "../data/rights.ts";
import { CONSOLE_PATH } from "../session/addresses.ts";
import { useCaller } from "../session/session.ts";

/** Only the name is known of a catalog in which the viewer holds no more than some tables. */
export type KnownCatalog = Pick<Catalog, "name"> & Partial<Catalog>;

function key(user: string): string {
  return `${CONSOLE_PATH}:catalogs:${user}`;
}

function opened(user: string): string[] {
  return localStorage.getItem(key(user))?.split(",") ?? ["default"];
}

/** Rejects if there is no such catalog. */
export async function openCatalog(user: string, name: string): Promise<void> {
  await api.call("getConfig", { query: { warehouse: name } });
  localStorage.setItem(key(user), [...new Set([...opened(user), name])].join());
}

async function knownCatalogs(user: string, admin: boolean): Promise<KnownCatalog[]> {
  const listed = await collect(paginate("catalogs", (pageToken) => api.call("listCatalogs", { query: { pageToken } })));
  const others = admin ? [] : opened(user).filter((name) => !listed.some((catalog) => catalog.name === name));
  const configs = await Promise.all(
    others.map((warehouse) => api.call("getConfig", { query: { warehouse } }).catch(nullIfMissing)),
  );
  return [...listed, ...others.filter((_, at) => configs[at]).map((name) => ({ name }))];
}

/** The server lists a catalog only to those with an access on it as a whole, so others open theirs by name. */
export function useCatalogs(): UseQueryResult<KnownCatalog[]> {
  const { name, admin } = useCaller();
  return useQuery({ queryKey: ["sidebar", "catalogs"], queryFn: () => knownCatalogs(name, admin) });
}

/** Whether the viewer has an access on the catalog as a whole, and so may see its settings. */
export function useIsListed(catalog: string): boolean {
  const { admin } = useCaller();
  const { data = [] } = useCatalogs();
  return admin || data.some(({ name, owner }) => name === catalog && owner !== undefined);
}

export function useCatalogRights(catalog: string): UseQueryResult<Rights> {
  return useRightsOn(catalog, useIsListed(catalog) ? { type: "CATALOG" } : null);
}
