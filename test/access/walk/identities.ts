import { uniqueName } from "../../support/tables.ts";
import { ADMIN, ANYONE, AUDIT, anyOf } from "./needs.ts";
import { onRole, onServer, onUser } from "./stages.ts";

async function onAccessKey(server) {
  const scene = await onUser(server);
  const { accessKeyId } = await scene.admin.call("createAccessKey", { body: {} });
  return { ...scene, admin: scene.admin.at({ accessKeyId }) };
}

const SELF = anyOf("self", "admin");
const SELF_OR_AUDIT = [...anyOf("self"), ...AUDIT];
const named = () => ({ name: uniqueName("new") });
const ISSUE = [
  { on: onUser, needs: SELF, body: {} },
  { on: onUser, needs: ADMIN, body: { trusted: true } },
];

export const identityRules = {
  getCaller: { on: onServer, needs: ANYONE },
  listUsers: { on: onServer, needs: AUDIT },
  createUser: { on: onServer, needs: ADMIN, body: named },
  getUser: { on: onUser, needs: AUDIT },
  alterUser: { on: onUser, needs: ADMIN, body: { disabled: true } },
  dropUser: { on: onUser, needs: ADMIN },

  listTokens: { on: onUser, needs: SELF_OR_AUDIT },
  createToken: ISSUE,
  alterToken: { on: onUser, needs: ADMIN, body: { trusted: true } },
  revokeToken: { on: onUser, needs: SELF },
  listAccessKeys: { on: onUser, needs: SELF_OR_AUDIT },
  createAccessKey: ISSUE,
  alterAccessKey: { on: onAccessKey, needs: ADMIN, body: { trusted: true } },
  revokeAccessKey: { on: onAccessKey, needs: SELF },

  listRoles: { on: onServer, needs: AUDIT },
  createRole: { on: onServer, needs: ADMIN, body: named },
  getRole: { on: onRole, needs: AUDIT },
  alterRole: { on: onRole, needs: ADMIN, body: { privileges: ["AUDIT"] } },
  dropRole: { on: onRole, needs: ADMIN },
  listRoleMembers: { on: onRole, needs: AUDIT },
  addRoleMember: { on: onRole, needs: ADMIN },
  removeRoleMember: { on: onRole, needs: ADMIN, prepare: ({ admin }) => admin.call("addRoleMember") },

  listAuditEntries: { on: onServer, needs: AUDIT },
};
