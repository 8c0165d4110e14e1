import { ApiError } from "../../client/errors.ts";
import { hasExpired } from "../../client/grant-changes.ts";
import { paginate } from "../../client/paging.ts";
import type { Access, PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import type { Session } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { collect } from "../remote/output.ts";

type Connection = Pick<Session<object>, "call" | "at">;

export function grantsOn(
  { call, at }: Connection,
  { type: resourceType, ...locator }: PermissionResource,
  only: { principal?: string; access?: Access } = {},
): Promise<PermissionAssignment[]> {
  return collect(
    paginate("permissions", (pageToken) =>
      call("listPermissions", { path: at, query: { resourceType, ...locator, ...only, pageToken } }),
    ),
  );
}

/** Refuses a name that no branch has, as the server would, so that nobody is first asked what it reveals. */
export async function checkColumns(
  { call, at }: Connection,
  { database = "", table = "" }: PermissionResource,
  names: readonly string[],
): Promise<void> {
  const path = { ...at, database, table };
  let unknown = names;
  try {
    for (const branch of new Set(["main", ...(await call("listBranches", { path })).branches])) {
      const { schema } = await call("getTable", { path: { ...path, table: `${table}$branch_${branch}` } });
      unknown = unknown.filter((name) => !schema.fields.some((field) => field.name === name));
      if (unknown.length === 0) return;
    }
  } catch (error) {
    // GRANT on the catalog manages a table without showing its columns.
    if (error instanceof ApiError && error.status === 403) return;
    throw error;
  }
  const hint = unknown[0]?.includes(",") ? " Repeat the flag for each column." : "";
  throw new CommandError(`The table has no column ${JSON.stringify(unknown[0])}.${hint}`, EXIT.notFound);
}

/**
 * False only if no other grant could let a holder of this column grant read the table. Who holds a role is not known
 * here, so any role may meet any principal.
 */
export async function mayReadOtherwise(
  session: Connection,
  { resource, principal }: PermissionAssignment,
): Promise<boolean> {
  const scopes: PermissionResource[] = [
    resource,
    { ...resource, type: "TABLE" },
    { type: "DATABASE_ALL", database: resource.database },
    { type: "CATALOG_ALL" },
  ];
  const admits = (other: PermissionAssignment): boolean =>
    ["SELECT", "UPDATE", "ALL"].includes(other.access) &&
    !hasExpired(other) &&
    (other.principal === principal
      ? !other.columns
      : [principal, other.principal].some((one) => one.startsWith("role:")));
  try {
    return (await Promise.all(scopes.map((scope) => grantsOn(session, scope)))).flat().some(admits);
  } catch (error) {
    // Someone who manages one table may not list the grants above it.
    if (error instanceof ApiError && error.status === 403) return true;
    throw error;
  }
}
