import { expect, it } from "vitest";
import { inNewCatalog } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, resourceAt, statusOf } from "./grants.ts";

const server = useServer();
const read = (table, user) => statusOf(table.as(user.token).call("authTableQuery", { body: {} }));
const giveTo = (api, type, { principal }) =>
  api.call("setOwner", { body: { resource: resourceAt(api, type), owner: principal } });

it("lets a database's creator list what others put in it, but neither read, grant nor drop that", async () => {
  const owner = await newUser(server);
  await grant(server.admin, "CATALOG", "CREATEDATABASE", owner);
  const database = await newDatabase(owner.api);
  const own = await newTable(server, {}, database, "own");
  const other = (await newTable(server, {}, database.as(server.admin.token), "other")).as(owner.token);

  expect([await read(own, owner), await read(other, owner)]).toEqual([200, 403]);
  expect((await database.call("listTables")).tables).toEqual(["other", "own"]);
  expect(await statusOf(grant(other, "TABLE", "SELECT", owner))).toBe(403);
  expect(await statusOf(grant(database, "DATABASE_ALL", "SELECT", owner))).toBe(403);
  expect(await statusOf(database.call("dropDatabase"))).toBe(403);
});

it("gives a catalog's owner the catalog from the next request on, and nothing in it", async () => {
  const [table, owner] = [await newTable(server, {}, await inNewCatalog(server.admin)), await newUser(server)];
  const api = table.as(owner.token);
  expect(await statusOf(newDatabase(api))).toBe(403);
  await giveTo(table, "CATALOG", owner);
  expect(await statusOf(newDatabase(api))).toBe(200);
  expect(await read(table, owner)).toBe(403);
  expect(await statusOf(grant(api, "CATALOG_ALL", "SELECT", owner))).toBe(403);
});

it("passes an object on, to a role too, and leaves the former owner nothing", async () => {
  const [table, first, second] = [await newTable(server), await newUser(server), await newUser(server)];
  const role = await newRole(server, [second]);
  await giveTo(table, "TABLE", first);
  expect(await statusOf(giveTo(table.as(first.token), "TABLE", { principal: "user:nobody" }))).toBe(404);
  expect(await statusOf(giveTo(table, "DATABASE_ALL", first))).toBe(400);
  await giveTo(table.as(first.token), "TABLE", role);

  expect([await read(table, first), await read(table, second)]).toEqual([403, 200]);
  await table.alter({ action: "setOption", key: "owner", value: first.name });
  expect((await table.call("getTable")).owner).toBe(role.principal);
  expect(await read(table, first)).toBe(403);
});

it.each([
  ["TABLE", "dropTable"],
  ["TABLE", "dropDatabase"],
  ["DATABASE", "dropDatabase"],
])("a protected %s stops %s, even an administrator's, until that is lifted", async (type, operation) => {
  const table = await newTable(server);
  const protect = (value) =>
    table.call("setProtection", { body: { resource: resourceAt(table, type), protected: value } });
  await protect(true);
  expect((await table.fail(operation)).message).toContain("protected from drop");
  await protect(false);
  expect(await statusOf(table.call(operation))).toBe(200);
});
