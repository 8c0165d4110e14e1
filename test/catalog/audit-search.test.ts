import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { readMigrations } from "../../src/runtime/database/migrate.ts";
import { grant } from "../access/grants.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase, newTable, uniqueName } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer();
const list = async (query) => (await server.admin.call("listAuditEntries", { query })).entries;
const restore = (id, body = {}) => server.admin.call("restoreFromTrash", { path: { id }, body });

function rename(api, from, to, operation = "renameTable") {
  const { database } = api.path;
  return api.call(operation, { body: { source: { database, object: from }, destination: { database, object: to } } });
}

/** Release 0.1.0 stored the same entries without their objects, which the migration then works out, and no events. */
async function asIfUpgraded() {
  const { statements } = readMigrations()[2];
  const about = (text) => text.includes("audit_stays");
  await server.services.db.transaction(async (tx) => {
    await tx.execute(sql`delete from audit_entries where feed_type is not null and outcome = 'observed'`);
    await tx.execute(sql`update audit_entries set object_id = null, members = null`);
    for (const text of statements.slice(statements.findIndex(about), statements.findLastIndex(about) + 1))
      await tx.execute(sql.raw(text));
  });
}

describe.each([
  ["this release", async () => {}],
  ["release 0.1.0", asIfUpgraded],
])("among the entries of %s, a search", (_, prepare) => {
  /** Each entry's operation and name, with `db` for the name of the test's database. */
  async function history(api, resource) {
    const { database } = api.path;
    await prepare();
    const entries = await list({ resource: resource.replace("db", database) });
    return entries.map(({ operation, resourceName }) => `${operation} ${resourceName.replace(database, "db")}`);
  }

  it("finds a table under each of its names, and keeps out another that took one of them", async () => {
    const api = await newDatabase(server.admin);
    const first = await newTable(server, {}, api, "old");
    await first.commit();
    await rename(api, "old", "between");
    await rename(api, "between", "new");
    await (await newTable(server, {}, api, "old")).commit();
    await grant(api.at({ table: "new" }), "TABLE", "SELECT", await newUser(server));
    await api.as((await newUser(server)).token).fail("dropTable", { path: { table: "new" } });

    const before = ["createTable db.old", "commitTable db.old", "renameTable db.old", "renameTable db.between"];
    const after = ["grantPermission db.new", "dropTable db.new"];
    expect(await history(api, "db.new")).toEqual([...before, ...after]);
    expect(await history(api, "db.between")).toEqual([...before, ...after]);
    expect(await history(api, "db.old")).toEqual([...before, "createTable db.old", "commitTable db.old", ...after]);
  });

  it("finds a table that has had no entry since its rename, and its branches' entries", async () => {
    const api = await newDatabase(server.admin);
    const table = await newTable(server, {}, api, "a.b");
    await table.call("createBranch", { body: { branch: "dev" } });
    await (await table.onBranch("dev")).commit();
    await rename(api, "a.b", "c.d");
    const onBranch = "commitTable db.a.b$branch_dev";
    expect(await history(api, "db.c.d")).toEqual([
      "createTable db.a.b",
      "createBranch db.a.b",
      onBranch,
      "renameTable db.a.b",
    ]);
    expect(await history(api, "db.c.d$branch_dev")).toEqual([onBranch]);
  });

  it("follows a table through the trash to another name, and to its purge", async () => {
    const api = await newDatabase(server.admin);
    const table = await newTable(server, {}, api, "t");
    await table.call("dropTable");
    await newTable(server, {}, api, "t");
    await restore(table.id, { name: "back" });
    await api.call("dropTable", { path: { table: "back" } });
    await api.call("purgeFromTrash", { path: { id: table.id } });
    expect(await history(api, "db.back")).toEqual([
      "createTable db.t",
      "dropTable db.t",
      "restoreFromTrash db.back",
      "dropTable db.back",
      "purgeFromTrash db.back",
      "deleteTableFiles back",
    ]);
  });

  it("finds the drop and restore of a database for what it held then, and for nothing else", async () => {
    const api = await newDatabase(server.admin);
    const { id, name } = await api.call("getDatabase");
    await newTable(server, {}, api, "held");
    await (await newTable(server, {}, api, "earlier")).call("dropTable");
    await api.call("dropDatabase");
    expect(await history(api, "db.held")).toEqual(["createTable db.held", "dropDatabase db"]);

    await restore(id, { name: `${name}2` });
    await newTable(server, {}, api.at({ database: `${name}2` }), "later");
    await newTable(server, {}, await newDatabase(server.admin, name), "held");
    expect(await history(api, "db2.held")).toEqual(["createTable db.held", "dropDatabase db", "restoreFromTrash db2"]);
    expect(await history(api, "db.earlier")).toEqual(["createTable db.earlier", "dropTable db.earlier"]);
    expect(await history(api, "db2.later")).toEqual(["createTable db2.later"]);
    expect(await history(api, "db2")).toEqual(["createDatabase db", "dropDatabase db", "restoreFromTrash db2"]);
  });

  it("finds a table, a view and a function that were purged with their database", async () => {
    const api = await newDatabase(server.admin);
    const { id, name: database } = await api.call("getDatabase");
    await newTable(server, {}, api, "t");
    const schema = { fields: FIELDS, query: "SELECT 1" };
    await api.call("createView", { body: { identifier: { database, object: "v" }, schema } });
    await rename(api, "v", "w", "renameView");
    await api.call("createFunction", { body: { name: "f" } });
    await api.call("dropDatabase");
    await api.call("purgeFromTrash", { path: { id } });

    const end = ["dropDatabase db", "purgeFromTrash db"];
    expect(await history(api, "db.t")).toEqual(["createTable db.t", ...end, "deleteTableFiles t"]);
    expect(await history(api, "db.w")).toEqual(["createView db.v", "renameView db.v", ...end]);
    expect(await history(api, "db.f")).toEqual(["createFunction db.f", ...end]);
  });

  it("keeps a table's history apart from that of a function with its name", async () => {
    const api = await newDatabase(server.admin);
    await newTable(server, {}, api, "x");
    await api.call("createFunction", { body: { name: "x" } });
    await rename(api, "x", "y");
    expect(await history(api, "db.y")).toEqual(["createTable db.x", "renameTable db.x"]);
    expect(await history(api, "function:db.x")).toEqual(["createFunction db.x"]);
  });
});

it("finds what a user or role got and lost, and a grant by the resource that it was made on", async () => {
  const [user, other] = [await newUser(server), await newUser(server)];
  const role = await newRole(server, [user]);
  const table = await newTable(server, { options: { "query-auth.enabled": "true" } });
  const { database, table: name } = table.path;
  await grant(table, "TABLE", "SELECT", user);
  await grant(table, "TABLE", "SELECT", other);
  await grant(table, "DATABASE_ALL", "SELECT", role);
  const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
  await table.call("createPolicy", { body: { principal: role.principal, columnMask } });
  await table.call("setOwner", { body: { resource: { type: "TABLE", database, table: name }, owner: user.principal } });
  const found = async (resource) => (await list({ resource })).map(({ operation }) => operation).join(" ");
  expect(await found(user.principal)).toBe("createUser createToken addRoleMember grantPermission setOwner");
  expect(await found(role.principal)).toBe("createRole addRoleMember grantPermission createPolicy");
  expect(await found(`database:${database}.*`)).toBe("createDatabase grantPermission");
});

it("takes user: and role: before a name, and spaces round every filter", async () => {
  const user = await newUser(server);
  await newRole(server, [], user.name);
  const api = await newDatabase(server.admin);
  await api.as(user.token).fail("dropDatabase");
  const found = await list({ actor: user.name });
  expect(found).toHaveLength(1);

  const { time } = found[0];
  const filters = { actor: `user: ${user.name}`, operation: "dropDatabase", outcome: "refused", catalog: "default" };
  const all = Object.entries({ ...filters, resource: api.path.database, since: time, until: time + 1 });
  expect(await list(Object.fromEntries(all.map(([name, value]) => [name, ` ${value}\t`])))).toEqual(found);
  const operations = async (resource) => (await list({ resource })).map(({ operation }) => operation);
  expect(await operations(` user:${user.name} `)).toEqual(["createUser", "createToken"]);
  expect(await operations(`role:${user.name}`)).toEqual(["createRole"]);
});

it("finds a name that itself has a prefix and a space at its end", async () => {
  const name = `${uniqueName("user:d")} `;
  await newDatabase(server.admin, name);
  expect(await list({ resource: name })).toMatchObject([{ operation: "createDatabase" }]);
});
