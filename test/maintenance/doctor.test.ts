import { renameSync } from "node:fs";
import { expect, it } from "vitest";
import { stringifyJson } from "../../src/paimon/json.ts";
import { useServer } from "../support/server.ts";
import { added, newDatabase, newTable, snapshot, uniqueName } from "../support/tables.ts";

const server = useServer({ storage: undefined });

async function examine(table, options = {}) {
  const { findings } = await table.call("runDoctor", { body: { database: table.path.database, ...options } });
  return findings.map(({ problem, repaired }) => (repaired ? `${problem} repaired` : problem));
}

it("finds nothing wrong with a healthy table and its branch", async () => {
  const table = await newTable(server);
  await table.commitReadable();
  await table.call("createBranch", { body: { branch: "b" } });
  await newTable(server, { options: { type: "format-table" } }, table);
  expect(await examine(table)).toEqual([]);
});

it("reports drift, changes nothing unless asked, and then follows storage", async () => {
  const table = await newTable(server);
  const { baseManifestList, deltaManifestList } = (await table.commitReadable()).snapshot;
  const schema = await table.files.read("schema/schema-0");
  await table.files.write("snapshot/snapshot-2", stringifyJson(snapshot(2, { baseManifestList, deltaManifestList })));
  await table.files.write("branch/branch-b/schema/schema-0", schema);

  const problems = ["branchesDiffer", "headDiffers", "wrongHint"];
  expect([await examine(table), await examine(table)]).toEqual([problems, problems]);
  expect(await examine(table, { repair: true })).toEqual(problems.map((problem) => `${problem} repaired`));
  expect([await examine(table), await table.files.read("snapshot/LATEST")]).toEqual([[], "2"]);

  await table.files.write("branch/branch-b/schema/schema-1", JSON.stringify({ ...JSON.parse(schema), id: 1 }));
  expect(await examine(table, { repair: true })).toEqual(["schemaDiffers repaired"]);
  expect((await (await table.onBranch("b")).call("getTable")).schemaId).toBe(1);
});

it("reports what it cannot repair, and goes on to the next table", async () => {
  const api = await newDatabase(server.admin);
  const [gone, holed, garbled] = [
    await newTable(server, {}, api),
    await newTable(server, {}, api),
    await newTable(server, {}, api),
  ];
  const { snapshot: head } = await gone.commit();
  const directory = new URL(gone.root).pathname;
  renameSync(directory, `${server.directory}/away`);
  for (let i = 0; i < 3; i++) await holed.commitReadable();
  await holed.files.delete("snapshot/snapshot-2");
  await garbled.files.write("schema/schema-1", "junk");

  expect((await examine(api, { repair: true })).sort()).toEqual(["missingFiles", "snapshotGap", "unreadable"]);
  renameSync(`${server.directory}/away`, directory);
  expect((await gone.latest()).snapshot).toEqual(head);
});

it("reports a head whose manifest lists are absent", async () => {
  const table = await newTable(server);
  await table.commitReadable();
  await table.commit();
  expect(await examine(table, { repair: true })).toEqual(["missingManifests"]);
  await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 1 } } });
  expect(await examine(table)).toEqual([]);
});

it("pins a branch again whose pins an engine has deleted", async () => {
  const table = await newTable(server);
  await table.commitReadable();
  await table.call("createTag", { body: { tagName: "base" } });
  await table.call("createBranch", { body: { branch: "b", fromTag: "base" } });
  const tags = await table.files.list("tag");
  await table.files.delete(...tags.filter((name) => name !== "tag-base").map((name) => `tag/${name}`));
  expect(await examine(table, { repair: true })).toEqual(["unpinnedBranch repaired"]);
  expect(await table.files.list("tag")).toEqual(tags);
});

it("corrects statistics from the manifests", async () => {
  const table = await newTable(server, { partitionKeys: ["dt"] });
  await table.commitReadable();
  await table.call("replaceTable", { body: { schema: (await table.call("getTable")).schema } });
  const { baseManifestList, deltaManifestList } = (await table.latest()).snapshot;
  await table.commit([added({ dt: "overstated" })], { baseManifestList, deltaManifestList });

  expect(await examine(table)).toEqual([]);
  expect(await examine(table, { statistics: true, repair: true })).toEqual(["wrongStatistics repaired"]);
  expect([(await table.latest()).fileCount, (await table.call("listPartitions")).partitions]).toEqual([0, []]);
  expect(await examine(table, { statistics: true })).toEqual([]);
});

it("checks every table once, over several calls", async () => {
  const api = await newDatabase(server.admin);
  await Promise.all(Array.from({ length: 55 }, () => newTable(server, {}, api)));
  const first = await api.call("runDoctor", { body: { database: api.path.database } });
  const second = await api.call("runDoctor", { body: { database: api.path.database, pageToken: first.nextPageToken } });
  expect([first.checked + second.checked, second.nextPageToken]).toEqual([55, null]);
  expect((await api.fail("runDoctor", { body: { database: "mistyped" } })).status).toBe(404);
  expect(await examine(await newDatabase(server.admin))).toEqual([]);
});

it("names a damaged tag file", async () => {
  const table = await newTable(server);
  await table.commitReadable();
  await table.call("createTag", { body: { tagName: "whole" } });
  await table.files.write("tag/tag-torn", "");
  const { findings } = await table.call("runDoctor", { body: { database: table.path.database } });
  expect(findings).toMatchObject([{ problem: "unreadable", detail: expect.stringContaining("tag/tag-torn") }]);

  await table.call("deleteTag", { path: { tag: "torn" } });
  expect(await examine(table)).toEqual([]);
});

it("gives no clean bill of health for a database in the wrong catalog", async () => {
  const { database } = (await newTable(server)).path;
  const other = uniqueName("catalog");
  const refusal = () => server.admin.fail("runDoctor", { body: { catalog: other, database } });
  expect(await refusal()).toMatchObject({ status: 404, resourceType: "CATALOG" });
  await server.admin.call("createCatalog", { body: { name: other } });
  expect(await refusal()).toMatchObject({ status: 404, resourceType: "DATABASE" });
});
