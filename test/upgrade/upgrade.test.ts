import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";
import { parseStored, utf8 } from "../../src/paimon/json.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { restoreBackup } from "../../src/runtime/restore.ts";
import { unmigratedDatabase } from "../support/database.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { openTable } from "../support/tables.ts";
import { platformAt, ROOT } from "./stored.ts";

const DATA_SETS = packageFile("test/upgrade/data-sets");
const server = useServer();

// A restore puts the rows into the tables of their own release and then migrates them, as an upgrade in place does.
it.each(readdirSync(DATA_SETS))("opens whole what release %s stored", async (release) => {
  const { files, reads, accessKey, droppedId, commits } = parseStored(
    readFileSync(`${DATA_SETS}/${release}/contents.txt`, "utf8"),
  );
  const directory = scratchDirectory();
  const platform = platformAt(directory);
  for (const [path, text] of Object.entries(files)) await platform.disk.write(`${ROOT}/${path}`, utf8.encode(text));
  writeFileSync(`${directory}/backup`, gzipSync(readFileSync(`${DATA_SETS}/${release}/database.txt`)));
  const { db, close } = await unmigratedDatabase();
  onTestFinished(close);
  await restoreBackup(db, `${directory}/backup`, { secrets: server.services.secrets });
  const { admin, url } = await server.replica({ ...platform, db });

  expect(reads.length).toBeGreaterThan(30);
  for (const { token, operation, input, reply } of reads) {
    expect(await admin.as(token).call(operation, input), operation).toMatchObject(reply);
  }
  const signed = createClient({ uri: url, auth: dlf({ ...accessKey, algorithm: "default", region: "local" }) });
  expect((await signed.call("getCaller")).name).toBe("ann");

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
