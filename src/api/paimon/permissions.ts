import { grant, listGrants, revoke } from "../../catalog/permissions/grants.ts";
import { createPolicy, dropPolicy, listPolicies } from "../../catalog/policies/policies.ts";
import { authorizeQuery } from "../../catalog/policies/query-auth.ts";
import { tableRef } from "../../catalog/state/ref.ts";
import type { Handlers } from "../handler.ts";
import { pagedSparsely } from "../paged.ts";

export const permissionHandlers = {
  listPermissions: ({ catalog, query: { resourceType: type, database, table, view, function: name, ...query } }) =>
    pagedSparsely("permissions", listGrants(catalog, { type, database, table, view, function: name }, query)),
  grantPermission: ({ catalog, body }) => grant(catalog, body),
  revokePermission: ({ catalog, body }) => revoke(catalog, body),
  listPolicies: ({ catalog, path, query }) => pagedSparsely("policies", listPolicies(catalog, tableRef(path), query)),
  createPolicy: ({ catalog, path, body }) => createPolicy(catalog, tableRef(path), body),
  dropPolicy: ({ catalog, path, body }) => dropPolicy(catalog, tableRef(path), body),
  authTableQuery: ({ catalog, path, body }) => authorizeQuery(catalog, tableRef(path), body.select),
} satisfies Handlers<"permissions" | "policies"> & Pick<Handlers<"dataAccess">, "authTableQuery">;
