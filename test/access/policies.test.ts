import { describe, expect, it } from "vitest";
import { call, leaf, ref } from "../paimon/predicate/nodes.ts";
import { useServer } from "../support/server.ts";
import { newTable, uniqueName } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, statusOf } from "./grants.ts";
import { add, COLUMNS, drop, guardedTable, QUERY_AUTH, rename, swap } from "./guarded-table.ts";

const server = useServer();
const NULL_MASK = '{"name":"NULL"}';
const refusal = (status, message) => ({ status, message: expect.stringContaining(message) });
const filterRefs = ({ filter }) => filter.map((json) => JSON.parse(json).transform.fieldRef);

async function readableTable(schema = {}) {
  const guarded = await guardedTable(server, schema);
  await grant(guarded.table, "TABLE", "SELECT", guarded.reader);
  return guarded;
}

it("answers with the policies of every principal that the reader holds, and with nothing for others", async () => {
  const { table, reader, auth, filter, mask } = await readableTable();
  expect(await auth()).toEqual({});
  await filter();
  await filter(leaf("id", "GREATER_THAN", 7), await newRole(server, [reader]));
  await filter(leaf("name", "IS_NULL"), await newRole(server));
  await mask("ssn");

  const reply = await auth(["name"]);
  expect(filterRefs(reply)).toEqual([
    { index: 0, name: "id", type: "BIGINT" },
    { index: 2, name: "dt", type: "STRING" },
  ]);
  expect(reply.columnMasking).toEqual({ ssn: NULL_MASK });
  expect(await table.call("authTableQuery", { body: {} })).toEqual({});
});

it("grants nothing, narrows administrators too, and ends when it is dropped", async () => {
  const { table, auth, mask } = await guardedTable(server);
  const principal = "role:public";
  await mask("ssn", undefined, { principal });
  expect(await statusOf(auth())).toBe(403);
  expect(await table.call("authTableQuery", { body: {} })).toEqual({ columnMasking: { ssn: NULL_MASK } });

  const body = { type: "COLUMN_MASKING", principal, column: "ssn" };
  await table.call("dropPolicy", { body });
  expect(await table.call("authTableQuery", { body: {} })).toEqual({});
  expect(await table.fail("dropPolicy", { body })).toMatchObject({ status: 404, resourceType: "POLICY" });
});

it("keeps a 64-bit literal exact, and masks a column named __proto__", async () => {
  const { table, reader, auth, mask } = await readableTable({
    fields: [...COLUMNS, { id: 4, name: "__proto__", type: "STRING" }],
  });
  const predicate = JSON.stringify(leaf("id", "EQUAL", 123)).replace("123", "9223372036854775807");
  await table.call("createPolicy", { body: { principal: reader.principal, rowFilter: { predicate } } });
  await mask("__proto__");
  expect((await auth()).filter[0]).toContain("[9223372036854775807]");
  const { database, table: name } = table.path;
  const reply = await reader.api.raw("POST", `/v1/default/databases/${database}/tables/${name}/auth`, "{}");
  expect(await reply.text()).toContain('"columnMasking":{"__proto__":');
});

it("lists policies by type, principal and column, in pages", async () => {
  const { table, reader, filter, mask } = await guardedTable(server);
  await Promise.all([filter(), mask("ssn"), mask("name"), mask("dt", undefined, { principal: "role:public" })]);
  const list = (query) => table.call("listPolicies", { query });
  const columns = ({ policies }) => policies.map(({ columnMask }) => columnMask?.onColumn ?? "rows");

  const first = await list({ maxResults: 2 });
  const last = await list({ maxResults: 2, pageToken: first.nextPageToken });
  expect([columns(first), columns(last), last.nextPageToken]).toEqual([["dt", "name"], ["ssn", "rows"], undefined]);
  expect(columns(await list({ type: "ROW_FILTER" }))).toEqual(["rows"]);
  expect(columns(await list({ type: "COLUMN_MASKING", principal: reader.principal }))).toEqual(["name", "ssn"]);
  expect(columns(await list({ type: "COLUMN_MASKING", column: "dt" }))).toEqual(["dt"]);
  expect(await statusOf(list({ column: "dt" }))).toBe(400);
});

it("follows the table through rename and trash, holds on its branches, and is not on a namesake", async () => {
  const { table, reader, auth, mask } = await readableTable();
  const { database, table: object } = table.path;
  const move = (from, to) =>
    table.call("renameTable", { body: { source: { database, object: from }, destination: { database, object: to } } });
  await table.call("createBranch", { body: { branch: "b" } });
  await mask("ssn");
  await move(object, "moved");
  await grant(await newTable(server, { options: QUERY_AUTH }, table, object), "TABLE", "SELECT", reader);
  expect(await auth()).toEqual({});

  await table.call("dropTable");
  await table.call("dropTable", { path: { table: "moved" } });
  await table.call("restoreFromTrash", { path: { id: table.id }, body: { name: object } });
  expect(await auth(undefined, "b")).toEqual({ columnMasking: { ssn: NULL_MASK } });
});

describe("creating one", () => {
  it("refuses a duplicate, an unknown principal, and what clients could not run", async () => {
    const { table, reader, filter, mask } = await guardedTable(server);
    await mask("ssn");
    await expect(mask("ssn")).rejects.toMatchObject({ status: 409, resourceType: "POLICY" });
    await expect(filter(undefined, { principal: "user:nobody" })).rejects.toMatchObject({
      status: 404,
      resourceType: "PRINCIPAL",
    });
    await expect(filter(leaf("gone", "IS_NULL"))).rejects.toMatchObject({ status: 400, resourceType: "POLICY" });
    await expect(filter(null)).rejects.toMatchObject({ status: 400 });
    await expect(filter(leaf("dt", "EQUAL", "é".repeat(40_000)))).rejects.toMatchObject(refusal(400, "61440 bytes"));
    await expect(mask("id", call("CONCAT", "x"))).rejects.toMatchObject(refusal(400, "does not match its type"));
    await expect(mask("name", call("UPPER", ref("ssn")))).rejects.toMatchObject(refusal(400, "would expose"));
    expect(await table.fail("createPolicy", { body: { principal: reader.principal } })).toMatchObject(
      refusal(400, "exactly one"),
    );
    expect((await table.call("listPolicies")).policies).toHaveLength(1);
  });

  it.each([
    ["without the option", () => ({}), refusal(409, "query-auth.enabled")],
    [
      "that is external",
      () => ({ ...QUERY_AUTH, path: `${server.directory}/${uniqueName("x")}` }),
      refusal(400, "is external"),
    ],
    ["of plain files", () => ({ type: "format-table", "file.format": "csv" }), refusal(400, "format-table")],
  ])(
    "refuses policies and column grants on a table %s, where engines would ignore them",
    async (_, options, expected) => {
      const { filter, limit } = await guardedTable(server, { options: options() });
      await expect(filter()).rejects.toMatchObject(expected);
      await expect(limit({ columnNames: ["id"] })).rejects.toMatchObject(expected);
    },
  );

  it("refuses one that a branch would ignore or does not fit", async () => {
    const { table, mask } = await guardedTable(server);
    await table.call("createBranch", { body: { branch: "b" } });
    const branch = await table.onBranch("b");
    await branch.alter(rename("ssn", "social"));
    await expect(mask("ssn")).rejects.toMatchObject(refusal(400, "does not fit b"));
    await branch.alter({ action: "removeOption", key: "query-auth.enabled" });
    await expect(mask("name")).rejects.toMatchObject(refusal(409, "$branch_b"));
  });

  it("never succeeds together with an alter that drops its column", async () => {
    const other = await server.replica();
    for (let round = 0; round < 5; round++) {
      const { table, mask } = await guardedTable(server);
      const altering = table.via(other).call("alterTable", { body: { changes: [drop("ssn")] } });
      expect((await Promise.all([statusOf(mask("ssn")), statusOf(altering)])).sort()).toEqual([200, 400]);
    }
  });
});

describe("failing closed", () => {
  it.each([
    ["competes", "ssn", { name: "NULL" }],
    ["would expose", "name", call("UPPER", ref("ssn"))],
  ])("refuses the read if a role's mask %s", async (message, column, transform) => {
    const { reader, auth, mask } = await readableTable();
    await mask("ssn");
    await mask(column, transform, await newRole(server, [reader]));
    await expect(auth()).rejects.toMatchObject(refusal(403, message));
  });

  it("refuses the read once a schema written straight to storage no longer fits", async () => {
    const { table, auth, filter } = await readableTable();
    await filter();
    const schema = JSON.parse(await table.files.read("schema/schema-0"));
    const fields = schema.fields.filter(({ name }) => name !== "dt");
    await table.files.write("schema/schema-1", JSON.stringify({ ...schema, id: 1, fields }));
    await statusOf(table.alter(add("note")));
    await expect(auth()).rejects.toMatchObject(refusal(403, "no longer fits"));
  });

  it("refuses a masked column under the name that it has in an old snapshot", async () => {
    const { table, auth, mask } = await readableTable();
    await table.alter(rename("ssn", "social"));
    await mask("social");
    await expect(auth(["id", "ssn"])).rejects.toMatchObject(refusal(403, "not one of its present columns"));
    expect(await statusOf(auth(["social", "_ROW_ID"]))).toBe(200);
  });
});

describe("schema changes", () => {
  it.each([
    ["turns the option off", [{ action: "setOption", key: "query-auth.enabled", value: "false" }]],
    ["removes the option", [{ action: "removeOption", key: "query-auth.enabled" }]],
    ["drops a masked column", [drop("ssn")]],
    ["renames a filter's column", [rename("dt", "day")]],
    ["drops a masked column and adds it again", [drop("ssn"), add("ssn")]],
    ["swaps a masked column's name", swap("ssn", "name")],
  ])("refuses an alter that %s, on any branch", async (_, changes) => {
    const { table, filter, mask } = await guardedTable(server);
    await Promise.all([filter(), mask("ssn"), table.call("createBranch", { body: { branch: "b" } })]);
    for (const branch of [table, await table.onBranch("b")]) {
      await expect(branch.alter(...changes)).rejects.toMatchObject(refusal(400, "Cannot change table"));
      expect((await branch.call("getTable")).schemaId).toBe(0);
    }
  });

  it("lets other columns change, and renumbers the references", async () => {
    const { table, auth, filter } = await readableTable();
    await filter();
    await table.alter(drop("name"), rename("ssn", "social"));
    expect(filterRefs(await auth())).toEqual([{ index: 1, name: "dt", type: "STRING" }]);
  });

  it("lets a replace keep the policy's columns by name, and refuses one that loses them or the option", async () => {
    const { table, auth, filter } = await readableTable();
    await filter();
    const replace = (name, options) =>
      statusOf(
        table.call("replaceTable", { body: { schema: { fields: [{ id: 0, name, type: "STRING" }], options } } }),
      );
    expect([await replace("day", QUERY_AUTH), await replace("dt", {}), await replace("dt", QUERY_AUTH)]).toEqual([
      400, 400, 200,
    ]);
    expect(filterRefs(await auth())).toEqual([{ index: 0, name: "dt", type: "STRING" }]);
  });

  it("refuses to go back, by schema rollback or by a branch from a tag, to before the option", async () => {
    const { table, mask } = await guardedTable(server, { options: {} });
    await table.commit();
    await table.call("createTag", { body: { tagName: "old" } });
    await table.alter({ action: "setOption", key: "query-auth.enabled", value: "true" });
    await mask("ssn", undefined, await newUser(server));
    const refused = refusal(400, "without query-auth.enabled");
    expect(await table.fail("rollbackSchema", { body: { schemaId: 0 } })).toMatchObject(refused);
    expect(await table.fail("createBranch", { body: { branch: "b", fromTag: "old" } })).toMatchObject(refused);
    expect(await table.files.list("schema")).toEqual(["schema-0", "schema-1"]);
  });
});

it("keeps asking for a table's policies after the schema file that turned that on is deleted", async () => {
  const table = await newTable(server);
  await table.alter({ action: "setOption", key: "query-auth.enabled", value: "true" });
  await table.call("createPolicy", {
    body: { principal: "role:public", columnMask: { onColumn: "name", transform: NULL_MASK } },
  });
  await table.files.delete("schema/schema-1");

  const options = async () => (await table.call("getTable")).schema.options;
  expect((await table.fail("alterTable", { body: { changes: [] } })).status).toBe(503);
  expect(await options()).toEqual({ "query-auth.enabled": "true" });

  await table.call("runDoctor", { body: { database: table.path.database, acceptLoss: true } });
  expect(await options()).toEqual({ "query-auth.enabled": "true" });
  expect(await table.files.read("schema/schema-1")).toContain("query-auth.enabled");
});
