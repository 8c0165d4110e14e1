import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { commitFiles, movingScene } from "../support/moving.ts";
import { useServer } from "../support/server.ts";
import { openTable } from "../support/tables.ts";
import { freshRoot, minio, storageWith } from "./minio.ts";

const server = useServer({ storage: undefined });
const bucket = storageWith({}).store;
const storeOf = (location) => (location.startsWith("file:") ? diskStore() : bucket);

it("moves a catalog from disk to a bucket and back, saving its storage settings only with the move", async () => {
  const { from, to, api, table, copy, copied, contents, move, write, warehouses } = await movingScene(server, {
    to: freshRoot(),
    storeOf,
  });
  const storage = async () => (await api.call("getCatalog")).storage;
  await copy();
  await expect(move()).rejects.toThrow("lacks storage settings");
  const credentials = { ...minio.credentials, secretAccessKey: "mistyped" };
  await expect(move({ storage: { ...minio, credentials } })).rejects.toThrow("failed its test");
  expect(await move({ storage: minio, dryRun: true })).toMatchObject({ problems: [], moved: false });
  await write(`${copied(table.root)}/bucket-0/data-1`, "cut");
  expect((await move({ storage: minio })).problems).toMatchObject([{ file: "bucket-0/data-1" }]);
  expect([await storage(), await warehouses()]).toEqual([null, [[from, "owned"]]]);

  await copy();
  expect((await move({ storage: minio })).moved).toBe(true);
  expect([(await storage()).endpoint, await warehouses()]).toEqual([minio.endpoint, [[to, "owned"]]]);
  await commitFiles(storeOf, await openTable(server, table), "data-3");
  expect(await bucket.exists(`${copied(table.root)}/snapshot/snapshot-2`)).toBe(true);

  expect((await move({ to: from })).problems).toContainEqual(expect.objectContaining({ file: "snapshot/snapshot-2" }));
  const back = `file://${server.directory}/${randomUUID()}`;
  for (const [path, content] of Object.entries(await contents(to))) await diskStore().write(`${back}/${path}`, content);
  expect((await move({ to: back })).moved).toBe(true);
  expect((await table.latest()).snapshot.id).toBe(2);
});
