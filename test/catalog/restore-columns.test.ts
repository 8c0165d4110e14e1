import { describe, expect, it } from "vitest";
import { grant } from "../access/grants.ts";
import { add, COLUMNS, drop, guardedTable, rename } from "../access/guarded-table.ts";
import { branchAt, commits, expireBelow, forward, lastAudited, rollBack } from "../support/history.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer();

const RESTORE = { restoreColumns: true };
const set = (key, value) => ({ action: "setOption", key, value });
const preview = (table, snapshotId) => table.call("previewRollback", { query: { snapshotId } });
const schemaOf = async (table) => (await table.call("getTable")).schema;

/** Snapshot 1 has the columns that it was created with, and snapshot 2 those after these changes. */
async function altered(changes, schema = {}) {
  const table = await newTable(server, schema);
  await table.commit();
  await table.alter(...changes);
  await table.commit([], { schemaId: 1 });
  return table;
}

describe("a rollback past a change of columns", () => {
  it("keeps the newer ones unless asked, and can restore the old ones afterwards", async () => {
    const table = await altered([drop("name"), add("note")]);
    expect((await preview(table, 1)).schemaChanges).toEqual([
      { kind: "columnDropped", column: "note", from: "STRING" },
      { kind: "columnAdded", column: "name", to: "STRING" },
    ]);
    await rollBack(table, 1);
    expect((await schemaOf(table)).fields.map(({ name }) => name)).toEqual(["id", "dt", "note"]);

    await rollBack(table, 1, RESTORE);
    expect((await schemaOf(table)).fields).toEqual(FIELDS);
    expect((await lastAudited(server, table, "rollbackTable")).detail.schemaId).toBe(2);
    expect((await preview(table, 1)).schemaChanges).toEqual([]);
    await rollBack(table, 1, RESTORE);
    expect(await table.files.list("schema")).toEqual(["schema-0", "schema-1", "schema-2"]);
  });

  it("gives no later column the id of one that it removed", async () => {
    const table = await altered([add("note")]);
    await rollBack(table, 1, RESTORE);
    await table.alter(add("other"));
    expect((await schemaOf(table)).fields.at(-1)).toMatchObject({ id: 4, name: "other" });
  });

  it("takes back the options that describe the columns and files, and no others", async () => {
    const merging = { bucket: "1", "merge-engine": "aggregation", "fields.name.aggregate-function": "max" };
    const table = await altered([rename("name", "title"), set("bucket", "4"), set("snapshot.time-retained", "30 d")], {
      primaryKeys: ["id"],
      options: { ...merging, "snapshot.time-retained": "1 h" },
    });
    await rollBack(table, 1, RESTORE);
    const { options } = await schemaOf(table);
    expect(options).toMatchObject({ ...merging, "snapshot.time-retained": "30 d" });
    expect(Object.keys(options)).not.toContain("fields.title.aggregate-function");
  });

  it("restores them for an expired snapshot that a tag keeps", async () => {
    const table = await altered([drop("name")]);
    await table.call("createTag", { body: { tagName: "v1", snapshotId: 1 } });
    await expireBelow(table, "main", 2);
    await table.call("rollbackTable", { body: { instant: { type: "tag", tagName: "v1" }, ...RESTORE } });
    expect([(await table.latest()).snapshot.id, (await schemaOf(table)).fields]).toEqual([1, FIELDS]);
  });

  it("removes no column that a kept snapshot has, though a stale writer named an older schema", async () => {
    const table = await altered([add("note")]);
    await table.commit([], { schemaId: 0 });
    expect((await preview(table, 3)).schemaChanges).toEqual([]);
  });

  it("changes nothing if the old columns do not fit the present options", async () => {
    const table = await newTable(server);
    await table.commit();
    const options = { bucket: "1", "changelog-producer": "lookup" };
    await table.call("replaceTable", { body: { schema: { fields: FIELDS, primaryKeys: ["id"], options } } });
    const instant = { type: "snapshot", snapshotId: 1 };
    expect((await table.fail("rollbackTable", { body: { instant, ...RESTORE } })).message).toMatch(
      /do not fit the table's present options.*changelog-producer/,
    );
    expect((await table.latest()).snapshot.id).toBe(2);
  });

  it("restores them only for someone who may alter the table", async () => {
    const table = await altered([drop("name")]);
    const writer = await newUser(server);
    await grant(table, "TABLE", "UPDATE", writer);
    const body = { instant: { type: "snapshot", snapshotId: 1 }, ...RESTORE };
    expect((await table.as(writer.token).fail("rollbackTable", { body })).status).toBe(403);
    expect((await table.latest()).snapshot.id).toBe(2);
  });

  it("hides a column that comes back from readers who have a column grant", async () => {
    const { table, limit, readable } = await guardedTable(server);
    await table.commit();
    await limit({ excludedColumnNames: ["dt", "ssn"] });
    await table.alter(drop("ssn"));
    await rollBack(table, 1, RESTORE);
    expect((await schemaOf(table)).fields).toEqual(COLUMNS);
    expect(await readable(["id", "ssn"])).toEqual(["id"]);
  });
});

describe("a change that names its preview", () => {
  const tag = (table, tagName, snapshotId) => table.call("createTag", { body: { tagName, snapshotId } });
  const retag = (table) => table.call("deleteTag", { path: { tag: "v" } }).then(() => tag(table, "v", 1));
  const consume = (table, nextSnapshotId) =>
    table.call("resetConsumer", { body: { consumerId: "job", nextSnapshotId } });

  it.each([
    ["a commit", (table) => table.commit()],
    ["another snapshot of the same id", (table) => rollBack(table, 3).then(() => table.commit())],
    ["a new tag that would go", (table) => tag(table, "late", 4)],
    ["a move of the tag to go back to", retag],
    ["an alter", (table) => table.alter(drop("name"))],
    ["a new consumer that would be moved", (table) => consume(table, 5)],
  ])("is refused after %s", async (_, meanwhile) => {
    const table = await newTable(server);
    await commits(table, 4);
    await tag(table, "v", 2);
    const { previewId } = await table.call("previewRollback", { query: { tagName: "v" } });
    await meanwhile(table);
    const body = { instant: { type: "tag", tagName: "v" }, previewId };
    expect((await table.fail("rollbackTable", { body })).message).toContain("have changed since the preview");
    expect((await table.latest()).snapshot.id).toBeGreaterThan(3);
  });

  it("goes ahead though a consumer that it names has read on", async () => {
    const table = await newTable(server);
    await commits(table, 3);
    await consume(table, 3);
    const { previewId } = await preview(table, 1);
    await consume(table, 4);
    expect((await rollBack(table, 1, { previewId })).toSnapshot).toBe(1);
  });

  it("is refused if the branch to fast-forward to has moved, and says what its schema changes", async () => {
    const main = await newTable(server);
    await main.commit();
    const branch = await branchAt(main, main, "b", 1);
    await main.alter(add("note"));
    await branch.alter(add("other"));
    const look = () => main.call("previewForward", { path: { branch: "b" } });
    const { previewId, schemaChanges } = await look();
    expect(schemaChanges).toEqual([
      { kind: "columnDropped", column: "note", from: "STRING" },
      { kind: "columnAdded", column: "other", to: "STRING" },
    ]);
    await branch.commit();
    expect((await main.fail("forwardBranch", { path: { branch: "b" }, body: { previewId } })).status).toBe(400);
    expect((await forward(main, "b", { previewId: (await look()).previewId })).toSnapshot).toBe(2);
  });
});
