import { scopeText } from "../../client/maintenance-text.ts";
import { links } from "../data/links.ts";
import { type BranchName, MAIN } from "../data/table.ts";

/** A catalog, a database in it, or a table in that. */
export interface Place {
  readonly catalog: string;
  readonly database?: string;
  readonly table?: string;
}

/** How the operations on policies and jobs name a place. */
export function inputOf({ catalog, database, table }: Place): {
  path: { catalog: string };
  query: Omit<Place, "catalog">;
} {
  return { path: { catalog }, query: { database, table } };
}

/** Undefined for a catalog. */
export function parentOf({ catalog, database, table }: Place): Place | undefined {
  if (database === undefined) return undefined;
  return table === undefined ? { catalog } : { catalog, database };
}

export function maintenanceLink({ catalog, database, table }: Place): string {
  if (database === undefined) return `${links.catalog(catalog)}/maintenance`;
  const page =
    table === undefined ? links.database(catalog, database) : links.member(catalog, database, "tables", table);
  return `${page}/maintenance`;
}

/** Where a job runs, such as `branch fix of table sales.orders`. */
export function whereText(name: BranchName): string {
  return name.branch === MAIN ? scopeText(name) : `branch ${name.branch} of ${scopeText(name)}`;
}
