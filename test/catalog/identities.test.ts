import { describe, expect, test } from "vitest";
import { tokens } from "../../src/db/schema/principals.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer();

const grant = (principal, access, resource, more = {}) =>
  server.admin.call("grantPermission", { body: { principal, access, resource, ...more } });

async function allPages(operation, key, path = {}) {
  const items = [];
  let pageToken: string | undefined;
  do {
    const page = await server.admin.call(operation, { path, query: { maxResults: 2, pageToken } });
    items.push(...page[key]);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return items;
}

describe("users and roles", () => {
  test("a token names its user and their roles", async () => {
    const user = await newUser(server, "Zoë O'Neil+50%/x");
    const role = await newRole(server, [user]);
    expect(await user.api.call("getCaller")).toEqual({
      name: user.name,
      roles: ["public", role.name],
      admin: false,
      privileges: [],
      trusted: false,
    });
    const stored = await server.admin.call("getUser", { path: { name: user.name } });
    expect(stored).toMatchObject({ name: user.name, roles: [role.name], createdBy: "admin" });
  });

  test("users, roles and members are paged in order, each kind apart", async () => {
    const users = await Promise.all(["p3", "p1", "__proto__", "p2"].map((name) => newUser(server, name)));
    await newRole(server, users, "p1");
    expect(await allPages("listRoleMembers", "members", { name: "p1" })).toEqual(["__proto__", "p1", "p2", "p3"]);
    const listed = (await allPages("listUsers", "users")).filter(({ roles }) => roles.includes("p1"));
    expect(listed.map(({ name }) => name)).toEqual(["__proto__", "p1", "p2", "p3"]);
    const roles = (await allPages("listRoles", "roles")).map(({ name }) => name);
    expect(roles.filter((name) => !name.startsWith("role_"))).toEqual(["admin", "p1", "public"]);
  });

  test.each([" ", "a ", "role:admin", "system:lakeward", "oidc:", "..", "a\0", "ad\u200bmin", "\ud800"])(
    "%j is refused as a name",
    async (name) => {
      expect((await server.admin.fail("createUser", { body: { name } })).status).toBe(400);
      expect((await server.admin.fail("createRole", { body: { name } })).status).toBe(400);
    },
  );

  test("a taken name is 409 and a missing one 404", async () => {
    expect((await server.admin.fail("createUser", { body: { name: "admin" } })).status).toBe(409);
    const noUser = await server.admin.fail("addRoleMember", { path: { name: "admin", user: "nobody" } });
    expect(noUser).toMatchObject({ status: 404, resourceType: "USER" });
    const noRole = await server.admin.fail("addRoleMember", { path: { name: "nothing", user: "admin" } });
    expect(noRole).toMatchObject({ status: 404, resourceType: "ROLE" });
  });

  test.each([
    ["dropUser", { name: "admin" }],
    ["dropRole", { name: "admin" }],
    ["dropRole", { name: "public" }],
    ["removeRoleMember", { name: "public", user: "admin" }],
    ["removeRoleMember", { name: "admin", user: "admin" }],
  ])("%s %j is refused", async (operation, path) => {
    expect((await server.admin.fail(operation, { path })).status).toBe(400);
  });

  test("of administrators who all resign at once, exactly one stays, and an outside one does not count", async () => {
    const other = await server.replica();
    const admins = await Promise.all(Array.from({ length: 6 }, () => newUser(server)));
    await server.admin.call("createUser", { body: { name: "oidc:boss" } });
    for (const { name } of [...admins, { name: "oidc:boss" }]) {
      await server.admin.call("addRoleMember", { path: { name: "admin", user: name } });
    }
    await server.admin.call("removeRoleMember", { path: { name: "admin", user: "admin" } });
    expect(await server.admin.call("getCaller")).toMatchObject({ name: "admin", admin: false });

    const outcomes = await Promise.allSettled(
      admins.map(({ api, name }, index) =>
        index % 2
          ? api.call("dropUser", { path: { name } })
          : api.via(other).call("removeRoleMember", { path: { name: "admin", user: name } }),
      ),
    );
    const refusals = outcomes.flatMap(({ reason }) => reason ?? []);
    expect(refusals).toMatchObject([{ status: 400, message: expect.stringContaining("last administrator") }]);
    const last = admins[outcomes.findIndex(({ reason }) => reason)];
    await last.api.call("addRoleMember", { path: { name: "admin", user: "admin" } });
  });

  test("a dropped user's objects pass to the role admin, and a new user of that name has nothing", async () => {
    const old = await newUser(server);
    await newRole(server, [old]);
    await grant(old.principal, "CREATEDATABASE", { type: "CATALOG" });
    const { path } = await newDatabase(old.api);
    await server.admin.call("dropUser", { path: { name: old.name } });
    expect((await server.admin.call("getDatabase", { path })).owner).toBe("role:admin");

    const { api } = await newUser(server, old.name);
    expect((await old.api.fail("getCaller")).status).toBe(401);
    expect((await api.call("getCaller")).roles).toEqual(["public"]);
    expect((await api.fail("getDatabase", { path })).status).toBe(403);
    expect((await api.fail("createDatabase", { body: { name: "again" } })).status).toBe(403);
  });

  const isNull = {
    kind: "LEAF",
    transform: { name: "FIELD_REF", fieldRef: { index: 1, name: "name", type: "STRING" } },
    function: "IS_NULL",
    literals: [],
  };
  test.each([
    [
      "row filter",
      (principal, { database, table }) =>
        server.admin.call("createPolicy", {
          path: { database, table },
          body: { principal, rowFilter: { predicate: JSON.stringify(isNull) } },
        }),
    ],
    [
      "column grant",
      (principal, { database, table }) =>
        grant(principal, "SELECT", { type: "COLUMN", database, table }, { columns: { columnNames: ["id"] } }),
    ],
  ])("a role or an outside user stays while a %s narrows it, even from the trash", async (_, narrow) => {
    const api = (await newDatabase(server.admin)).at({ table: "t" });
    const { database } = api.path;
    const schema = { fields: FIELDS, partitionKeys: [], primaryKeys: [], options: { "query-auth.enabled": "true" } };
    await api.call("createTable", { body: { identifier: { database, object: "t" }, schema } });
    const { id } = await api.call("getTable");
    const [role, local] = [await newRole(server), await newUser(server)];
    const outside = await api.call("createUser", { body: { name: `oidc:${database}` } });
    for (const principal of [role.principal, local.principal, `user:${outside.name}`])
      await narrow(principal, api.path);

    await api.call("dropUser", { path: { name: local.name } });
    expect((await api.fail("dropUser", { path: { name: outside.name } })).message).toContain(
      `${database}.t in catalog`,
    );
    await api.call("dropTable");
    expect((await api.fail("dropRole", { path: { name: role.name } })).message).toContain("in the trash");
    await api.call("purgeFromTrash", { path: { id } });
    await api.call("dropRole", { path: { name: role.name } });
  });
});

describe("tokens", () => {
  test("a user rotates their own token, and the old one ends on every replica at once", async () => {
    const { api, name, tokenId } = await newUser(server);
    const elsewhere = api.via(await server.replica());
    await elsewhere.call("getCaller");
    const { token, ...shown } = await api.call("createToken", { path: { name }, body: { description: "a\0é" } });
    await api.call("revokeToken", { path: { name, tokenId } });

    expect((await elsewhere.fail("getCaller")).status).toBe(401);
    expect((await elsewhere.as(token).call("listTokens", { path: { name } })).tokens).toEqual([shown]);
    expect(shown).toMatchObject({ description: "a\0é", expiresAt: null });
    const traces = [
      await server.services.db.select().from(tokens),
      server.logs,
      await server.admin.call("listAuditEntries"),
    ];
    expect(JSON.stringify(traces)).not.toContain(token);
  });

  test("a token in use stops at its expiry, and one cannot be born expired", async () => {
    const { api, name } = await newUser(server);
    const expiresAt = server.services.now() + 3_600_000;
    const { token } = await api.call("createToken", { path: { name }, body: { expiresAt } });
    await api.as(token).call("getCaller");
    server.advance(3_600_000);
    expect(await api.as(token).fail("getCaller")).toMatchObject({
      status: 401,
      message: expect.stringMatching(/expired/),
    });
    expect((await api.fail("createToken", { path: { name }, body: { expiresAt } })).status).toBe(400);
  });

  test("nobody revokes another user's token, under either name", async () => {
    const [owner, other] = [await newUser(server), await newUser(server)];
    const attempt = async (name, tokenId) => (await other.api.fail("revokeToken", { path: { name, tokenId } })).status;
    expect(await attempt(owner.name, owner.tokenId)).toBe(403);
    expect(await attempt(other.name, owner.tokenId)).toBe(404);
    expect(await attempt(other.name, "not an id")).toBe(404);
    await owner.api.call("getCaller");
  });

  test("a user has at most 100 tokens, also when they ask all at once", async () => {
    const { api, name } = await newUser(server);
    const asked = Array.from({ length: 105 }, () => api.call("createToken", { path: { name }, body: {} }));
    const refused = (await Promise.allSettled(asked)).flatMap(({ reason }) => reason?.status ?? []);
    expect(refused).toEqual(Array(6).fill(400));
    expect(new Set((await allPages("listTokens", "tokens", { name })).map(({ id }) => id)).size).toBe(100);
  });
});
