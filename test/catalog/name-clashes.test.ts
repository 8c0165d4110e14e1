import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { objects } from "../../src/db/schema/objects.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase, newTable } from "../support/tables.ts";

const server = useServer();
const nameIn = ({ path }, object) => ({ database: path.database, object });
const MODEL = { definition: { format: "ossie-yaml", content: "a: 1" } };
const CREATE = {
  table: (db, name) => ["createTable", { body: { identifier: nameIn(db, name), schema: { fields: FIELDS } } }],
  view: (db, name) => [
    "createView",
    { body: { identifier: nameIn(db, name), schema: { fields: FIELDS, query: "q" } } },
  ],
  semanticView: (_, name) => ["upsertSemanticView", { path: { semanticView: name }, body: MODEL }],
};
const RENAME = { table: "renameTable", view: "renameView" };
const PAIRS = [
  ["table", "view"],
  ["table", "semanticView"],
  ["view", "table"],
  ["semanticView", "table"],
];

async function databaseWith(kind, name) {
  const db = await newDatabase(server.admin);
  await db.call(...CREATE[kind](db, name));
  return db;
}

function drop(db, kind, name) {
  return db.call(`drop${kind[0].toUpperCase()}${kind.slice(1)}`, { path: { [kind]: name } });
}

async function namesIn(db) {
  const [{ tables }, { views }, { semanticViews }] = await Promise.all(
    ["listTables", "listViews", "listSemanticViews"].map((operation) => db.call(operation)),
  );
  return [...tables, ...views, ...semanticViews].sort();
}

/** Not 409, which Java takes for success under IF NOT EXISTS. */
const clashWith = (kind) => ({
  code: 400,
  message: expect.stringContaining(`clashes with the ${kind === "table" ? "table" : "view"} `),
});

describe.each(PAIRS)("a %s and the name of a %s", (kind, holder) => {
  it("is not created under it, until the other is dropped", async () => {
    const db = await databaseWith(holder, "x");
    expect(await db.fail(...CREATE[kind](db, "x"))).toMatchObject(clashWith(holder));
    expect(await namesIn(db)).toEqual(["x"]);
    await drop(db, holder, "x");
    await db.call(...CREATE[kind](db, "x"));
  });

  it.runIf(kind in RENAME)("is not renamed to it, in its own database or into another", async () => {
    const [db, elsewhere] = [await databaseWith(holder, "x"), await databaseWith(kind, "x")];
    await db.call(...CREATE[kind](db, "y"));
    for (const source of [nameIn(db, "y"), nameIn(elsewhere, "x")]) {
      const body = { source, destination: nameIn(db, "x") };
      expect(await db.fail(RENAME[kind], { body })).toMatchObject(clashWith(holder));
    }
    expect([await namesIn(db), await namesIn(elsewhere)]).toEqual([["x", "y"], ["x"]]);
  });

  it("is not restored to it, and can still be restored under another", async () => {
    const db = await databaseWith(kind, "x");
    await drop(db, kind, "x");
    await db.call(...CREATE[holder](db, "x"));
    const { id } = (await db.call("listTrash")).entries.find(({ database }) => database === db.path.database);
    const refusal = await db.fail("restoreFromTrash", { path: { id }, body: {} });
    expect(refusal).toMatchObject({ ...clashWith(holder), code: 409 });
    await db.call("restoreFromTrash", { path: { id }, body: { name: "y" } });
    expect(await namesIn(db)).toEqual(["x", "y"]);
  });

  it("goes to exactly one of them when two replicas are asked at once", async () => {
    const db = await newDatabase(server.admin);
    const other = db.via(await server.replica());
    const names = Array.from({ length: 10 }, (_, at) => `n${at}`);
    for (const name of names) {
      const calls = [db.call(...CREATE[kind](db, name)), other.call(...CREATE[holder](db, name))];
      const refused = (await Promise.allSettled(calls)).filter(({ status }) => status === "rejected");
      expect(refused).toMatchObject([{ reason: { code: 400 } }]);
    }
    expect(await namesIn(db)).toEqual(names);
  });
});

it("a table and a view that are renamed to one name at once leave one winner", async () => {
  for (let round = 0; round < 10; round++) {
    const db = await databaseWith("table", "table");
    await db.call(...CREATE.view(db, "view"));
    await Promise.allSettled(
      Object.entries(RENAME).map(([kind, operation]) =>
        db.call(operation, { body: { source: nameIn(db, kind), destination: nameIn(db, "x") } }),
      ),
    );
    expect((await namesIn(db)).filter((name) => name === "x")).toEqual(["x"]);
  }
});

it("a view cannot stand in for a table's branch or system table", async () => {
  const db = await databaseWith("table", "t");
  expect(await db.fail(...CREATE.view(db, "t$branch_dev"))).toMatchObject(clashWith("table"));
  await db.call(...CREATE.view(db, "uv$files"));
  expect(await db.fail(...CREATE.table(db, "uv"))).toMatchObject(clashWith("view"));
  await db.call(...CREATE.table(db, "u"));
});

it("files are not registered under a view's name", async () => {
  const db = await databaseWith("view", "x");
  const path = `${server.directory}/external`;
  await newTable(server, { options: { path } }, db, "first").then((table) => table.call("dropTable"));
  const registration = (name) => ({ body: { identifier: nameIn(db, name), path } });
  expect(await db.fail("registerTable", registration("x"))).toMatchObject(clashWith("view"));
  await db.call("registerTable", registration("y"));
});

it("a pair that is already stored keeps working, and doctor reports it until one is renamed", async () => {
  const db = await databaseWith("view", "v");
  const table = await newTable(server, {}, db, "x");
  const { id } = await db.call("getView", { path: { view: "v" } });
  await server.services.db.update(objects).set({ name: "x" }).where(eq(objects.id, id));

  await table.commitReadable();
  await table.alter({ action: "setOption", key: "a", value: "1" });
  await db.call("alterView", { path: { view: "x" }, body: { changes: [{ action: "updateComment", comment: "c" }] } });
  for (const kind of ["table", "view"]) expect((await db.fail(...CREATE[kind](db, "x"))).code).toBe(409);

  const { database } = db.path;
  const examine = async () => (await db.call("runDoctor", { body: { catalog: "default", database } })).findings;
  expect(await examine()).toMatchObject([{ subject: `${database}.x`, problem: "nameClash", repaired: false }]);
  await db.call("renameView", { body: { source: nameIn(db, "x"), destination: nameIn(db, "v") } });
  expect(await examine()).toEqual([]);
});
