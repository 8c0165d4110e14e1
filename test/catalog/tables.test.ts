import { describe, expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { added, FIELDS, newDatabase, newTable } from "../support/tables.ts";

const server = useServer();
const addColumn = (name) => ({ action: "addColumn", fieldNames: [name], dataType: "INT" });
const named = (table, object = table.path.table) => ({ database: table.path.database, object });

describe("creating a table", () => {
  it("writes the schema file that engines read, in a directory named by its id", async () => {
    const table = await newTable(
      server,
      { primaryKeys: ["id", "dt"], partitionKeys: ["dt"], comment: "c" },
      server.admin,
      "my/../t é",
    );
    const { schema, ...rest } = await table.call("getTable");
    expect(rest).toMatchObject({ name: "my/../t é", isExternal: false, schemaId: 0, owner: "admin" });
    expect(table.root).toMatch(new RegExp(`\\.db/my_t_-${table.id}$`));
    expect(schema.fields.map(({ type }) => type)).toEqual(["BIGINT NOT NULL", "STRING", "STRING NOT NULL"]);
    expect(JSON.parse(await table.files.read("schema/schema-0"))).toMatchObject({
      ...schema,
      id: 0,
      highestFieldId: 2,
    });
    expect(await table.call("getTableById", { path: { tableId: table.id } })).toEqual({ schema, ...rest });
  });

  it("has one winner among several at once", async () => {
    const api = await newDatabase(server.admin);
    const body = { identifier: named(api, "t"), schema: { fields: FIELDS } };
    const outcomes = await Promise.all(
      [1, 2, 3, 4].map(() =>
        api.call("createTable", { body }).then(
          () => 200,
          ({ status }) => status,
        ),
      ),
    );
    expect(outcomes.sort()).toEqual([200, 409, 409, 409]);
  });

  it("refuses what Java could not load, a bad name and a missing database, and leaves nothing", async () => {
    const api = await newDatabase(server.admin);
    const create = (identifier, schema = {}) =>
      api.fail("createTable", { path: identifier, body: { identifier, schema: { fields: FIELDS, ...schema } } });
    expect((await create(named(api, "t"), { options: { bucket: "0" } })).status).toBe(400);
    expect((await create(named(api, "t$x"))).status).toBe(400);
    expect(await create({ database: "nope", object: "t" })).toMatchObject({ status: 404, resourceType: "DATABASE" });
    expect((await api.call("listTables")).tables).toEqual([]);
  });

  it.each(["format-table", "object-table", "lance-table", "iceberg-table"])(
    "keeps a %s in the catalog alone",
    async (type) => {
      const table = await newTable(server, { options: { type } });
      await table.alter({ action: "setOption", key: "k", value: "v" });
      expect((await table.call("getTable")).schema.options).toMatchObject({ type, k: "v" });
      expect(await table.files.list("schema")).toEqual([]);
      expect((await table.call("listTables", { query: { tableType: type } })).tables).toEqual([table.path.table]);
      expect((await table.call("listTables", { query: { tableType: "table" } })).tables).toEqual([]);
      expect((await table.fail("commitTable", { body: await table.nextCommit() })).message).toContain(type);
    },
  );
});

describe("altering a table", () => {
  it("writes one schema file for each request, and every replica sees it at once", async () => {
    const table = await newTable(server);
    const other = table.via(await server.replica());
    await other.call("getTable");
    await table.alter(addColumn("a"), addColumn("b"));
    expect(await table.files.list("schema")).toEqual(["schema-0", "schema-1"]);
    expect(await other.call("getTable")).toMatchObject({ schemaId: 1, schema: { fields: { length: 5 } } });
  });

  it("applies concurrent changes one after another", async () => {
    const table = await newTable(server);
    const other = table.via(await server.replica());
    await Promise.all(
      [..."abcdef"].map((name, at) =>
        (at % 2 ? other : table).call("alterTable", { body: { changes: [addColumn(name)] } }),
      ),
    );
    const { schemaId, schema } = await table.call("getTable");
    expect([schemaId, schema.fields.map(({ id }) => id)]).toEqual([6, [0, 1, 2, 3, 4, 5, 6, 7, 8]]);
  });

  it("fails as clients expect, and applies none of the changes", async () => {
    const table = await newTable(server);
    const fail = (change, path = {}) => table.fail("alterTable", { path, body: { changes: [addColumn("a"), change] } });
    expect(await fail(addColumn("id"))).toMatchObject({ status: 409, resourceType: "COLUMN", resourceName: "id" });
    expect(await fail({ action: "dropColumn", fieldNames: ["x"] })).toMatchObject({
      status: 404,
      resourceType: "COLUMN",
    });
    expect(await fail({ action: "updateColumnType", fieldNames: ["id"], newDataType: "DATE" })).toMatchObject({
      status: 400,
      code: 500,
    });
    expect(await fail(addColumn("b"), { database: "nope" })).toMatchObject({ status: 404, resourceType: "TABLE" });
    expect(await table.files.list("schema")).toEqual(["schema-0"]);
  });

  it("keeps a format table's registered partitions where they are", async () => {
    const options = { type: "format-table", "metastore.partitioned-table": "true" };
    const table = await newTable(server, { partitionKeys: ["dt"], options });
    const body = { changes: [{ action: "setOption", key: "format-table.partition-path-only-value", value: "true" }] };
    await table.call("createPartitions", { body: { partitionSpecs: [{ dt: "1" }] } });
    expect((await table.fail("alterTable", { body })).message).toContain("registered partitions");
    await table.call("dropPartitions", { body: { partitionSpecs: [{ dt: "1" }] } });
    await table.call("alterTable", { body });
  });

  it("lists, loads and rolls back schemas, unless a snapshot or tag needs them", async () => {
    const table = await newTable(server);
    for (const name of "abc") await table.alter(addColumn(name));
    await table.commit([], { schemaId: 1 });
    const load = async (version) => (await table.call("getSchema", { path: { version } })).schema.id;
    expect([await load("EARLIEST"), await load("2"), await load("LATEST")]).toEqual([0, 2, 3]);
    expect((await table.fail("getSchema", { path: { version: "4" } })).resourceType).toBe("SCHEMA");

    const refusal = await table.fail("rollbackSchema", { body: { schemaId: 0 } });
    expect(refusal.message).toContain("Cannot rollback to schema 0, schema 1 is still referenced");
    await table.call("rollbackSchema", { body: { schemaId: 1 } });
    expect((await table.call("listSchemas")).schemas.map(({ id }) => id)).toEqual([1, 0]);
    expect((await table.call("getTable")).schema.fields).toHaveLength(4);
  });
});

it("replaces a table by an empty one, keeping its id and history", async () => {
  const table = await newTable(server, { partitionKeys: ["dt"] });
  await table.commit([added({ dt: "1" })]);
  expect(await table.fail("replaceTable", { body: { schema: { fields: FIELDS } } })).toMatchObject({
    status: 400,
    code: 501,
  });

  await table.call("replaceTable", { body: { schema: { fields: FIELDS.slice(1), partitionKeys: ["dt"] } } });
  expect(await table.call("getTable")).toMatchObject({ id: table.id, schemaId: 1, schema: { fields: { length: 2 } } });
  expect(await table.latest()).toMatchObject({
    snapshot: { id: 2, commitKind: "OVERWRITE" },
    recordCount: 0,
    fileCount: 0,
  });
  expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1", "snapshot-2"]);
  expect(await table.call("repairStatistics", { body: {} })).toMatchObject({ fileCount: 0 });
});

it("renames a table without moving it", async () => {
  const table = await newTable(server);
  const { snapshot } = await table.commit();
  const taken = await newTable(server);
  const rename = (destination) => ({ body: { source: named(table), destination } });
  expect((await table.fail("renameTable", rename(named(taken)))).status).toBe(409);
  expect((await table.fail("renameTable", rename({ database: "nope", object: "t" }))).status).toBe(400);

  await table.call("renameTable", rename(named(taken, "new")));
  const moved = taken.at({ table: "new" });
  expect(await moved.call("getTable")).toMatchObject({ id: table.id, path: table.root, database: taken.path.database });
  expect((await moved.call("getLatestSnapshot")).snapshot.snapshot).toEqual(snapshot);
  expect((await table.fail("getTable")).status).toBe(404);
  expect((await table.fail("renameTable", rename(named(taken, "again")))).status).toBe(404);
});

it("does not drop a table when a branch or system table of it is named", async () => {
  const table = await newTable(server);
  for (const suffix of ["$branch_b", "$snapshots"]) {
    expect((await table.fail("dropTable", { path: { table: table.path.table + suffix } })).status).toBe(400);
  }
  await table.call("getTable");
});

it("lists details and pages across databases whose names hold dots", async () => {
  for (const database of ["g", "g.a", "g-"]) {
    const api = await newDatabase(server.admin, database);
    for (const name of ["a.x", "b"]) await newTable(server, {}, api, name);
  }
  const seen = [];
  for (let pageToken = ""; pageToken !== null; ) {
    const page = await server.admin.call("listTablesGlobally", {
      query: { databaseNamePattern: "g%", maxResults: 1, pageToken },
    });
    seen.push(...page.tables.map(({ database, object }) => `${database}|${object}`));
    pageToken = page.nextPageToken;
  }
  expect(seen).toEqual(["g|a.x", "g|b", "g-|a.x", "g-|b", "g.a|a.x", "g.a|b"]);
  expect((await server.admin.call("listTablesGlobally", { query: { tableNamePattern: "a.%" } })).tables).toHaveLength(
    3,
  );

  const api = server.admin.at({ database: "g", table: "b" });
  const details = await api.call("listTableDetails", { query: { maxResults: 1, pageToken: "a.x" } });
  expect(details).toEqual({ tableDetails: [await api.call("getTable")], nextPageToken: "b" });
});

it("lets a replace repeat the table's location, but not name another", async () => {
  const table = await newTable(server);
  const body = (path) => ({ schema: { fields: FIELDS, options: { path } } });
  expect((await table.fail("replaceTable", { body: body(`${table.root}-elsewhere`) })).status).toBe(400);
  await table.call("replaceTable", { body: body(table.root.replace("file://", "file:")) });
  expect((await table.call("getTable")).schemaId).toBe(1);
});
