import { uniqueName } from "../../support/tables.ts";
import { ADMIN, ANYONE, anyOf } from "./needs.ts";
import { onRole, onServer, onUser } from "./stages.ts";

async function onAccessKey(server) {
  const scene = await onUser(server);
  const { accessKeyId } = await scene.admin.call("createAccessKey", { body: {} });
  return { ...scene, admin: scene.admin.at({ accessKeyId }) };
}

const SELF = anyOf("self", "admin");
const named = () => ({ name: uniqueName("new") });

export const identityRules = {
  getCaller: { on: onServer, needs: ANYONE },
  listUsers: { on: onServer, needs: ADMIN },
  createUser: { on: onServer, needs: ADMIN, body: named },
  getUser: { on: onUser, needs: ADMIN },
  dropUser: { on: onUser, needs: ADMIN },

  listTokens: { on: onUser, needs: SELF },
  createToken: { on: onUser, needs: SELF, body: {} },
  revokeToken: { on: onUser, needs: SELF },
  listAccessKeys: { on: onUser, needs: SELF },
  createAccessKey: { on: onUser, needs: SELF, body: {} },
  revokeAccessKey: { on: onAccessKey, needs: SELF },

  listRoles: { on: onServer, needs: ADMIN },
  createRole: { on: onServer, needs: ADMIN, body: named },
  getRole: { on: onRole, needs: ADMIN },
  dropRole: { on: onRole, needs: ADMIN },
  listRoleMembers: { on: onRole, needs: ADMIN },
  addRoleMember: { on: onRole, needs: ADMIN },
  removeRoleMember: { on: onRole, needs: ADMIN, prepare: ({ admin }) => admin.call("addRoleMember") },

  listAuditEntries: { on: onServer, needs: ADMIN },
};
