import { beforeAll, expect, it } from "vitest";
import { grant, revoke, statusOf } from "../access/grants.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer();
const other = { url: "" };
beforeAll(async () => void Object.assign(other, await server.replica()));

/** A table with a snapshot, and a reader whose replica has cached it. */
async function cachedTable() {
  const table = await newTable(server);
  await table.commit();
  const user = await newUser(server);
  await grant(table, "DATABASE_ALL", "SELECT", user);
  const reader = table.as(user.token).via(other);
  for (const operation of ["getTable", "getLatestSnapshot", "getTable"]) await reader.call(operation);
  return { table, user, reader };
}

it("shows each commit and alter of another replica in the very next read", async () => {
  const { table, reader } = await cachedTable();
  await table.commit();
  expect((await reader.call("getLatestSnapshot")).snapshot.snapshot.id).toBe(2);
  await table.alter({ action: "updateComment", comment: "changed" });
  expect((await reader.call("getTable")).schema.comment).toBe("changed");
});

it.each([
  ["the table is dropped", 404, ({ table }) => table.call("dropTable")],
  ["its database is dropped", 403, ({ table }) => table.call("dropDatabase")],
  ["the grant is revoked", 403, ({ table, user }) => revoke(table, "DATABASE_ALL", "SELECT", user)],
  ["the user is removed", 401, ({ user }) => server.admin.call("dropUser", { path: { name: user.name } })],
])("stops serving a cached table as soon as %s", async (_change, status, change) => {
  const cached = await cachedTable();
  await change(cached);
  expect(await statusOf(cached.reader.call("getTable"))).toBe(status);
});

it("gives the new table when another has taken a cached one's name", async () => {
  const { table, reader } = await cachedTable();
  const { database, table: object } = table.path;
  await table.call("renameTable", {
    body: { source: { database, object }, destination: { database, object: "moved" } },
  });
  const successor = await newTable(server, {}, table, object);
  expect((await reader.call("getTable")).id).toBe(successor.id);
});

it("keeps apart the tables of requests that arrive together", async () => {
  const tables = [await cachedTable(), await cachedTable(), await cachedTable()];
  const read = () => Promise.all(tables.map(({ reader }) => reader.call("getLatestSnapshot")));
  await read().then(read);
  await tables[1].table.commit();
  expect((await read()).map(({ snapshot }) => snapshot.snapshot.id)).toEqual([1, 2, 1]);
});
