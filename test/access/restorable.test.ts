import { expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, resourceAt, statusOf } from "./grants.ts";

const server = useServer();
const listed = async (user, query = {}) => (await user.api.call("listTrash", { query })).entries.map(({ id }) => id);
const restore = (user, id, body = {}) => statusOf(user.api.call("restoreFromTrash", { path: { id }, body }));

it("lets an owner who is no administrator drop, list and restore a table, but not purge it", async () => {
  const owner = await newUser(server);
  const api = await newDatabase(server.admin);
  await grant(api, "DATABASE", "CREATETABLE", owner);
  const table = await newTable(server, {}, api.as(owner.token));
  await table.commit();
  await table.call("dropTable");
  expect(await listed(owner)).toEqual([table.id]);
  expect(await listed(await newUser(server))).toEqual([]);
  expect((await table.fail("purgeFromTrash", { path: { id: table.id } })).status).toBe(403);
  expect(await restore(owner, table.id)).toBe(200);
  expect([(await table.latest()).snapshot.id, await listed(owner)]).toEqual([1, []]);
});

it.each([
  ["TABLE:DROP DATABASE:CREATETABLE", true],
  ["TABLE:ALL DATABASE:ALL", true],
  ["DATABASE_ALL:DROP DATABASE:CREATETABLE", true],
  ["CATALOG_ALL:DROP CATALOG_ALL:CREATETABLE", true],
  ["TABLE:DROP TABLE:GRANT OTHER:CREATETABLE", true],
  ["TABLE:owner OTHER:CREATETABLE", true],
  ["TABLE:DROP OTHER:CREATETABLE", false],
  ["TABLE:owner", false],
  ["TABLE:DROP DATABASE:CREATEVIEW", false],
  ["TABLE:SELECT DATABASE:ALL", false],
])("lists a table to a role with %s exactly if it can restore it: %s", async (holdings, may) => {
  const user = await newUser(server);
  const role = await newRole(server, [user]);
  const table = await newTable(server);
  const other = await newDatabase(server.admin);
  for (const [place, access] of holdings.split(" ").map((holding) => holding.split(":"))) {
    if (access === "owner")
      await table.call("setOwner", { body: { resource: resourceAt(table, place), owner: role.principal } });
    else await (place === "OTHER" ? grant(other, "DATABASE", access, role) : grant(table, place, access, role));
  }
  await table.call("dropTable");
  expect((await listed(user)).includes(table.id)).toBe(may);
  const elsewhere = { database: other.path.database };
  expect([await restore(user, table.id), await restore(user, table.id, elsewhere)].includes(200)).toBe(may);
});

it("lists a database to its owner only while they may create one", async () => {
  const owner = await newUser(server);
  const api = await newDatabase(server.admin);
  const { id } = await api.call("getDatabase");
  await api.call("setOwner", { body: { resource: resourceAt(api, "DATABASE"), owner: owner.principal } });
  await api.as(owner.token).call("dropDatabase");
  expect([await listed(owner), await restore(owner, id)]).toEqual([[], 403]);
  await grant(api, "CATALOG", "CREATEDATABASE", owner);
  expect([await listed(owner), await restore(owner, id)]).toEqual([[id], 200]);
});

it("fills each page, however many of other people's drops lie between", async () => {
  const owner = await newUser(server);
  const api = await newDatabase(server.admin);
  await grant(api, "DATABASE", "CREATETABLE", owner);
  const own = [];
  for (const isOwn of [true, false, true, false, false, true, false, false]) {
    const table = await newTable(server, {}, isOwn ? api.as(owner.token) : api);
    await table.call("dropTable");
    if (isOwn) own.unshift(table.id);
  }
  const { entries, nextPageToken: pageToken } = await owner.api.call("listTrash", { query: { maxResults: 2 } });
  expect(entries.map(({ id }) => id)).toEqual(own.slice(0, 2));
  expect(await listed(owner, { maxResults: 2, pageToken })).toEqual(own.slice(2));
});
