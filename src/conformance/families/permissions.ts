import type { PermissionAssignment } from "../../generated/types.ts";
import { type Check, optional } from "../check.ts";
import { expectList } from "../pages.ts";
import { oneOf } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { addTable, newTable, QUERY_AUTH } from "../samples.ts";

function selectOn({ database, table, principal }: Probe, type: "TABLE" | "COLUMN" = "TABLE"): PermissionAssignment {
  return { resource: { type, database, table }, access: "SELECT", principal };
}

function expectGrants(probe: Probe, pattern: unknown): Promise<void> {
  const { database, table, principal } = probe;
  const query = { resourceType: "TABLE", database, table, principal, access: "SELECT" } as const;
  return expectList(
    probe,
    "permissions",
    (pageToken) => probe.call("listPermissions", { query: { ...query, pageToken } }),
    pattern,
  );
}

export const permissionChecks: Check[] = [
  optional(
    "permissions.lifecycle",
    "A grant is made, replaced, listed and revoked. Revoking it again succeeds.",
    "Spark's grant_permission, list_permissions and revoke_permission, from 2.1.",
    async (probe) => {
      const table = await newTable(probe);
      const body = selectOn(table);
      await table.call("grantPermission", { body });
      await table.call("grantPermission", { body: { ...body, expireTime: "2099-01-01T00:00:00Z" } });
      await expectGrants(table, [{ ...body, expireTime: oneOf("2099-01-01T00:00:00Z", "2099-01-01T00:00:00.000Z") }]);
      await table.call("revokePermission", { body });
      await table.call("revokePermission", { body });
      await expectGrants(table, []);
    },
  ),
  optional(
    "permissions.follow-object",
    "A grant follows its table through a rename, and does not pass to a new table of the old name.",
    "Clients never move or remove grants themselves.",
    async (probe) => {
      const table = await newTable(probe);
      await table.call("grantPermission", { body: selectOn(table) });
      await table.call("renameTable", { body: { source: table.identifier(), destination: table.identifier("sales") } });
      const renamed = table.at({ table: "sales" });
      await expectGrants(renamed, [selectOn(renamed)]);
      await expectGrants(await addTable(table, table.table), []);
    },
  ),
  optional(
    "permissions.columns",
    "A read beyond a column grant is 403.",
    "Engines send the columns that they read, and null for all.",
    async (probe) => {
      const table = await newTable(probe, QUERY_AUTH);
      await table.call("grantPermission", { body: { ...selectOn(table, "COLUMN"), columns: { columnNames: ["id"] } } });
      await table.call("authTableQuery", { body: { select: ["id"] } });
      for (const select of [["id", "city"], null])
        await table.refuse("authTableQuery", { body: { select } }, { code: 403 });
    },
  ),
];
