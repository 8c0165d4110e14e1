import { uniqueName } from "../../support/tables.ts";
import { ADMIN, all, anyOf } from "./needs.ts";
import { onCatalog, onDatabase, onFunction, onTable, onView } from "./stages.ts";

/** Adds a role that nobody holds, so that what it is given changes nobody's rights. */
function withGrantee(stage) {
  return async (server) => {
    const { name } = await server.admin.call("createRole", { body: { name: uniqueName("grantee") } });
    return { ...(await stage(server)), principal: `role:${name}` };
  };
}

const onShared = withGrantee(onTable);
const toManage = (place) => anyOf(`${place}:GRANT`, "CATALOG:GRANT");
const dropOn =
  (place) =>
  ({ places, principal }) => ({ resource: places[place], access: "DROP", principal });
const mask = ({ principal }) => ({ principal, columnMask: { onColumn: "name", transform: '{"name":"NULL"}' } });
const reading = anyOf("TABLE:SELECT", "COLUMN:SELECT");
const protecting =
  (value) =>
  ({ places }) => ({ resource: places.TABLE, protected: value });

export const permissionRules = {
  listPermissions: {
    on: onTable,
    needs: toManage("TABLE"),
    query: ({ database }) => ({ resourceType: "TABLE", database, table: "t" }),
  },
  grantPermission: [
    { on: withGrantee(onCatalog), needs: all("CATALOG:GRANT"), body: dropOn("CATALOG") },
    { on: withGrantee(onDatabase), needs: toManage("DATABASE"), body: dropOn("DATABASE") },
    { on: onShared, needs: toManage("TABLE"), body: dropOn("TABLE") },
    { on: withGrantee(onView), needs: toManage("VIEW"), body: dropOn("VIEW") },
    { on: withGrantee(onFunction), needs: toManage("FUNCTION"), body: dropOn("FUNCTION") },
    {
      on: onShared,
      needs: toManage("TABLE"),
      body: ({ places, principal }) => ({
        resource: places.COLUMN,
        access: "SELECT",
        principal,
        columns: { columnNames: ["id"] },
      }),
    },
    {
      on: onShared,
      needs: all("CATALOG:GRANT"),
      body: ({ database, principal }) => ({ resource: { type: "DATABASE_ALL", database }, access: "DROP", principal }),
    },
  ],
  revokePermission: {
    on: onShared,
    needs: toManage("TABLE"),
    prepare: (scene) => scene.admin.call("grantPermission", { body: dropOn("TABLE")(scene) }),
    body: dropOn("TABLE"),
  },

  listPolicies: { on: onTable, needs: toManage("TABLE") },
  createPolicy: { on: onShared, needs: toManage("TABLE"), body: mask },
  replacePolicy: {
    on: onShared,
    needs: toManage("TABLE"),
    prepare: (scene) => scene.admin.call("createPolicy", { body: mask(scene) }),
    body: mask,
  },
  dropPolicy: {
    on: onShared,
    needs: toManage("TABLE"),
    prepare: (scene) => scene.admin.call("createPolicy", { body: mask(scene) }),
    body: ({ principal }) => ({ type: "COLUMN_MASKING", principal, column: "name" }),
  },

  authTableQuery: { on: onTable, needs: reading, body: { select: ["id"] }, reads: true },
  getTableToken: { on: onTable, needs: [...reading, ...all("TABLE:UPDATE")] },

  setOwner: {
    on: onShared,
    needs: all("TABLE:owner"),
    body: ({ places, principal }) => ({ resource: places.TABLE, owner: principal }),
  },
  setProtection: [
    { on: onTable, needs: all("TABLE:ALTER"), body: protecting(true) },
    { on: onTable, needs: ADMIN, body: protecting(false) },
  ],
  repairStatistics: { on: onTable, needs: anyOf("TABLE:UPDATE", "TABLE:ALTER"), body: {} },
};
