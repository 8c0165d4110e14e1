import { describe, expect, it } from "vitest";
import { userWith } from "../support/catalogs.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase, newTable, uniqueName } from "../support/tables.ts";

const server = useServer();
const SCHEMA = { fields: FIELDS, query: "SELECT * FROM t" };
const nameOf = ({ path }, object = path.view) => ({ database: path.database, object });
const creation = (db, name, schema = {}) => ({
  body: { identifier: nameOf(db, name), schema: { ...SCHEMA, ...schema } },
});
const changes = (...list) => ({ body: { changes: list } });

async function newView(schema = {}, db = undefined, name = "v") {
  const database = db ?? (await newDatabase(server.admin));
  await database.call("createView", creation(database, name, schema));
  return database.at({ view: name });
}

describe("a view", () => {
  it("comes back as it was given, in the form that Java needs", async () => {
    const view = await newView({
      fields: [{ id: 0, name: "n", type: "integer", description: null }],
      query: "SELECT '\0 😀' AS n",
      dialects: null,
      options: { retries: 3, unset: null },
    });
    const found = await view.call("getView");
    expect(found).toMatchObject({ name: "v", owner: "admin", createdBy: "admin" });
    expect(found.schema).toEqual({
      fields: [{ id: 0, name: "n", type: "INT" }],
      query: "SELECT '\0 😀' AS n",
      dialects: {},
      options: { retries: "3" },
      comment: null,
    });
  });

  it("is refused with a taken or bad name, a bad type, or no database", async () => {
    const view = await newView();
    expect(await view.fail("createView", creation(view, "v"))).toMatchObject({ code: 409, resourceType: "VIEW" });
    expect((await view.fail("createView", creation(view, " "))).code).toBe(400);
    const fields = [{ id: 0, name: "a", type: "NOPE" }];
    expect((await view.fail("createView", creation(view, "w", { fields }))).code).toBe(400);
    const elsewhere = view.at({ database: "absent" });
    expect((await view.fail("createView", creation(elsewhere, "w"))).code).toBe(400);
    expect(await elsewhere.fail("createView", creation(elsewhere, "w"))).toMatchObject({
      code: 404,
      resourceType: "DATABASE",
    });
    expect((await view.call("listViews")).views).toEqual(["v"]);
  });

  it("is not a table", async () => {
    const table = await newTable(server);
    expect(await table.fail("getView", { path: { view: table.path.table } })).toMatchObject({
      code: 404,
      resourceType: "VIEW",
    });
    await newView({}, table);
    expect((await table.call("listTables")).tables).toEqual([table.path.table]);
  });

  it("takes changes in order, whatever their keys are called", async () => {
    const view = await newView({ dialects: { flink: "f", hive: "h" }, options: { a: "1", b: "2" }, comment: "old" });
    await view.call(
      "alterView",
      changes(
        { action: "addDialect", dialect: "constructor", query: "c" },
        { action: "updateDialect", dialect: "flink", query: "f2" },
        { action: "dropDialect", dialect: "hive" },
        { action: "removeOption", key: "a" },
        { action: "setOption", key: "b", value: null },
        { action: "setOption", key: "__proto__", value: true },
        { action: "updateComment", comment: null },
      ),
    );
    const { database } = view.path;
    const { schema } = await (await view.raw("GET", `/v1/default/databases/${database}/views/v`)).json();
    expect(schema).toMatchObject({ ...SCHEMA, comment: null });
    expect(Object.entries(schema.dialects)).toEqual([
      ["flink", "f2"],
      ["constructor", "c"],
    ]);
    expect(Object.entries(schema.options)).toEqual([["__proto__", "true"]]);
  });

  it.each([
    ["addDialect", "flink", 409],
    ["updateDialect", "toString", 404],
    ["dropDialect", "spark", 404],
  ])("is left as it was when %s of %s fails", async (action, dialect, code) => {
    const view = await newView({ dialects: { flink: "f" } });
    const before = await view.call("getView");
    const error = await view.fail(
      "alterView",
      changes({ action: "updateComment", comment: "c" }, { action, dialect, query: "q" }),
    );
    expect(error).toMatchObject({ code, resourceType: "DIALECT", resourceName: dialect });
    expect(await view.call("getView")).toEqual(before);
  });

  it("keeps every one of many changes made at once", async () => {
    const view = await newView();
    const add = (_, n) => view.call("alterView", changes({ action: "addDialect", dialect: `d${n}`, query: "q" }));
    await Promise.all(Array.from({ length: 8 }, add));
    expect(Object.keys((await view.call("getView")).schema.dialects)).toHaveLength(8);
  });

  it("keeps its id through a rename, and frees its name when dropped", async () => {
    const view = await newView();
    const taken = await newView();
    const { id } = await view.call("getView");
    const to = (destination) => ({ body: { source: nameOf(view), destination } });
    expect((await view.fail("renameView", to(nameOf(taken)))).code).toBe(409);
    expect((await view.fail("renameView", to({ database: "absent", object: "v" }))).code).toBe(400);
    await view.call("renameView", to(nameOf(taken, "w")));
    expect((await view.fail("getView")).code).toBe(404);

    const moved = taken.at({ view: "w" });
    expect(await moved.call("getView")).toMatchObject({ id, name: "w" });
    await moved.call("dropView");
    expect((await moved.fail("dropView")).code).toBe(404);
    expect((await (await newView({}, taken, "w")).call("getView")).id).not.toBe(id);
  });

  it("is listed by name, with details and across databases, in pages", async () => {
    const prefix = uniqueName("lists");
    const [a, b] = [await newDatabase(server.admin, `${prefix}a`), await newDatabase(server.admin, `${prefix}b`)];
    for (const name of ["v_1", "v2", "w"]) await newView({}, a, name);
    await newView({}, b, "v3");

    expect(await a.call("listViews", { query: { maxResults: 2 } })).toEqual({
      views: ["v2", "v_1"],
      nextPageToken: "v_1",
    });
    expect(await a.call("listViews", { query: { pageToken: "v_1" } })).toEqual({ views: ["w"], nextPageToken: null });
    const { viewDetails } = await a.call("listViewDetails", { query: { viewNamePattern: "v_%" } });
    expect(viewDetails).toEqual([await a.call("getView", { path: { view: "v_1" } })]);
    const query = { databaseNamePattern: `${prefix}%`, viewNamePattern: "v%" };
    expect((await a.call("listViewsGlobally", { query })).views).toEqual([
      nameOf(a, "v2"),
      nameOf(a, "v_1"),
      nameOf(b, "v3"),
    ]);
  });

  it("is open only to those with access to it", async () => {
    const view = await newView();
    await newView({}, view, "hidden");
    const resource = { type: "VIEW", database: view.path.database, view: "v" };
    const reader = await userWith(view, { resource, access: "SELECT" });
    expect((await reader.call("getView")).name).toBe("v");
    expect((await reader.call("listViewDetails")).viewDetails.map(({ name }) => name)).toEqual(["v"]);
    expect((await reader.fail("getView", { path: { view: "hidden" } })).code).toBe(403);
    expect((await reader.fail("alterView", changes())).code).toBe(403);
    expect((await reader.fail("dropView")).code).toBe(403);
    expect((await reader.fail("createView", creation(view, "mine"))).code).toBe(403);
  });
});
