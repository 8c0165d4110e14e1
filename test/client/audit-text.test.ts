import { expect, it } from "vitest";
import { auditText } from "../../src/client/audit-text.ts";
import { grant, resourceAt, revoke } from "../access/grants.ts";
import { guardedTable } from "../access/guarded-table.ts";
import { useServer } from "../support/server.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer();
const told = async (resource) =>
  (await server.admin.call("listAuditEntries", { query: { resource } })).entries.map(auditText);

it("says who got and lost which access, rule and ownership", async () => {
  const { table, reader, limit, filter, mask } = await guardedTable(server);
  const { principal } = reader;
  await grant(table, "TABLE", "SELECT", reader, { expireTime: "2999-01-01T00:00:00Z" });
  await limit({ excludedColumnNames: ["ssn"] });
  await limit({ columnNames: ["id", "dt"] });
  await revoke(table, "COLUMN", "SELECT", reader);
  await filter();
  await mask("ssn");
  await table.call("dropPolicy", { body: { principal, type: "ROW_FILTER" } });
  await table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: principal } });
  await grant(table, "DATABASE_ALL", "UPDATE", reader);

  const { database, table: name } = table.path;
  expect(await told(`${database}.${name}`)).toEqual([
    "",
    `${principal} got SELECT until 2999-01-01T00:00:00Z`,
    `${principal} got SELECT on all columns but ssn`,
    `${principal} got SELECT on the columns id, dt (was: on all columns but ssn)`,
    `${principal} lost SELECT on the columns id, dt`,
    `${principal} got a row filter: dt = '2030'`,
    `${principal} got a mask on ssn: NULL`,
    `${principal} lost the row filter: dt = '2030'`,
    `${principal} became the owner (was: user:admin)`,
  ]);
  expect(await told(database)).toEqual(["", `${principal} got UPDATE on everything in it`]);
});

it("tells of memberships, privileges, trust and disabling", async () => {
  const { name, principal, tokenId } = await newUser(server);
  const role = await newRole(server, [{ name }]);
  await server.admin.call("alterRole", { path: role, body: { privileges: ["AUDIT"] } });
  await server.admin.call("removeRoleMember", { path: { name: role.name, user: name } });
  for (const trusted of [true, false])
    await server.admin.call("alterToken", { path: { name, tokenId }, body: { trusted } });
  await server.admin.call("alterUser", { path: { name }, body: { disabled: true } });

  const privileges = "Its privileges are now: AUDIT (was: none)";
  expect(await told(role.principal)).toEqual(["", `${principal} joined`, privileges, `${principal} left`]);
  expect(await told(principal)).toEqual([
    "",
    `Got the token with the id ${tokenId}`,
    `${principal} joined`,
    `${principal} left`,
    `The token with the id ${tokenId} is now trusted`,
    `The token with the id ${tokenId} is no longer trusted`,
    "Disabled",
  ]);
});

it.each([
  ["revokePermission", { principal: "role:r", access: "DROP" }, "role:r lost DROP"],
  ["createPolicy", { policy: "COLUMN_MASKING:user:oidc:ann:card" }, "user:oidc:ann got a mask on card"],
  ["dropPolicy", { policy: "ROW_FILTER:role:r" }, "role:r lost the row filter"],
  [
    "dlf:UpdatePermissions",
    { principal: "role:r", set: [], replaced: ["DROP"] },
    "role:r now has no access (was: DROP)",
  ],
  [
    "las:GrantPermission",
    { principals: ["role:r"], principalsCount: 21, grant: "Admin" },
    "role:r and 20 more got Admin",
  ],
])("words the entry of %s, as release 0.1.0 or a vendor's API writes it", (operation, detail, text) => {
  expect(auditText({ operation, detail, outcome: "changed", resourceType: "TABLE" })).toBe(text);
});
