import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { createSecrets } from "../../src/access/secrets.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { THIS_DATABASE } from "../../src/db/this-database.ts";
import { parseStored, utf8 } from "../../src/paimon/json.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { restoreBackup } from "../../src/runtime/restore.ts";
import { emptyDatabase } from "../support/copies.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { SECRET_KEY, useServer } from "../support/server.ts";
import { openTable } from "../support/tables.ts";
import { ageTrash } from "../support/time.ts";
import { platformAt, ROOT } from "./stored.ts";

const DATA_SETS = packageFile("test/upgrade/data-sets");
/** The key of each data set that was not recorded under the present one. */
const KEYS = { "0.1.0": "secret-key-for-tests" };
const server = useServer();

/**
 * A restore puts the rows into the tables of their own release and then migrates them, as an upgrade in place does.
 * In place, the database is also still the one in which the rows were written.
 */
async function load(release, inPlace, edit = (rows) => rows) {
  const contents = parseStored(readFileSync(`${DATA_SETS}/${release}/contents.txt`, "utf8"));
  const directory = scratchDirectory();
  const platform = { ...platformAt(directory), secretKey: KEYS[release] ?? SECRET_KEY };
  for (const [path, text] of Object.entries(contents.files))
    await platform.disk.write(`${ROOT}/${path}`, utf8.encode(text));
  writeFileSync(`${directory}/backup`, gzipSync(edit(readFileSync(`${DATA_SETS}/${release}/database.txt`, "utf8"))));
  const { db } = await emptyDatabase();
  await restoreBackup(db, `${directory}/backup`, { secrets: createSecrets(platform.secretKey) });
  if (inPlace) await db.update(serverState).set({ checkedIn: THIS_DATABASE });
  return { ...contents, directory, start: () => server.replica({ ...platform, db }) };
}

const statesOf = async ({ admin }) => (await admin.call("listWarehouses")).warehouses.map(({ state }) => state);
const WAYS = readdirSync(DATA_SETS).flatMap((release) => [
  [release, "in place"],
  [release, "from a backup"],
]);

it.each(WAYS)("opens whole what release %s stored, %s", async (release, way) => {
  const { reads, accessKey, droppedId, commits, start } = await load(release, way === "in place");
  const { admin, url } = await start();

  expect(reads.length).toBeGreaterThan(30);
  for (const { token, operation, input, reply } of reads) {
    expect(await admin.as(token).call(operation, input), operation).toMatchObject(reply);
  }
  const signed = createClient({ uri: url, auth: dlf({ ...accessKey, algorithm: "default", region: "local" }) });
  expect((await signed.call("getCaller")).name).toBe("ann");

  const found = await admin.call("search", { query: { q: "SALES.order" } });
  expect([found.complete, found.results[0]]).toMatchObject([true, { database: "sales", name: "orders" }]);

  if (way === "from a backup") await admin.call("takeOverWarehouse", { body: {} });
  const open = (table) => openTable(server, admin.at({ database: "sales", table }));
  const orders = await open("orders");
  expect([await orders.send(commits.landed), await orders.send(commits.rolledBack)]).toEqual([true, false]);
  expect((await orders.fail("dropTable")).message).toContain("protected");
  await orders.call("rollbackTable", { body: { instant: { type: "tag", tagName: "v1" } } });
  expect((await orders.latest()).fileCount).toBe(1);
  await orders.commit();

  expect(await (await open("interrupted")).latest()).toMatchObject({
    snapshot: commits.unfinished.snapshot,
    fileCount: 1,
  });
  await admin.call("restoreFromTrash", { path: { id: droppedId }, body: {} });
  expect((await (await open("dropped")).latest()).snapshot.id).toBe(1);
});

it("lists and refuses a narrowed reader of release 0.1.0, until their token is marked as trusted", async () => {
  const { reads, start } = await load("0.1.0", true);
  const { admin } = await start();
  const orders = admin.at({ database: "sales", table: "orders", name: "ann" });
  const theirs = orders.as(reads.find(({ operation }) => operation === "authTableQuery").token);
  expect((await admin.call("listNarrowedReaders")).readers).toMatchObject([
    { reader: "user:ann", table: "orders", trustedCredentials: 0, untrustedCredentials: 2 },
  ]);
  expect((await theirs.fail("getTableToken")).status).toBe(403);

  const [{ id: tokenId }] = (await orders.call("listTokens")).tokens;
  await orders.call("alterToken", { path: { tokenId }, body: { trusted: true } });
  expect((await theirs.call("getTableToken")).token).toEqual({});
});

describe("release 0.1.0, which wrote no marks,", () => {
  const filesOf = (directory, table) => {
    const parent = `${directory}/warehouse/sales.db`;
    const name = readdirSync(parent).find((one) => one.startsWith(`${table}-`));
    return name ? readdirSync(`${parent}/${name}`, { recursive: true }) : [];
  };

  it("gets them and its pins without a manual step, and its trash is purged when due", async () => {
    const { directory, start } = await load("0.1.0", true);
    const replica = await start();
    await ageTrash(replica, 20 * 365 * 24 * 3_600_000);
    await sweep(replica.services);
    expect(await statesOf(replica)).toEqual(["owned", "owned"]);
    expect(filesOf(directory, "dropped")).toEqual([]);
    expect(filesOf(directory, "orders").filter((path) => path.includes("tag-lakeward-pin-1-"))).toHaveLength(2);
  });

  it("keeps a table in its trash that has had commits since, as an older copy of its database would have", async () => {
    const { directory, droppedId, start } = await load("0.1.0", true);
    writeFileSync(`${directory}/warehouse/sales.db/dropped-${droppedId}/snapshot/snapshot-2`, "{}");
    const replica = await start();
    await ageTrash(replica, 20 * 365 * 24 * 3_600_000);
    await sweep(replica.services);
    expect((await replica.admin.call("listTrash")).entries[0].purgeBlocker).toContain("may be in use");
  });

  it("gets none while its warehouse is away", async () => {
    const { directory, start } = await load("0.1.0", true);
    renameSync(`${directory}/warehouse`, `${directory}/away`);
    const replica = await start();
    await sweep(replica.services);
    expect([await statesOf(replica), existsSync(`${directory}/warehouse`)]).toEqual([["missing", "missing"], false]);
    renameSync(`${directory}/away`, `${directory}/warehouse`);
    expect(await statesOf(replica)).toEqual(["owned", "owned"]);
  });

  it("has a backup that claims nothing, and whose trash is not purged even after a take-over", async () => {
    const { directory, droppedId, start } = await load("0.1.0", false);
    const replica = await start();
    await sweep(replica.services);
    expect(await statesOf(replica)).toEqual(["unclaimed", "unclaimed"]);
    await replica.admin.call("takeOverWarehouse", { body: {} });
    await ageTrash(replica, 20 * 365 * 24 * 3_600_000);
    await sweep(replica.services);
    expect((await replica.admin.fail("purgeFromTrash", { path: { id: droppedId } })).message).toContain("in use");
    expect(filesOf(directory, "dropped")).toContain("snapshot/snapshot-1");
  });

  it.each([
    ["finished in place", true, false],
    ["abandoned from a backup", false, true],
  ])("has its interrupted change %s", async (_, inPlace, tagStays) => {
    const intent = { kind: "change", steps: [{ do: "delete", paths: ["tag/tag-v1"] }], effects: [], audit: null };
    const pending = {
      holder: crypto.randomUUID(),
      lease_until: 0,
      intent_kind: "change",
      intent: JSON.stringify(intent),
    };
    const interrupt = (rows) =>
      rows.replace(/^tables (.*)$/m, (_line, json) => {
        const edited = JSON.parse(json).map((row) =>
          row.location.includes("/orders-") ? { ...row, ...pending } : row,
        );
        return `tables ${JSON.stringify(edited)}`;
      });
    const { directory, start } = await load("0.1.0", inPlace, interrupt);
    const { admin } = await start();
    if (!inPlace) await admin.call("takeOverWarehouse", { body: {} });
    await admin.call("getLatestSnapshot", { path: { database: "sales", table: "orders" } });
    expect(filesOf(directory, "orders").includes("tag/tag-v1")).toBe(tagStays);
  });
});
