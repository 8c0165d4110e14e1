import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { serverState } from "../../src/db/schema/server.ts";
import { THIS_DATABASE } from "../../src/db/this-database.ts";
import { restoreBackup } from "../../src/runtime/restore.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { unmigratedDatabase } from "./database.ts";
import type { TestServer } from "./server.ts";

export async function backUp(server: TestServer) {
  const file = `${server.directory}/${randomUUID()}.gz`;
  writeFileSync(file, Buffer.from(await (await server.admin.call("getBackup")).arrayBuffer()));
  return file;
}

export async function emptyDatabase() {
  const database = await unmigratedDatabase();
  onTestFinished(database.close);
  return database;
}

/** A server on the same warehouse, with the backup for its database. */
export async function restored(server: TestServer, file, { physically = false } = {}) {
  const { db } = await emptyDatabase();
  await restoreBackup(db, file, { secrets: server.services.secrets });
  // A copy of the database's files has the original's object numbers, and so nothing in it shows it to be a copy.
  if (physically) await db.update(serverState).set({ checkedIn: THIS_DATABASE });
  return server.replica({ db });
}

/** Every file under a location, by its relative path, on disk or in a bucket. */
export async function filesUnder(server: TestServer, location) {
  const store = server.storeOf(location);
  const { files, directories } = await store.list(location);
  const found = {};
  for (const name of files)
    found[name] = Buffer.from(await store.read(`${location}/${name}`, MAX_READ_BYTES)).toString("base64");
  for (const name of directories) {
    for (const [path, content] of Object.entries(await filesUnder(server, `${location}/${name}`)))
      found[`${name}/${path}`] = content;
  }
  return found;
}

/** Takes a directory away. The result copies back its files, or those whose paths match. */
export async function vanish(server: TestServer, location) {
  const store = server.storeOf(location);
  const files = await filesUnder(server, location);
  while (!(await store.deleteTree(location)));
  return async (pattern = /./) => {
    for (const [path, content] of Object.entries(files))
      if (pattern.test(path)) await store.write(`${location}/${path}`, Buffer.from(content, "base64"));
  };
}

export async function auditOf(api, operation) {
  return (await api.call("listAuditEntries", { query: { operation, order: "asc" } })).entries;
}
