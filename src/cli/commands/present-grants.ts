import { ApiError } from "../../client/errors.ts";
import { hasExpired } from "../../client/grant-changes.ts";
import { paginate } from "../../client/paging.ts";
import type { Access, PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import type { Session } from "../remote/command.ts";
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
