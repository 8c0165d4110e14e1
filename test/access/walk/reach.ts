import { AUDIT } from "./needs.ts";
import { onRole, onServer, onTable, onUser } from "./stages.ts";

export const reachRules = {
  explainAccess: {
    on: onTable,
    needs: AUDIT,
    body: ({ places }) => ({ user: "admin", resource: places.TABLE, access: "SELECT" }),
    reads: true,
  },
  listUserReach: { on: onUser, needs: AUDIT },
  listRoleReach: { on: onRole, needs: AUDIT },
  listNarrowedReaders: { on: onServer, needs: AUDIT },
};
