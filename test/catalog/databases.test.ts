import { expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";

const server = useServer();

it("starts with the database that Flink and Spark look for", async () => {
  expect(await server.admin.call("getDatabase", { path: { database: "default" } })).toMatchObject({ owner: "admin" });
});

it("creates, alters and drops a database", async () => {
  const api = server.admin.at({ database: "sales" });
  await api.call("createDatabase", { body: { name: "sales", options: { a: "1", n: 2, ["__proto__"]: "p" } } });
  expect(await api.fail("createDatabase", { body: { name: "sales" } })).toMatchObject({
    status: 409,
    resourceType: "DATABASE",
  });

  const outcome = await api.call("alterDatabase", { body: { removals: ["a", "constructor"], updates: { b: "x\0" } } });
  expect(outcome).toEqual({ removed: ["a"], updated: ["b"], missing: ["constructor"] });
  expect(Object.entries((await api.call("getDatabase")).options)).toEqual([
    ["n", "2"],
    ["__proto__", "p"],
    ["b", "x\0"],
  ]);

  await api.call("dropDatabase");
  for (const operation of ["getDatabase", "dropDatabase", "listTables"]) {
    expect(await api.fail(operation)).toMatchObject({ status: 404, resourceType: "DATABASE", resourceName: "sales" });
  }
});

it("keeps every one of several concurrent alterations", async () => {
  const api = await newDatabase(server.admin);
  const keys = [..."abcdefgh"];
  await Promise.all(keys.map((key) => api.call("alterDatabase", { body: { updates: { [key]: "1" } } })));
  expect(Object.keys((await api.call("getDatabase")).options).sort()).toEqual(keys);
});

it("finds no table of a dropped database, by id or in a new database of that name", async () => {
  const table = await newTable(server);
  await table.call("dropDatabase");
  expect((await table.fail("getTableById", { path: { tableId: table.id } })).status).toBe(404);
  await newDatabase(server.admin, table.path.database);
  expect((await table.fail("getTable")).status).toBe(404);
});

it.each([" ", "sys", "..", "a\nb"])("refuses the name %j", async (name) => {
  expect((await server.admin.fail("createDatabase", { body: { name } })).status).toBe(400);
});

it("pages in binary order, with the last name as the marker, and matches patterns literally", async () => {
  for (const name of ["p_a", "p3", "pB", "p%", "pxa"]) await newDatabase(server.admin, name);
  const list = (query) => server.admin.call("listDatabases", { query: { databaseNamePattern: "p%", ...query } });

  expect(await list({ maxResults: 3 })).toEqual({ databases: ["p%", "p3", "pB"], nextPageToken: "pB" });
  expect(await list({ maxResults: 2, pageToken: "pC" })).toEqual({ databases: ["p_a", "pxa"], nextPageToken: "pxa" });
  expect(await list({ maxResults: 2, pageToken: "pxa" })).toEqual({ databases: [], nextPageToken: null });
  expect((await list({ maxResults: 5_000 })).nextPageToken).toBeNull();
  expect((await list({ databaseNamePattern: "p_%" })).databases).toEqual(["p_a"]);
  expect((await list({ databaseNamePattern: "p\\%" })).databases).toEqual(["p%"]);
  expect((await list({ databaseNamePattern: "p" })).databases).toEqual([]);
});
