import * as credentials from "../../catalog/identities/credentials.ts";
import { dropPrincipal } from "../../catalog/identities/drop.ts";
import * as roles from "../../catalog/identities/roles.ts";
import * as users from "../../catalog/identities/users.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const identityHandlers = {
  getCaller: ({ server }) => users.getCaller(server),
  listUsers: ({ server, query }) => paged("users", users.listUsers(server, query)),
  createUser: ({ server, body }) => users.createUser(server, body.name),
  getUser: ({ server, path }) => users.getUser(server, path.name),
  alterUser: ({ server, path, body }) => users.setDisabled(server, path.name, body.disabled),
  dropUser: ({ server, path, query }) => dropPrincipal(server, "user", path.name, query.successor),

  listTokens: ({ server, path, query }) => paged("tokens", credentials.listTokens(server, path.name, query)),
  createToken: ({ server, path, body }) => credentials.createToken(server, path.name, body),
  alterToken: ({ server, path, body }) => credentials.markToken(server, path.name, path.tokenId, body.trusted),
  revokeToken: ({ server, path }) => credentials.revokeToken(server, path.name, path.tokenId),
  listAccessKeys: ({ server, path, query }) =>
    paged("accessKeys", credentials.listAccessKeys(server, path.name, query)),
  createAccessKey: ({ server, path, body }) => credentials.createAccessKey(server, path.name, body),
  alterAccessKey: ({ server, path, body }) =>
    credentials.markAccessKey(server, path.name, path.accessKeyId, body.trusted),
  revokeAccessKey: ({ server, path }) => credentials.revokeAccessKey(server, path.name, path.accessKeyId),

  listRoles: ({ server, query }) => paged("roles", roles.listRoles(server, query)),
  createRole: ({ server, body }) => roles.createRole(server, body),
  getRole: ({ server, path }) => roles.getRole(server, path.name),
  alterRole: ({ server, path, body }) => roles.setPrivileges(server, path.name, body.privileges),
  dropRole: ({ server, path, query }) => dropPrincipal(server, "role", path.name, query.successor),
  listRoleMembers: ({ server, path, query }) => paged("members", roles.listMembers(server, path.name, query)),
  addRoleMember: ({ server, path }) => roles.addMember(server, path.name, path.user),
  removeRoleMember: ({ server, path }) => roles.removeMember(server, path.name, path.user),
} satisfies Handlers<"users" | "roles">;
