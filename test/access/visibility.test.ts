import { expect, it } from "vitest";
import { inNewCatalog } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { expired, grant, statusOf } from "./grants.ts";

const server = useServer();
const emptyCatalog = () => inNewCatalog(server.admin, { defaultDatabase: false });

async function pagesOf(api, operation, key) {
  const pages = [];
  let pageToken: string | undefined;
  do {
    const reply = await api.call(operation, { query: { maxResults: 2, pageToken } });
    pages.push(reply[key]);
    pageToken = reply.nextPageToken;
  } while (pageToken);
  return pages;
}

it("filters a list before it cuts the page, so that hidden tables leave no empty page", async () => {
  const [database, user] = [await newDatabase(await emptyCatalog(), "d"), await newUser(server)];
  const role = await newRole(server, [user]);
  for (const name of "abcdefg") await newTable(server, {}, database, name);
  await grant(database.at({ table: "c" }), "TABLE", "DROP", user);
  await grant(database.at({ table: "f" }), "TABLE", "SELECT", role);
  await database.call("setOwner", {
    body: { resource: { type: "TABLE", database: "d", table: "g" }, owner: role.principal },
  });

  const api = database.as(user.token);
  expect(await pagesOf(api, "listTables", "tables")).toEqual([["c", "f"], ["g"]]);
  const names = (pages, key) => pages.map((page) => page.map((item) => item[key]));
  expect(names(await pagesOf(api, "listTableDetails", "tableDetails"), "name")).toEqual([["c", "f"], ["g"]]);
  expect(names(await pagesOf(api, "listTablesGlobally", "tables"), "object")).toEqual([["c", "f"], ["g"]]);
});

it.each([
  ["TABLE", "UPDATE", ["b"], ["b.one"]],
  ["DATABASE", "DESCRIBE", ["b"], []],
  ["DATABASE", "LIST", ["b"], ["b.one", "b.two"]],
  ["DATABASE_ALL", "SELECT", ["b"], ["b.one", "b.two"]],
  ["CATALOG", "ALL", [], []],
  ["CATALOG_ALL", "DESCRIBE", ["a", "b"], []],
  ["CATALOG_ALL", "LIST", ["a", "b"], ["a.one", "b.one", "b.two"]],
])(
  "with %s %s, lists the databases %j and the tables %j, which are those it can get",
  async (type, access, databases, tables) => {
    const [catalog, user] = [await emptyCatalog(), await newUser(server)];
    const [a, b] = [await newDatabase(catalog, "a"), await newDatabase(catalog, "b")];
    const all = [
      await newTable(server, {}, a, "one"),
      await newTable(server, {}, b, "one"),
      await newTable(server, {}, b, "two"),
    ];
    await grant(all[1], type, access, user);
    const api = catalog.as(user.token);

    expect((await api.call("listDatabases")).databases).toEqual(databases);
    expect(
      (await api.call("listTablesGlobally")).tables.map(({ database, object }) => `${database}.${object}`),
    ).toEqual(tables);
    for (const { path } of all) {
      const call = (operation) => api.at(path).call(operation);
      const shown = tables.includes(`${path.database}.${path.table}`);
      expect(await statusOf(call("getTable"))).toBe(shown ? 200 : 403);
      expect(await statusOf(call("getDatabase"))).toBe(databases.includes(path.database) ? 200 : 403);
      if (databases.includes(path.database)) expect((await call("listTables")).tables.includes(path.table)).toBe(shown);
    }
  },
);

it("hides a database again when the one table that showed it is dropped", async () => {
  const [table, user] = [await newTable(server, {}, await emptyCatalog()), await newUser(server)];
  await grant(table, "TABLE", "SELECT", user);
  await table.call("dropTable");
  expect((await table.as(user.token).call("listDatabases")).databases).toEqual([]);
  expect(await statusOf(table.as(user.token).call("getDatabase"))).toBe(403);
});

it("says that something is missing only to a caller who may look where it would be", async () => {
  const table = await newTable(server, {}, await emptyCatalog());
  const [stranger, inDatabase, inCatalog] = [await newUser(server), await newUser(server), await newUser(server)];
  await grant(table, "TABLE", "SELECT", inDatabase);
  await grant(table, "CATALOG", "CREATEDATABASE", inCatalog);
  const statuses = (operation, path) =>
    Promise.all(
      [stranger, inDatabase, inCatalog].map(({ token }) => statusOf(table.as(token).at(path).call(operation))),
    );

  expect(await statuses("getTable", { table: "gone" })).toEqual([403, 404, 403]);
  expect(await statuses("getView", { view: "gone" })).toEqual([403, 404, 403]);
  expect(await statuses("getTable", { table: `${table.path.table}$branch_gone` })).toEqual([403, 404, 403]);
  expect(await statuses("listTables", { database: "gone" })).toEqual([403, 403, 404]);
  expect(await statuses("getTable", { database: "gone" })).toEqual([403, 403, 404]);
});

it("tells Flink that a database is missing if its user holds anything in the catalog, beyond what all may describe", async () => {
  const table = await newTable(server, {}, await inNewCatalog(server.admin));
  const users = [await newUser(server), await newUser(server), await newUser(server), await newUser(server)];
  const [_stranger, reader, lapsed, elsewhere] = users;
  await grant(table, "TABLE", "SELECT", reader);
  await expired(server, (terms) => grant(table, "TABLE", "SELECT", lapsed, terms));
  await grant(await newTable(server), "TABLE", "SELECT", elsewhere);
  const hidden = await newDatabase(table);
  const statuses = (database) =>
    Promise.all(users.map(({ token }) => statusOf(table.as(token).at({ database }).call("getDatabase"))));

  expect(await statuses("default")).toEqual([200, 200, 200, 200]);
  expect(await statuses("gone")).toEqual([403, 404, 403, 403]);
  expect(await statuses(hidden.path.database)).toEqual([403, 403, 403, 403]);
});

it("words the refusal alike for a hidden table and a missing one", async () => {
  const [table, stranger] = [await newTable(server), await newUser(server)];
  const operations = ["getTable", "dropTable", "getTableToken", "listPolicies"];
  const messages = () =>
    Promise.all(operations.map(async (one) => (await table.as(stranger.api.token).fail(one)).message));
  const hidden = await messages();
  await table.call("dropTable");
  expect(await messages()).toEqual(hidden);
});

it("tells a stranger nothing of a table in the trash, and not whether it is there", async () => {
  const [table, stranger] = [await newTable(server), await newUser(server)];
  const request = { path: { id: table.id }, body: {} };
  const message = async () => (await table.as(stranger.api.token).fail("restoreFromTrash", request)).message;
  const whileLive = await message();
  await table.call("dropTable");
  expect([whileLive, await message()]).toEqual(
    Array(2).fill(`User ${stranger.name} needs DROP on trash entry ${table.id}.`),
  );
});
