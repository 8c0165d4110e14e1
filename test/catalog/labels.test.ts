import { describe, expect, it } from "vitest";
import { onTable, userWith } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase, newTable, uniqueName } from "../support/tables.ts";

const server = useServer();

function labelsOf(api, entityType, entityName) {
  const entity = { entityType, entityName };
  return {
    entity,
    set: (key, value) => api.call("upsertLabel", { body: { ...entity, key, value } }),
    refused: (key = "k", value = "v") => api.fail("upsertLabel", { body: { ...entity, key, value } }),
    all: async () =>
      (await api.call("listLabels", { query: entity })).labels.map(({ key, value }) => `${key}=${value}`),
  };
}

const ofTable = (table) => labelsOf(table, "TABLE", `${table.path.database}.${table.path.table}`);
const ofColumn = (table, name) => labelsOf(table, "COLUMN", `${table.path.database}.${table.path.table}.${name}`);
const addColumn = (name) => ({ action: "addColumn", fieldNames: [name], dataType: "INT" });

describe("labels", () => {
  it("are the same through both shapes of route", async () => {
    const table = await newTable(server);
    const { entity, set, all } = ofTable(table);
    const name = { ...entity, key: "cost/center +1" };
    await table.call("upsertLabelByPath", { path: name, body: { value: "" } });
    expect(await table.call("getLabel", { body: name })).toEqual({ ...name, value: "" });
    await set(name.key, "a\0😀");
    expect(await table.call("getLabelByPath", { path: name })).toEqual({ ...name, value: "a\0😀" });

    await set("Cost", "1");
    const first = await table.call("listLabelsByPath", { path: entity, query: { maxResults: 1 } });
    expect(first).toEqual({ labels: [{ ...entity, key: "Cost", value: "1" }], nextPageToken: "Cost" });
    const rest = await table.call("listLabels", { query: { ...entity, pageToken: "Cost" } });
    expect(rest).toEqual({ labels: [{ ...name, value: "a\0😀" }] });

    await table.call("deleteLabelByPath", { path: name });
    await table.call("deleteLabel", { body: name });
    expect(await all()).toEqual(["Cost=1"]);
    await table.call("deleteLabel", { body: { ...entity, key: "Cost" } });
    expect(await all()).toEqual([]);
    expect(await table.fail("getLabel", { body: name })).toMatchObject({
      code: 404,
      resourceType: "LABEL",
      resourceName: name.key,
    });
  });

  it("stay on the very entity, whose name may hold dots and backticks", async () => {
    const database = uniqueName("a.b");
    const db = await newDatabase(server.admin, database);
    const row = { type: "ROW", fields: [{ id: 2, name: "c", type: "INT" }] };
    const fields = [
      { id: 0, name: "r.c", type: "INT" },
      { id: 1, name: "r", type: row },
    ];
    await newTable(server, { fields }, db, "x`");
    await db.call("createView", { body: { identifier: { database, object: "x" }, schema: { fields, query: "q" } } });
    await db.call("createFunction", { body: { name: "x" } });
    await db.call("upsertSemanticView", {
      path: { semanticView: "m" },
      body: { definition: { format: "ossie-yaml", content: "a: 1" } },
    });
    const entities = [
      ["DATABASE", ""],
      ["TABLE", ".`x```"],
      ["COLUMN", ".`x```.`r.c`"],
      ["COLUMN", ".`x```.r"],
      ["COLUMN", ".`x```.r.c"],
      ["VIEW", ".x"],
      ["VIEW", ".m"],
      ["FUNCTION", ".`x`"],
    ].map(([type, rest]) => labelsOf(db, type, `\`${database}\`${rest}`));
    for (const [n, entity] of entities.entries()) await entity.set("n", String(n));
    for (const [n, entity] of entities.entries()) expect(await entity.all()).toEqual([`n=${n}`]);
  });

  it.each([
    ["CATALOG", "default"],
    ["DATABASE", "a.b"],
    ["TABLE", "a"],
    ["TABLE", "a..b"],
    ["TABLE", "a.`b"],
    ["TABLE", "a.`b`c"],
    ["COLUMN", "a.b"],
  ])("cannot be on the %s %s", async (type, name) => {
    expect((await labelsOf(server.admin, type, name).refused()).code).toBe(400);
  });

  it("need an entity that exists, a key and a value within the limit", async () => {
    const table = await newTable(server);
    for (const type of ["TABLE", "VIEW", "FUNCTION"]) {
      expect(await labelsOf(table, type, "default.absent").refused()).toMatchObject({ code: 404, resourceType: type });
    }
    expect(await ofColumn(table, "id.inner").refused()).toMatchObject({ code: 404, resourceType: "COLUMN" });
    expect((await table.fail("listLabels", { query: ofColumn(table, "absent").entity })).code).toBe(404);
    for (const key of [" ", "\0", "\ud800"]) expect((await ofTable(table).refused(key)).code).toBe(400);
    expect((await ofTable(table).refused("k", "é".repeat(32_769))).message).toContain("65536 bytes");
    expect(await ofTable(table).all()).toEqual([]);
  });

  it("follow a table through a rename and the trash, and do not pass to its namesake", async () => {
    const table = await newTable(server);
    const { database, table: object } = table.path;
    await ofTable(table).set("tier", "gold");
    await table.call("renameTable", {
      body: { source: { database, object }, destination: { database, object: "moved" } },
    });
    expect(await ofTable(await newTable(server, {}, table, object)).all()).toEqual([]);
    const moved = table.at({ table: "moved" });
    await moved.call("dropTable");
    await moved.call("restoreFromTrash", { path: { id: table.id }, body: {} });
    expect(await ofTable(moved).all()).toEqual(["tier=gold"]);
  });

  it("follow a column through a rename, and go when it is dropped", async () => {
    const table = await newTable(server);
    await ofColumn(table, "name").set("pii", "yes");
    await table.alter({ action: "renameColumn", fieldNames: ["name"], newName: "who" }, addColumn("name"));
    expect(await ofColumn(table, "who").all()).toEqual(["pii=yes"]);
    expect(await ofColumn(table, "name").all()).toEqual([]);
    await table.alter({ action: "dropColumn", fieldNames: ["who"] }, addColumn("who"));
    expect(await ofColumn(table, "who").all()).toEqual([]);
  });

  it("do not pass to a column that takes over an id after a schema rollback", async () => {
    const table = await newTable(server);
    await table.alter(addColumn("first"));
    await ofColumn(table, "first").set("pii", "yes");
    await table.call("rollbackSchema", { body: { schemaId: 0 } });
    await table.alter(addColumn("second"));
    expect(await ofColumn(table, "second").all()).toEqual([]);
  });

  it("go by the column's name when the table is replaced", async () => {
    const table = await newTable(server);
    for (const { name } of FIELDS) await ofColumn(table, name).set("was", name);
    await ofTable(table).set("tier", "gold");
    const fields = ["name", "id", "other"].map((name, id) => ({ id, name, type: "INT" }));
    await table.call("replaceTable", { body: { schema: { fields } } });
    expect(await Promise.all(fields.map(({ name }) => ofColumn(table, name).all()))).toEqual([
      ["was=name"],
      ["was=id"],
      [],
    ]);
    expect(await ofTable(table).all()).toEqual(["tier=gold"]);
  });

  it("are read with any access, and changed with ALTER", async () => {
    const table = await newTable(server);
    const reader = await userWith(table, onTable(table, "SELECT"));
    const editor = await userWith(table, onTable(table, "ALTER"));
    const stranger = await userWith(table);
    const ofDatabase = (api) => labelsOf(api, "DATABASE", table.path.database);
    for (const of of [ofTable, (api) => ofColumn(api, "id"), ofDatabase]) {
      await of(of === ofDatabase ? table : editor).set("k", "v");
      expect(await of(reader).all()).toEqual(["k=v"]);
      expect((await of(reader).refused()).code).toBe(403);
      expect((await reader.fail("deleteLabel", { body: { ...of(reader).entity, key: "k" } })).code).toBe(403);
      expect((await stranger.fail("listLabels", { query: of(stranger).entity })).code).toBe(403);
    }
  });
});
