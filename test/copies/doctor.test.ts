import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { inNewCatalog } from "../support/catalogs.ts";
import { auditOf, filesUnder, vanish } from "../support/copies.ts";
import { copiedInCatalog, doctor, locationsOf, storedCopies } from "./scenes.ts";
import { copiedTable, row, seen, settle, tree, useCopyServer } from "./setup.ts";

const { server } = useCopyServer();

const write = (location, text) => server.storeOf(location).write(location, Buffer.from(text));
const remove = (location) => server.storeOf(location).delete([location]);
const cutShort = (location) => write(location, "{");

describe("doctor has a copy made anew", () => {
  it.each([
    ["without a data file", /\.parquet$/, remove],
    ["with a data file that is cut short", /\.parquet$/, cutShort],
    ["without its manifests", /^manifest\/./, remove],
    ["with damaged manifests", /^manifest\/./, cutShort],
    ["without its snapshot", /^snapshot\/snapshot-/, remove],
    ["with a damaged snapshot", /^snapshot\/snapshot-/, cutShort],
    ["without its schema", /^schema\/./, remove],
    ["with a damaged schema", /^schema\/./, cutShort],
  ])("%s", async (_, pattern, spoil) => {
    const { table, reader, warehouse, location } = await copiedInCatalog(server);
    expect(await doctor(table)).toEqual([]);
    const source = await filesUnder(server, table.root);
    for (const path of await tree(server, location)) if (pattern.test(path)) await spoil(`${location}/${path}`);

    const finding = { problem: "damagedCopy", detail: expect.stringContaining(location) };
    expect(await doctor(table)).toMatchObject([{ ...finding, repaired: false }]);
    expect(await locationsOf(server, table)).toEqual([location]);
    expect(await doctor(table, { repair: true })).toMatchObject([{ ...finding, repaired: true }]);
    expect((await reader.table.fail("getLatestSnapshot")).status).toBe(503);

    await settle(server);
    expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
    expect(await storedCopies(server, warehouse)).toEqual(await locationsOf(server, table));
    expect(await doctor(table)).toEqual([]);
    expect(await filesUnder(server, table.root)).toEqual(source);
  });
});

it("gives up no copy for a warehouse that is away", async () => {
  const { table, reader, warehouse, location } = await copiedInCatalog(server);
  const bringBack = await vanish(server, warehouse);
  await doctor(table, { repair: true });
  await bringBack();
  await settle(server);
  expect(await locationsOf(server, table)).toEqual([location]);
  expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
});

it("deletes a directory that no copy has, on repair, and nothing else in that folder", async () => {
  const { table, warehouse, location } = await copiedInCatalog(server);
  const neighbour = await copiedTable(server, 900, await inNewCatalog(server.admin, { warehouse }));
  const stray = `${warehouse}/.lakeward-copies/copy-${randomUUID()}`;
  const others = [`${warehouse}/.lakeward-copies/copy-notes`, `${warehouse}/.lakeward-copies/old-${randomUUID()}`];
  for (const directory of [stray, ...others]) await write(`${directory}/bucket-0/data.parquet`, "rows");

  expect(await doctor(table)).toMatchObject([{ problem: "strayCopy", subject: stray, repaired: false }]);
  expect(await storedCopies(server, warehouse)).toContain(stray);
  expect(await doctor(table, { repair: true })).toMatchObject([{ problem: "strayCopy", repaired: true }]);
  const kept = [location, ...(await locationsOf(server, neighbour.table)), ...others];
  expect(await storedCopies(server, warehouse)).toEqual(kept.sort());
  expect(await auditOf(table, "deleteStrayCopy")).toMatchObject([{ actor: "admin", detail: { location: stray } }]);
});

it("refreshes a copy in full once the loss of its table's newest snapshot is accepted", async () => {
  const { table, reader } = await copiedInCatalog(server);
  await table.append([row(3)]);
  await settle(server);
  await table.files.delete("snapshot/snapshot-3");
  expect(await doctor(table, { acceptLoss: true })).toContainEqual(
    expect.objectContaining({ problem: "missingFiles", repaired: true }),
  );
  await settle(server);
  expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
});

it("takes no copy for a table or a warehouse, even when it is named", async () => {
  const { table, warehouse, location } = await copiedInCatalog(server);
  const walked = await table.call("importWarehouse", { body: { warehouse } });
  expect(walked.tables).toMatchObject([{ table: table.path.table, outcome: "present" }]);
  expect(walked.notes.join()).not.toContain("lakeward-copies");

  const refusal = expect.stringContaining("protected copies");
  const { database } = table.path;
  const listed = await table.call("importListing", { body: { tables: [{ database, name: "adopted", location }] } });
  expect(listed.tables).toMatchObject([{ outcome: "skipped", reason: refusal }]);
  const registering = { identifier: { database, object: "registered" }, path: location };
  expect(await table.fail("registerTable", { body: registering })).toMatchObject({ status: 400, message: refusal });
  const inside = { name: "inside", warehouse: `${location}/w` };
  expect(await table.fail("createCatalog", { body: inside })).toMatchObject({ status: 400, message: refusal });
});
