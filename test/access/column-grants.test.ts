import { describe, expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { newRole } from "../support/users.ts";
import { expired, grant, listGrants, revoke, statusOf } from "./grants.ts";
import { add, drop, guardedTable, QUERY_AUTH, rename, swap } from "./guarded-table.ts";

const server = useServer();
const ALL = ["id", "name", "dt", "ssn"];
const ALLOW = { columnNames: ["id", "name"] };
const DENY = { excludedColumnNames: ["dt", "ssn"] };
const refusal = (status, message) => ({ status, message: expect.stringContaining(message) });

async function limitedTable(columns) {
  const guarded = await guardedTable(server);
  await guarded.limit(columns);
  return guarded;
}

it("refuses a whole read for one hidden column, and takes no selection for all of them", async () => {
  const { table, reader, auth, limit } = await limitedTable(ALLOW);
  expect(await auth(["id", "name"])).toEqual({});
  await expect(auth(["id", "ssn"])).rejects.toMatchObject(refusal(403, 'hides column "ssn"'));
  expect(await statusOf(auth())).toBe(403);
  await limit({ columnNames: ALL });
  expect(await auth()).toEqual({});
  await revoke(table, "COLUMN", "SELECT", reader);
  expect(await statusOf(auth([]))).toBe(403);
});

it("intersects the grants of all the reader's principals, and narrows SELECT and ownership", async () => {
  const { table, reader, limit, readable } = await limitedTable(ALLOW);
  const { database, table: name } = table.path;
  await grant(table, "TABLE", "SELECT", reader);
  await table.call("setOwner", {
    body: { resource: { type: "TABLE", database, table: name }, owner: reader.principal },
  });
  const role = await newRole(server, [reader]);
  await limit({ excludedColumnNames: ["name"] }, role);
  expect(await readable(ALL)).toEqual(["id"]);
  await expired(server, (terms) => limit({ excludedColumnNames: ["name"] }, role, terms));
  expect(await readable(ALL)).toEqual(["id"]);
  await revoke(table, "COLUMN", "SELECT", role);
  expect(await readable(ALL)).toEqual(["id", "name"]);
});

it("gives no access once it has expired, and still follows a rename", async () => {
  const { table, reader, limit, readable } = await guardedTable(server);
  await expired(server, (terms) => limit(DENY, reader, terms));
  expect(await readable(ALL)).toEqual([]);
  await table.alter(rename("ssn", "social"));
  await grant(table, "TABLE", "SELECT", reader);
  expect(await readable([...ALL, "social"])).toEqual(["id", "name"]);
});

it("refuses an expiry in the past, and keeps the working grant", async () => {
  const { table, reader, limit, readable } = await limitedTable(ALLOW);
  const past = { expireTime: new Date(server.services.now() - 1).toISOString() };
  await expect(limit(DENY, reader, past)).rejects.toMatchObject(refusal(400, "in the past"));
  expect(await readable(ALL)).toEqual(["id", "name"]);
  await grant(table, "TABLE", "UPDATE", reader);
  await expect(grant(table, "TABLE", "UPDATE", reader, past)).rejects.toMatchObject(refusal(400, "in the past"));
  expect((await listGrants(table, "TABLE")).permissions.map(({ expireTime }) => expireTime)).toEqual([undefined]);
});

it("refuses lists that are not exactly one, repeat a name, or name no column", async () => {
  const { limit, listed } = await guardedTable(server);
  for (const columns of [undefined, {}, { ...ALLOW, ...DENY }, { columnNames: ["id", "id"] }]) {
    expect(await statusOf(limit(columns))).toBe(400);
  }
  await expect(limit({ columnNames: ["ID"] })).rejects.toMatchObject({ status: 404, resourceType: "COLUMN" });
  expect(await listed()).toBeUndefined();
});

describe.each([
  ["an allow list", ALLOW, []],
  ["a deny list", DENY, ["added"]],
])("%s", (_, columns, added) => {
  it("follows renames, and refuses the former names, by which old snapshots are read", async () => {
    const { table, readable } = await limitedTable(columns);
    await table.alter(rename("name", "title"), rename("ssn", "social"), add("added"));
    expect(await readable([...ALL, "title", "social", "added"])).toEqual(["id", "title", ...added]);
  });

  it("follows two columns that swap their names", async () => {
    const { table, readable } = await limitedTable(columns);
    await table.alter(...swap("name", "ssn"));
    expect(await readable(ALL)).toEqual(["id", "ssn"]);
  });

  it("follows a schema rollback", async () => {
    const { table, listed } = await limitedTable(columns);
    await table.alter(rename("name", "title"), rename("ssn", "social"));
    await table.call("rollbackSchema", { body: { schemaId: 0 } });
    expect(await listed()).toEqual(columns);
  });

  it("holds on both branches after a rename on one, and after a fast-forward", async () => {
    const { table, readable, listed } = await limitedTable(columns);
    await table.call("createBranch", { body: { branch: "b" } });
    const branch = await table.onBranch("b");
    await branch.alter(rename("name", "title"), rename("ssn", "social"));
    await branch.commit([], { schemaId: 1 });
    const names = [...ALL, "title", "social"];
    expect([await readable(names), await readable(names, "b")]).toEqual([
      ["id", "name"],
      ["id", "title"],
    ]);

    await table.call("forwardBranch", { path: { branch: "b" }, body: {} });
    expect(await readable(names)).toEqual(["id", "title"]);
    expect(Object.values(await listed())[0]).toHaveLength(2);
  });

  it("refuses a swap on one branch only", async () => {
    const { table, listed } = await limitedTable(columns);
    await table.call("createBranch", { body: { branch: "b" } });
    await expect(table.alter(...swap("name", "ssn"))).rejects.toMatchObject(refusal(400, "both show and hide"));
    expect(await listed()).toEqual(columns);
  });

  it("holds on a branch from a tag in which the columns have former names, or still exist", async () => {
    const { table, readable } = await limitedTable(columns);
    await table.commit();
    await table.call("createTag", { body: { tagName: "old" } });
    await table.alter(rename("name", "title"), rename("ssn", "social"), drop("dt"));
    await table.call("createBranch", { body: { branch: "b", fromTag: "old" } });
    expect(await readable(ALL, "b")).toEqual(["id", "name"]);
  });

  it("goes by name through a replace, which numbers the columns afresh", async () => {
    const { table, readable } = await limitedTable(columns);
    const fields = ["ssn", "dt", "name"].map((name, id) => ({ id, name, type: "STRING" }));
    await table.call("replaceTable", { body: { schema: { fields, options: QUERY_AUTH } } });
    expect(await readable(ALL)).toEqual(["name"]);
  });

  it("keeps the option on", async () => {
    const { table } = await limitedTable(columns);
    expect(await statusOf(table.alter({ action: "removeOption", key: "query-auth.enabled" }))).toBe(400);
  });
});

it("does not show a new column that takes a dropped one's name, and never empties an allow list", async () => {
  const { table, readable, listed } = await limitedTable(ALLOW);
  await table.alter(drop("name"), add("name"));
  expect([await readable(ALL), await listed()]).toEqual([["id"], { columnNames: ["id"] }]);
  await expect(table.alter(drop("id"))).rejects.toMatchObject(refusal(400, "without a column"));
});

it("takes a dropped column off a deny list, except its last, which keeps the grant in force", async () => {
  const { table, readable, listed } = await limitedTable(DENY);
  await table.alter(drop("dt"));
  await table.alter(drop("ssn"));
  expect([await readable(ALL), await listed()]).toEqual([["id", "name"], { excludedColumnNames: ["ssn"] }]);
});

it("refuses to exclude a column without the name that a branch has given it", async () => {
  const { table, limit, readable } = await guardedTable(server);
  await table.call("createBranch", { body: { branch: "b" } });
  await (await table.onBranch("b")).alter(rename("ssn", "social"));
  await expect(limit({ excludedColumnNames: ["ssn"] })).rejects.toMatchObject(refusal(400, "Exclude both names"));
  await limit({ excludedColumnNames: ["ssn", "social"] });
  expect(await readable(["id", "social"], "b")).toEqual(["id"]);
});
