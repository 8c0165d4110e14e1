import { ADMIN_ROLE, PUBLIC_ROLE } from "../../access/caller.ts";
import { bareName } from "../../access/principal-names.ts";
import type { Context } from "../../catalog/core/context.ts";
import {
  browsePrincipals,
  changeMemberships,
  createDescribedRole,
  type Described,
  describeRole,
} from "../../catalog/hive/access/roles.ts";
import { dropPrincipal } from "../../catalog/identities/drop.ts";
import type { Principal, Role } from "../../generated/dlf/types.ts";
import { notFound, unsupported } from "../../paimon/errors.ts";
import type { Handlers } from "./handler.ts";
import { arnOf, type Paging, seconds, tokenAfter, userOf, windowOf } from "./wire-format.ts";

function describe({ principal, displayName = "", description = "", createdAt, updatedAt }: Described): Role {
  return {
    Name: bareName(principal),
    DisplayName: displayName,
    Description: description,
    PrincipalArn: arnOf(principal),
    IsPredefined: Number([ADMIN_ROLE, PUBLIC_ROLE].includes(principal)),
    CreateTime: seconds(createdAt),
    UpdateTime: seconds(updatedAt),
  };
}

async function roleNamed(context: Context, name: string): Promise<Role> {
  const [role] = (await browsePrincipals(context, "role", { size: 1 }, { only: `role:${name}` })).items;
  if (!role) throw notFound("ROLE", name);
  return describe(role);
}

function toPrincipal({ principal }: Pick<Described, "principal">): Principal {
  return { PrincipalArn: arnOf(principal) };
}

function after(paging: Paging, items: readonly Described[]): string {
  return tokenAfter(
    paging,
    items.map(({ principal }) => principal),
  );
}

function usersOf(users: readonly Principal[]): string[] {
  return users.map(({ PrincipalArn }) => userOf(PrincipalArn));
}

export const roleHandlers = {
  CreateRole: ({ Name, DisplayName, Description }, { server }) =>
    createDescribedRole(server, Name, { displayName: DisplayName, description: Description }),
  DeleteRole: ({ RoleName }, { server }) => dropPrincipal(server, "role", RoleName),

  async UpdateRole({ RoleName, RoleInput: { Name, DisplayName, Description } }, { server }) {
    if ((Name || RoleName) !== RoleName) throw unsupported("A role cannot be renamed. Create another.");
    await describeRole(server, RoleName, { displayName: DisplayName, description: Description });
  },

  /** With the first page of its members. */
  async GetRole({ RoleName }, { server }) {
    const role = await roleNamed(server, RoleName);
    const members = await browsePrincipals(server, "user", windowOf({}), { tiedTo: `role:${RoleName}` });
    return { Role: { ...role, Users: members.items.map(toPrincipal) } };
  },

  async ListRoles(input, { server }) {
    const { items } = await browsePrincipals(server, "role", windowOf(input, input.RoleNamePattern));
    return { Roles: items.map(describe), NextPageToken: after(input, items) };
  },

  async ListRoleUsers(input, { server }) {
    const role = await roleNamed(server, input.RoleName);
    const { items } = await browsePrincipals(server, "user", windowOf(input, input.UserNamePattern), {
      tiedTo: `role:${input.RoleName}`,
    });
    return {
      UserRoles: items.map((user) => ({ Role: role, User: toPrincipal(user) })),
      NextPageToken: after(input, items),
    };
  },

  async ListUserRoles(input, { server }) {
    const principal = `user:${userOf(input.PrincipalArn)}`;
    const { items } = await browsePrincipals(server, "role", windowOf(input, input.RoleNamePattern), {
      tiedTo: principal,
    });
    return {
      UserRoles: items.map((role) => ({ Role: describe(role), User: toPrincipal({ principal }) })),
      NextPageToken: after(input, items),
    };
  },

  GrantRoleToUsers: ({ RoleName, Users }, { server }) => changeMemberships(server, "add", [RoleName], usersOf(Users)),
  RevokeRoleFromUsers: ({ RoleName, Users }, { server }) =>
    changeMemberships(server, "remove", [RoleName], usersOf(Users)),
  UpdateRoleUsers: ({ RoleName, Users }, { server }) => changeMemberships(server, "set", [RoleName], usersOf(Users)),
  GrantRolesToUser: ({ User, RoleNames }, { server }) => changeMemberships(server, "add", RoleNames, usersOf([User])),
  RevokeRolesFromUser: ({ User, RoleNames }, { server }) =>
    changeMemberships(server, "remove", RoleNames, usersOf([User])),
} satisfies Handlers<"roles">;
