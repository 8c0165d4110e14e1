import { describe, expect, test } from "vitest";
import { expired, grant, listGrants, revoke } from "../access/grants.ts";
import { guardedTable, rename } from "../access/guarded-table.ts";
import { newRole, newUser } from "../support/users.ts";
import { dlfClient, keyOf } from "./clients.ts";
import { useDlf } from "./dlf-scene.ts";

const MAPPED = ["staff", "contractors"];
// No JWT is presented, so the issuer is never asked.
const oidc = {
  issuer: "http://127.0.0.1/issuer",
  audience: "lakeward",
  userClaim: "sub",
  groupsClaim: "groups",
  roles: MAPPED.map((role) => ({ group: role, role })),
};
const { server, dlf } = useDlf({ oidc });
const ALL = ["id", "name", "dt", "ssn"];
const LATER = "2999-01-01T00:00:00Z";

async function scene() {
  const guarded = await guardedTable(server);
  const names = { DatabaseName: guarded.table.path.database, TableName: guarded.table.path.table };
  const request = (MetaResource, Accesses, { principal } = guarded.reader) => ({
    Type: "Hive",
    Principal: { PrincipalArn: `acs:ram::1:${principal.replace(":", "/")}` },
    MetaResource,
    Accesses,
  });
  return {
    ...guarded,
    columns: (ColumnNames, to = undefined) =>
      request({ ResourceType: "COLUMN", ColumnResource: { ...names, ColumnNames } }, ["SELECT"], to),
    accesses: (...Accesses) => request({ ResourceType: "TABLE", TableResource: names }, Accesses),
  };
}

describe("concurrent changes to a column grant", () => {
  test("all hold, across replicas", async () => {
    const { limit, listed, columns } = await scene();
    const other = dlfClient(await server.replica(), await keyOf(server, "admin"));
    const each = (action) =>
      Promise.all(["name", "dt", "ssn"].map((name, at) => (at % 2 ? other : dlf).call(action, columns([name]))));
    await limit({ columnNames: ALL });
    await each("RevokePermissions");
    expect(await listed()).toEqual({ columnNames: ["id"] });
    await each("GrantPermissions");
    expect((await listed()).columnNames.toSorted()).toEqual(ALL.toSorted());
  });

  test("do not undo a rename", async () => {
    const { table, limit, listed, columns } = await scene();
    await limit({ columnNames: ["id", "name"] });
    async function renames() {
      for (let round = 0; round < 6; round++) await table.alter(rename(round ? `n${round}` : "name", `n${round + 1}`));
    }
    async function edits() {
      for (let round = 0; round < 3; round++)
        for (const action of ["GrantPermissions", "RevokePermissions"]) await dlf.call(action, columns(["ssn"]));
    }
    await Promise.all([renames(), edits()]);
    expect(await listed()).toEqual({ columnNames: ["id", "n6"] });
  });

  test("do not bring back what Paimon's routes revoke or replace", async () => {
    const { table, reader, limit, listed, columns } = await scene();
    for (let round = 0; round < 4; round++) {
      await limit({ columnNames: ALL });
      await Promise.all([dlf.call("RevokePermissions", columns(["ssn"])), revoke(table, "COLUMN", "SELECT", reader)]);
      expect(await listed()).toBeUndefined();
      await limit({ columnNames: ALL });
      await Promise.all([limit({ columnNames: ["id"] }), dlf.call("RevokePermissions", columns(["ssn"]))]);
      expect(await listed()).toEqual({ columnNames: ["id"] });
    }
  });
});

test("revoking a column by a name that it no longer has is refused", async () => {
  const { table, limit, columns } = await scene();
  await limit({ columnNames: ALL });
  await table.alter(rename("ssn", "social"));
  expect(await dlf.refusal("RevokePermissions", columns(["ssn"]))).toBe("NoSuchObject");
});

describe("taking away the last column", () => {
  test.each([
    ["SELECT", ({ table, reader }) => grant(table, "TABLE", "SELECT", reader)],
    ["UPDATE", ({ table, reader }) => grant(table, "TABLE", "UPDATE", reader)],
    [
      "a role's grant on the database",
      async ({ table, reader }) => grant(table, "DATABASE_ALL", "ALL", await newRole(server, [reader])),
    ],
    ["everyone's column grant", ({ limit }) => limit({ columnNames: ALL }, { principal: "role:public" })],
  ])("is refused if %s would then show the others", async (_, giveAccess) => {
    const guarded = await scene();
    const { limit, readable, columns } = guarded;
    await limit({ columnNames: ["id"] });
    await giveAccess(guarded);
    expect(await dlf.refusal("RevokePermissions", columns(["id"]))).toBe("InvalidObject");
    expect(await dlf.refusal("UpdatePermissions", { ...columns(["id"]), Accesses: [] })).toBe("InvalidObject");
    expect(await readable(ALL)).toEqual(["id"]);
  });

  test("of a role is refused only while one of its members has other access", async () => {
    const { table, reader, limit, listed, columns } = await scene();
    const role = await newRole(server, [reader]);
    await limit({ columnNames: ["id"] }, role);
    for (const user of [reader, await newUser(server)]) await grant(table, "TABLE", "SELECT", user);
    expect(await dlf.refusal("RevokePermissions", columns(["id"], role))).toBe("InvalidObject");
    await revoke(table, "TABLE", "SELECT", reader);
    await dlf.call("RevokePermissions", columns(["id"], role));
    expect(await listed()).toBeUndefined();
  });

  test("is refused if the identity provider could give one user that role and another with access", async () => {
    const { table, limit, columns } = await scene();
    for (const name of MAPPED) await server.admin.call("createRole", { body: { name } });
    const [staff, contractors] = MAPPED.map((name) => ({ principal: `role:${name}` }));
    await grant(table, "TABLE", "SELECT", staff);
    await limit({ columnNames: ["id"] }, contractors);
    expect(await dlf.refusal("RevokePermissions", columns(["id"], contractors))).toBe("InvalidObject");
  });
});

test("an expired column grant is listed without an access, outlasts a revoke, and is not revived by a grant", async () => {
  const { table, reader, limit, readable, columns } = await scene();
  await expired(server, (terms) => limit({ columnNames: ["id", "name"] }, reader, terms));
  const { Type, Principal, MetaResource } = columns(["id", "name"]);
  expect((await dlf.call("ListPermissions", { Type, Principal })).PrincipalResourcePermissionsList).toMatchObject([
    { MetaResource, Accesses: [] },
  ]);
  await dlf.call("RevokePermissions", columns(["name"]));
  expect(await readable(ALL)).toEqual([]);
  await grant(table, "TABLE", "SELECT", reader);
  expect(await readable(ALL)).toEqual(["id"]);
  await revoke(table, "TABLE", "SELECT", reader);
  await dlf.call("GrantPermissions", columns(["dt"]));
  expect(await readable(ALL)).toEqual(["dt"]);
});

test("granting again keeps an expiry, which DLF cannot name", async () => {
  const { table, reader, limit, columns, accesses } = await scene();
  await grant(table, "TABLE", "SELECT", reader, { expireTime: LATER });
  await limit({ columnNames: ["id"] }, reader, { expireTime: LATER });
  await dlf.call("GrantPermissions", accesses("SELECT"));
  await dlf.call("UpdatePermissions", accesses("SELECT", "UPDATE"));
  await dlf.call("GrantPermissions", columns(["dt"]));
  const expiries = async (type) => (await listGrants(table, type)).permissions.map(({ expireTime }) => expireTime);
  expect([await expiries("TABLE"), await expiries("COLUMN")]).toEqual([[LATER, undefined], [LATER]]);
});
