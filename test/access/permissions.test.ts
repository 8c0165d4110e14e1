import { describe, expect, it } from "vitest";
import { inNewCatalog } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, listGrants, resourceAt, revoke, statusOf } from "./grants.ts";

const server = useServer();
const read = (table, user) => statusOf(table.as(user.token).call("authTableQuery", { body: {} }));
const HOUR = 3_600_000;

it("gives an access with the grant and takes it with the revoke, which may be repeated", async () => {
  const [table, user] = [await newTable(server), await newUser(server)];
  await grant(table, "TABLE", "SELECT", await newRole(server));
  expect(await read(table, user)).toBe(403);
  await grant(table, "TABLE", "SELECT", user);
  expect(await read(table, user)).toBe(200);
  await revoke(table, "TABLE", "SELECT", user);
  await revoke(table, "TABLE", "SELECT", user);
  expect(await read(table, user)).toBe(403);
  await grant(table, "TABLE", "ALL", { principal: "role:public" });
  expect(await read(table, user)).toBe(200);
});

it("ends a grant at its expiry, in lists too, and replaces the expiry when granted again", async () => {
  const [table, user] = [await newTable(server), await newUser(server)];
  const expireTime = new Date(server.services.now() + HOUR).toISOString().replace(/\.\d+Z/, ".250Z");
  await grant(table, "TABLE", "SELECT", user, { expireTime: expireTime.replace("Z", "000000Z").toLowerCase() });
  expect(await read(table, user)).toBe(200);

  server.advance(HOUR + 1_000);
  expect(await read(table, user)).toBe(403);
  expect((await user.api.call("listDatabases")).databases).not.toContain(table.path.database);
  expect((await listGrants(table, "TABLE")).permissions).toMatchObject([{ expireTime }]);

  await grant(table, "TABLE", "SELECT", user);
  expect(await read(table, user)).toBe(200);
  expect(await listGrants(table, "TABLE")).toEqual({
    permissions: [{ resource: resourceAt(table, "TABLE"), access: "SELECT", principal: user.principal }],
  });
});

it("lists what is stored on exactly that resource, in pages of which the last has no token", async () => {
  const [table, a, b] = [await newTable(server), await newUser(server, "list-a"), await newUser(server, "list-b")];
  for (const user of [b, a]) for (const access of ["UPDATE", "DROP"]) await grant(table, "TABLE", access, user);
  await grant(table, "DATABASE_ALL", "SELECT", a);
  const brief = ({ permissions }) => permissions.map(({ principal, access }) => `${principal} ${access}`);

  const first = await listGrants(table, "TABLE", { maxResults: 2 });
  const last = await listGrants(table, "TABLE", { maxResults: 2, pageToken: first.nextPageToken });
  expect([brief(first), brief(last), last.nextPageToken]).toEqual([
    ["user:list-a DROP", "user:list-a UPDATE"],
    ["user:list-b DROP", "user:list-b UPDATE"],
    undefined,
  ]);
  expect(brief(await listGrants(table, "TABLE", { principal: b.principal, access: "DROP" }))).toEqual([
    "user:list-b DROP",
  ]);
  expect(brief(await listGrants(table, "DATABASE_ALL"))).toEqual(["user:list-a SELECT"]);
  expect(brief(await listGrants(table, "DATABASE"))).toEqual([]);
});

it("keeps grants through a rename, and gives none to a new table of the same name", async () => {
  const [table, user] = [await newTable(server), await newUser(server)];
  const { database, table: name } = table.path;
  await grant(table, "TABLE", "SELECT", user);
  await table.call("renameTable", {
    body: { source: { database, object: name }, destination: { database, object: "moved" } },
  });
  const moved = table.at({ table: "moved" });
  expect(await read(moved, user)).toBe(200);
  expect((await listGrants(moved, "TABLE")).permissions[0].resource.table).toBe("moved");

  await moved.call("dropTable");
  expect(await read(await newTable(server, {}, moved, "moved"), user)).toBe(403);
});

describe("scopes", () => {
  it.each([
    ["DATABASE_ALL", [200, 403, 403]],
    ["CATALOG_ALL", [200, 200, 403]],
    ["DATABASE", [403, 403, 403]],
    ["CATALOG", [403, 403, 403]],
  ])("ALL on %s reads later tables in its database, its catalog and another catalog: %j", async (type, expected) => {
    const catalog = await inNewCatalog(server.admin);
    const [database, user] = [await newDatabase(catalog), await newUser(server)];
    await grant(database, type, "ALL", user);
    const statuses = [];
    for (const api of [database, catalog, server.admin])
      statuses.push(await read(await newTable(server, {}, api), user));
    expect(statuses).toEqual(expected);
  });

  it("gives nothing on the catalog or database itself, and only the access that was granted", async () => {
    const table = await newTable(server, {}, await inNewCatalog(server.admin));
    const [wide, narrow] = [await newUser(server), await newUser(server)];
    await grant(table, "CATALOG_ALL", "ALL", wide);
    await grant(table, "DATABASE_ALL", "ALTER", narrow);
    expect(await statusOf(table.as(wide.token).call("createDatabase", { body: { name: "mine" } }))).toBe(403);
    expect(await statusOf(table.as(wide.token).call("alterDatabase", { body: {} }))).toBe(200);
    expect(await statusOf(table.as(narrow.token).call("alterDatabase", { body: {} }))).toBe(403);
    expect(await read(table, narrow)).toBe(403);
  });

  it.each([
    ["DATABASE", ["DATABASE"]],
    ["DATABASE_ALL", ["DATABASE_ALL", "TABLE"]],
    ["CATALOG_ALL", ["CATALOG_ALL", "DATABASE", "DATABASE_ALL", "TABLE"]],
    ["CATALOG", ["CATALOG", "CATALOG_ALL", "DATABASE", "DATABASE_ALL", "TABLE"]],
  ])("GRANT on %s manages %j, and reads nothing", async (held, expected) => {
    const [table, user] = [await newTable(server, {}, await inNewCatalog(server.admin)), await newUser(server)];
    await grant(table, held, "GRANT", user);
    const managed = [];
    for (const type of ["CATALOG", "CATALOG_ALL", "DATABASE", "DATABASE_ALL", "TABLE"]) {
      if ((await statusOf(grant(table.as(user.token), type, "DROP", user))) === 200) managed.push(type);
    }
    expect(managed).toEqual(expected);
    expect(await read(table, user)).toBe(403);
  });
});

describe("bad requests", () => {
  it.each([
    [{ access: "LIST" }, "does not apply to TABLE"],
    [{ resource: { type: "TABLE", database: "d" } }, 'needs a "table"'],
    [{ resource: { type: "CATALOG_ALL", database: "d" } }, 'takes no "database"'],
    [{ columns: { columnNames: ["id"] } }, "and only then"],
    [{ expireTime: "2030-02-30T00:00:00Z" }, "UTC time"],
    [{ expireTime: "2030-01-01T00:00:00+01:00" }, "UTC time"],
    [{ expireTime: "2030-01-01T00:00:00.0001Z" }, "UTC time"],
  ])("refuses a grant with %j", async (terms, message) => {
    const table = await newTable(server);
    await expect(grant(table, "TABLE", "SELECT", { principal: "role:public" }, terms)).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(message),
    });
    expect((await listGrants(table, "TABLE")).permissions).toEqual([]);
  });

  it("names a missing resource by the type that was asked for, and then a missing principal", async () => {
    const table = await newTable(server);
    const nobody = { principal: "user:no\0body" };
    await expect(grant(table.at({ database: "gone" }), "DATABASE_ALL", "SELECT", nobody)).rejects.toMatchObject({
      status: 404,
      resourceType: "DATABASE_ALL",
      resourceName: "gone",
    });
    const missing = { status: 404, resourceType: "PRINCIPAL" };
    await expect(grant(table, "TABLE", "SELECT", { principal: "alice" })).rejects.toMatchObject(missing);
    await expect(revoke(table, "TABLE", "SELECT", nobody)).rejects.toMatchObject(missing);
    await expect(listGrants(table, "TABLE", { principal: "role:nobody" })).rejects.toMatchObject(missing);
  });
});
