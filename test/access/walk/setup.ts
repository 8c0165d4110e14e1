import { uniqueName } from "../../support/tables.ts";
import { ADMIN } from "./needs.ts";
import { onServer, onTable } from "./stages.ts";

export const setupRules = {
  listObjectSetups: { on: onTable, needs: ADMIN },
  checkSetup: { on: onServer, needs: ADMIN, body: { checks: [] }, reads: true },
  changeAccess: {
    on: onServer,
    needs: ADMIN,
    body: () => ({ changes: [{ operation: "createUser", name: uniqueName("user") }] }),
  },
};
