import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { stringifyJson } from "../../src/paimon/json.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newDatabase, newTable, openTable, snapshot, uniqueName } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer();
const newPath = () => `${server.directory}/${uniqueName("external")}`;
const refusalOf = (creating) =>
  creating.then(
    () => "created",
    ({ status }) => status,
  );

it("follows what engines write straight to an external table's files", async () => {
  const table = await newTable(server, { options: { path: newPath() } });
  await table.commit();
  const direct = snapshot(2);
  const schema = await table.files.read("schema/schema-0");
  await table.files.write("snapshot/snapshot-2", stringifyJson(direct));
  await table.files.write("schema/schema-1", JSON.stringify({ ...JSON.parse(schema), id: 1, comment: "theirs" }));
  await table.files.write("branch/branch-b/schema/schema-0", schema);

  expect(await table.call("getTable")).toMatchObject({ isExternal: true, schemaId: 1, schema: { comment: "theirs" } });
  expect((await table.latest()).snapshot).toEqual(direct);
  await (await table.onBranch("b")).commit();

  await table.files.delete("snapshot/snapshot-2");
  expect((await table.latest()).snapshot.id).toBe(1);
});

it("is declared again over its files after a drop, if the schemas agree", async () => {
  const path = newPath();
  const first = await newTable(server, { options: { path } });
  const { snapshot: head } = await first.commit();
  await first.call("dropTable");
  expect(await refusalOf(newTable(server, { fields: FIELDS.slice(1), options: { path } }))).toBe(400);

  const again = await newTable(server, { fields: [], options: { path } });
  expect((await again.call("getTable")).schema.fields).toEqual(FIELDS);
  expect((await again.latest()).snapshot).toEqual(head);
});

it("registers a table from its files, and says so when there is none", async () => {
  const path = newPath();
  const api = await newDatabase(server.admin);
  const body = { identifier: { database: api.path.database, object: "t" }, path };
  expect((await api.fail("registerTable", { body })).message).toContain("no Paimon table");

  const schema = await (await newTable(server)).files.read("schema/schema-0");
  await server.storeOf("file:").write(`file://${path}/schema/schema-0`, new TextEncoder().encode(schema));
  await api.call("registerTable", { body });
  expect(await (await openTable(server, api.at({ table: "t" }))).call("getTable")).toMatchObject({ isExternal: true });
});

it("refuses a location that nests with another table's, however it is spelled", async () => {
  const base = newPath();
  mkdirSync(base);
  await newTable(server, { options: { path: `${base}/a/t` } });
  symlinkSync(`${base}/a`, `${base}/link`);
  const options = (path) => ({ options: { path, type: "format-table" } });
  for (const path of [`file:${base}/a//t/`, `${base}/a`, `${base}/a/t/inner`, `${base}/link/t`, `${base}/a/../a/t`]) {
    expect(await refusalOf(newTable(server, options(path))), path).toBe(400);
  }
  await newTable(server, options(`${base}/a/t2`));

  const dropped = await newTable(server);
  await dropped.call("dropTable");
  expect(await refusalOf(newTable(server, options(dropped.root)))).toBe(400);
});

it("gives nested locations to only one of several racing tables", async () => {
  const base = newPath();
  const outcomes = await Promise.all(
    ["", "/a", "/a/b", "/a/b/c"].map((tail) => refusalOf(newTable(server, { options: { path: base + tail } }))),
  );
  expect(outcomes.filter((outcome) => outcome === "created")).toHaveLength(1);
});

it("keeps a user within the catalog's allowed locations, links included", async () => {
  const allowed = newPath();
  mkdirSync(allowed);
  symlinkSync(server.directory, `${allowed}/out`);
  const user = await newUser(server);
  const { database } = (await newDatabase(server.admin)).path;
  const grant = { resource: { type: "DATABASE", database }, access: "CREATETABLE", principal: user.principal };
  await server.admin.call("grantPermission", { body: grant });
  const create = (path) => refusalOf(newTable(server, { options: { path } }, user.api.at({ database })));

  expect(await create(`${allowed}/t`)).toBe(403);
  await server.admin.call("alterCatalog", { body: { allowedLocations: [allowed] } });
  expect([await create(`${allowed}/t`), await create(`${allowed}x/t`), await create(`${allowed}/out/t`)]).toEqual([
    "created",
    403,
    403,
  ]);
});

it("takes a location that cannot be a directory for the caller's mistake", async () => {
  const file = newPath();
  writeFileSync(file, "");
  for (const path of [file, `${file}/t`, `${newPath()}/${"x".repeat(300)}`]) {
    expect(await refusalOf(newTable(server, { options: { path } })), path).toBe(400);
  }
});

it("refuses a catalog default that no table could be created with", async () => {
  const error = await server.admin.fail("alterCatalog", { body: { defaultTableOptions: { bucket: "many" } } });
  expect(error).toMatchObject({ status: 400, message: expect.stringContaining("bucket") });
});
