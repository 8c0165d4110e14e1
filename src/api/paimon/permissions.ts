import { grant, listGrants, revoke } from "../../catalog/permissions/grants.ts";
import { createPolicy, dropPolicy, listPolicies, replacePolicy } from "../../catalog/policies/policies.ts";
import { authorizeQuery } from "../../catalog/policies/query-auth.ts";
import type { Handlers } from "../handler.ts";
import { pagedSparsely } from "../paged.ts";

export const permissionHandlers = {
  listPermissions: ({ catalog, query: { resourceType: type, database, table, view, function: name, ...query } }) =>
    pagedSparsely("permissions", listGrants(catalog, { type, database, table, view, function: name }, query)),
  grantPermission: ({ catalog, body }) => grant(catalog, body),
  revokePermission: ({ catalog, body }) => revoke(catalog, body),
  listPolicies: ({ catalog, table, query }) => pagedSparsely("policies", listPolicies(catalog, table, query)),
  createPolicy: ({ catalog, table, body }) => createPolicy(catalog, table, body),
  replacePolicy: ({ catalog, table, body }) => replacePolicy(catalog, table, body),
  dropPolicy: ({ catalog, table, body }) => dropPolicy(catalog, table, body),
  authTableQuery: ({ catalog, table, body, engine }) =>
    authorizeQuery(catalog, table, body.select, engine !== undefined),
} satisfies Handlers<"permissions" | "policies"> & Pick<Handlers<"dataAccess">, "authTableQuery">;
