import { useParams } from "react-router";

export type MemberKind = "tables" | "views" | "semantic-views" | "functions";

/** The router decodes `%2F` twice, and URLs resolve `.` and `..`, so a name's `%` and such dots are escaped twice. */
function segment(name: string): string {
  return encodeURIComponent(name.replaceAll("%", "%25").replace(/^\.(?=\.?$)/, "%2E"));
}

/** The name that a route parameter stands for. Empty outside its route. */
export function useName(parameter: "catalog" | "database" | "name"): string {
  return (useParams()[parameter] ?? "").replaceAll(/%25|%2E/g, decodeURIComponent);
}

export const links = {
  catalog: (catalog: string): string => `/catalogs/${segment(catalog)}`,
  database: (catalog: string, database: string): string => `${links.catalog(catalog)}/databases/${segment(database)}`,
  member: (catalog: string, database: string, kind: MemberKind, name: string): string =>
    `${links.database(catalog, database)}/${kind}/${segment(name)}`,
  search: (catalog: string, q: string, kind = ""): string =>
    `${links.catalog(catalog)}/search?${new URLSearchParams({ q, ...(kind && { kind }) })}`,
  user: (name: string): string => `/users/${segment(name)}`,
  webhook: (name: string): string => `/webhooks/${segment(name)}`,
  role: (name: string): string => `/roles/${segment(name)}`,
};
