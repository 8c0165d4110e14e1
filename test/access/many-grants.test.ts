import { sql } from "drizzle-orm";
import { beforeAll, expect, it } from "vitest";
import { copyTable } from "../../scripts/bench/copies.ts";
import { tableName } from "../../scripts/bench/dataset.ts";
import { beginEpoch } from "../../src/db/epoch.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { expired, grant, revoke } from "./grants.ts";

// A caller with many grants is listed by walking the names, and then by looking up the grants.

const TABLES = 700;
/** Dense at first, and then after a gap that is longer than a walk. */
const GRANTED = [...Array.from({ length: 110 }, (_, at) => 2 * at), 690, 691].map(tableName);

const server = useServer();
let [database, user, role] = [];

beforeAll(async () => {
  const { db } = server.services;
  database = await newDatabase(server.admin);
  await copyTable(db, { id: (await newTable(server, {}, database, tableName(0))).id, name: tableName(0) }, TABLES);
  user = await newUser(server);
  role = await newRole(server, [user]);
  await db.execute(sql`
    insert into grants select id, 'self', ${role.principal}, 'SELECT' from objects where name in ${GRANTED}`);
  await beginEpoch(db);
});

const list = (query = {}, api = database) => api.as(user.token).call("listTables", { query });
const numbered = (number) => database.at({ table: tableName(number) });

it.each([1_000, 112, 111, 37])("lists just the granted tables, in full pages of %i", async (maxResults) => {
  for (let at = 0; at <= GRANTED.length; at += maxResults) {
    const tables = GRANTED.slice(at, at + maxResults);
    const nextPageToken = tables.length === maxResults ? tables.at(-1) : null;
    expect(await list({ maxResults, pageToken: GRANTED[at - 1] })).toEqual({ tables, nextPageToken });
  }
});

it("narrows them by pattern and by type", async () => {
  expect((await list({ tableNamePattern: "t00001%" })).tables).toEqual(GRANTED.slice(5, 10));
  expect((await list({ tableNamePattern: tableName(2) })).tables).toEqual([tableName(2)]);
  expect((await list({ tableNamePattern: "t00000" })).tables).toEqual([]);
  expect((await list({ tableType: "format-table" })).tables).toEqual([]);
});

it("follows a revocation, an expiry and a change of owner at once, on another replica", async () => {
  const other = database.via(await server.replica());
  const first = async () => (await list({ maxResults: 3 }, other)).tables;
  expect(await first()).toEqual([0, 2, 4].map(tableName));
  await revoke(numbered(2), "TABLE", "SELECT", role);
  expect(await first()).toEqual([0, 4, 6].map(tableName));
  await expired(server, async (terms) => {
    await grant(numbered(1), "TABLE", "SELECT", user, terms);
    expect(await first()).toEqual([0, 1, 4].map(tableName));
  });
  expect(await first()).toEqual([0, 4, 6].map(tableName));
  await server.services.db.execute(sql`update objects set owner = ${role.principal} where name = ${tableName(3)}`);
  expect(await first()).toEqual([0, 3, 4].map(tableName));
});

it.each([{}, { tableNamePattern: "%a" }])("refuses a database in which they hold nothing, for %j", async (query) => {
  const hidden = await newDatabase(server.admin);
  await newTable(server, {}, hidden);
  expect((await hidden.as(user.token).fail("listTables", { query })).status).toBe(403);
});
