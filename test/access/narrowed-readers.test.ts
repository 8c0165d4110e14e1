import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { collect } from "../../src/cli/remote/output.ts";
import { paginate } from "../../src/client/paging.ts";
import { startServer, useServer } from "../support/server.ts";
import { newDatabase } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { keyOf, lasClient } from "../vendors/clients.ts";
import { COLUMNS, UDF } from "../vendors/las-scene.ts";
import { grant, resourceAt } from "./grants.ts";
import { guardedTable } from "./guarded-table.ts";
import { withGroups } from "./outsiders.ts";

const server = useServer();
/** Short enough that the clock still suits a signed request. */
const LIFETIME = 180_000;
const EVERYONE = { principal: "role:public" };

const everyRow = (api, maxResults = undefined) =>
  collect(paginate("readers", (pageToken) => api.call("listNarrowedReaders", { query: { maxResults, pageToken } })));
const rowsOn = async ({ path }, api = server.admin) =>
  (await everyRow(api)).filter(({ database, table }) => database === path.database && table === path.table);
const readersOn = async (table, api = server.admin) => (await rowsOn(table, api)).map(({ reader }) => reader);

it.each(["a role", "everyone"])("lists exactly those who are refused keys for a rule on %s", async (whom) => {
  const { table, filter } = await guardedTable(server);
  const narrowed = whom === "everyone" ? EVERYONE : await newRole(server);
  await filter(undefined, narrowed);
  const lapsing = () => ({ expireTime: new Date(server.services.now() + LIFETIME).toISOString() });
  const select = (user) => grant(table, "TABLE", "SELECT", user);
  const viaRole = async (user, type, access) => grant(table, type, access, await newRole(server, [user]));
  const ways = {
    selects: [select],
    writes: [(user) => grant(table, "TABLE", "UPDATE", user)],
    selectsInDatabase: [(user) => viaRole(user, "DATABASE_ALL", "SELECT")],
    selectsInCatalog: [(user) => viaRole(user, "CATALOG_ALL", "SELECT")],
    hasColumns: [(user) => grant(table, "COLUMN", "SELECT", user, { columns: { columnNames: ["id"] } })],
    managedOnce: [select, (user) => grant(table, "TABLE", "GRANT", user, lapsing())],
    managesDatabaseItself: [select, (user) => grant(table, "DATABASE", "GRANT", user)],
    nothing: [],
    lists: [(user) => grant(table, "DATABASE", "LIST", user)],
    selectedOnce: [(user) => grant(table, "TABLE", "SELECT", user, lapsing())],
    hasAll: [(user) => viaRole(user, "DATABASE_ALL", "ALL")],
    managesCatalog: [select, (user) => viaRole(user, "CATALOG", "GRANT")],
    owns: [(user) => table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: user.principal } })],
    administers: [select, ({ name }) => table.call("addRoleMember", { path: { name: "admin", user: name } })],
    disabled: [select, ({ name }) => table.call("alterUser", { path: { name }, body: { disabled: true } })],
  };
  const users = [];
  for (const [way, steps] of Object.entries(ways)) {
    const user = { way, ...(await newUser(server)) };
    if (narrowed.name) await table.call("addRoleMember", { path: { name: narrowed.name, user: user.name } });
    for (const step of steps) await step(user);
    users.push(user);
  }
  server.advance(LIFETIME);

  const listed = await readersOn(table);
  const refused = [];
  for (const { way, token } of users) {
    const answer = await table
      .as(token)
      .call("getTableToken")
      .catch((error) => error);
    if (answer.status === 403 && answer.message.includes("trusted")) refused.push(way);
  }
  expect(users.filter(({ principal }) => listed.includes(principal)).map(({ way }) => way)).toEqual(refused);
  expect(refused).toEqual(Object.keys(ways).slice(0, 7));
});

it("gives each reader's own rules, and counts their live credentials by trust", async () => {
  const { table, reader, filter, mask } = await guardedTable(server);
  const role = await newRole(server, [reader]);
  await grant(table, "TABLE", "SELECT", reader);
  await filter(undefined, role);
  await mask("ssn", undefined, await newRole(server));
  const issue = (operation, body) => table.call(operation, { path: { name: reader.name }, body });
  await issue("createToken", { trusted: true });
  await issue("createToken", { trusted: true, expiresAt: server.services.now() + LIFETIME });
  await issue("createAccessKey", {});
  server.advance(LIFETIME);

  expect((await rowsOn(table)).filter((row) => row.reader === reader.principal)).toEqual([
    {
      catalog: "default",
      database: table.path.database,
      table: table.path.table,
      reader: reader.principal,
      rules: [{ type: "ROW_FILTER", principal: role.principal, rowFilter: expect.anything() }],
      trustedCredentials: 1,
      untrustedCredentials: 2,
      readsCopy: false,
    },
  ]);
  await table.call("dropDatabase");
  expect(await rowsOn(table)).toEqual([]);
});

it("lists every reader of tables with the same rules, wherever a page ends", async () => {
  const users = [await newUser(server), await newUser(server), await newUser(server)];
  const role = await newRole(server, users);
  const tables = [await guardedTable(server), await guardedTable(server), await guardedTable(server)];
  for (const { table, filter } of tables) {
    await grant(table, "TABLE", "SELECT", role);
    await filter(undefined, role);
  }
  for (const { table } of tables)
    expect(await readersOn(table)).toEqual(users.map(({ principal }) => principal).sort());
  for (const size of [2, 4]) expect(await everyRow(server.admin, size)).toEqual(await everyRow(server.admin));
});

it("lists a mapped role before anyone has signed in, and then the users whom groups narrow", async () => {
  const { table, filter } = await guardedTable(server);
  const [eu, readers, stewards] = [await newRole(server), await newRole(server), await newRole(server)];
  await filter(undefined, eu);
  const { admin, signIn } = await withGroups(server, { eu, readers, stewards });
  expect(await readersOn(table, admin)).toEqual([]);
  await grant(table, "TABLE", "SELECT", readers);
  await grant(table, "TABLE", "GRANT", stewards);
  expect(await readersOn(table, admin)).toEqual([eu.principal]);

  const user = await signIn(["eu", "readers"]);
  for (const groups of [["eu"], ["readers"], ["eu", "readers", "stewards"]]) await signIn(groups);
  const rules = [{ type: "ROW_FILTER", principal: eu.principal }];
  expect(await rowsOn(table, admin)).toMatchObject([
    { reader: eu.principal, rules },
    { reader: user.principal, rules },
  ]);
  expect(await everyRow(admin, 1)).toEqual(await everyRow(admin));
  expect((await admin.fail("listNarrowedReaders", { query: { pageToken: "no such" } })).status).toBe(400);
});

it("counts a masking function as a rule on everyone but the owner, here and in a user's reach", async () => {
  const las = lasClient(server, await keyOf(server, "admin"));
  const [user, owner] = [await newUser(server), await newUser(server)];
  const table = (await newDatabase(server.admin)).at({ table: "t" });
  const names = { SchemaName: table.path.database, TableName: "t" };
  await las.call("CreateTable", { ...names, FieldColumns: COLUMNS, TableFormat: "Paimon" });
  await table.call("alterTable", {
    body: { changes: [{ action: "setOption", key: "query-auth.enabled", value: "true" }] },
  });
  await las.call("CreateFunction", { SchemaName: names.SchemaName, UdfName: "hide", ...UDF });
  const udf = { UdfCatalogName: "hive", UdfSchemaName: names.SchemaName, UdfName: "hide" };
  await las.call("BindColumnMask", { ...names, ColName: "b", ...udf });
  await grant(table, "TABLE", "SELECT", user);
  await table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: owner.principal } });

  const rule = { type: "MASKING_FUNCTION", principal: "role:public", column: "b" };
  expect(await rowsOn(table)).toContainEqual(expect.objectContaining({ reader: user.principal, rules: [rule] }));
  for (const [{ name }, rules] of [
    [user, [rule]],
    [owner, []],
  ]) {
    const { entries } = await table.call("listUserReach", { path: { name }, query: { kind: "rule" } });
    const here = entries.filter(({ resource }) => resource.database === table.path.database);
    expect(here.map((entry) => entry.rule)).toEqual(rules);
    const body = { user: name, resource: resourceAt(table, "TABLE"), access: "SELECT" };
    expect((await table.call("explainAccess", { body })).rules).toEqual(rules);
  }
});

it("reads about as many rows as a page has, however many users a rule narrows", async ({ onTestFinished }) => {
  const USERS = 8_000;
  const large = await startServer();
  onTestFinished(() => large.close());
  const role = await newRole(large);
  const tables = [];
  for (const [narrowed, reading] of [
    [role, role],
    [EVERYONE, role],
    [EVERYONE, EVERYONE],
  ]) {
    const { table, filter } = await guardedTable(large);
    await filter(undefined, narrowed);
    await grant(table, "TABLE", "SELECT", reading);
    tables.push(table);
  }
  const { db } = large.services;
  const names = sql`(select 'user:u' || (10000 + n) as name from generate_series(1, ${USERS}::int) as n) as names`;
  await db.execute(sql`insert into principals (name, created_at, created_by) select name, 0, '' from ${names}`);
  await db.execute(sql`insert into memberships select ${role.principal}, name from ${names}`);
  await db.execute(sql`analyze`);

  // Postgres counts the rows that are read by transaction.
  await db.transaction(async (tx) => {
    const { admin } = await large.replica({ db: tx });
    const readSoFar = async () => {
      const [{ rows }] = await tx
        .select({ rows: sql`sum(pg_stat_get_xact_tuples_returned(oid))::int` })
        .from(sql`pg_class where relnamespace = 'public'::regnamespace`);
      return rows;
    };
    for (const { id } of tables) {
      const before = await readSoFar();
      const query = { maxResults: 10, pageToken: `${id} user:u14000` };
      const { readers } = await admin.call("listNarrowedReaders", { query });
      const read = (await readSoFar()) - before;
      expect(readers.map(({ reader }) => reader).at(-1)).toBe("user:u14010");
      expect(read).toBeGreaterThan(10);
      expect(read).toBeLessThan(500);
    }
  });
});
