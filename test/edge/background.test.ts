import { once } from "node:events";
import { createServer, request } from "node:http";
import { eq, sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { branches, tables } from "../../src/db/schema/tables.ts";
import { avroFile } from "../paimon/manifest/avro-files.ts";
import { newTable } from "../support/tables.ts";
import { newDeployment, services, startWorker } from "./deployment.ts";

/** A proxy before MinIO that keeps requests for manifests waiting until it is told to let them pass. */
async function startGate() {
  const opened = new AbortController();
  const proxy = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (url.includes("/manifest/") && !opened.signal.aborted) await once(opened.signal, "abort");
    const onward = request(services.storage.endpoint + url, { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  return { endpoint: `http://127.0.0.1:${proxy.address().port}`, open: () => opened.abort() };
}

test("statistics that take longer than the reply may wait are finished after it", async () => {
  const [deployment, gate] = await Promise.all([newDeployment(), startGate()]);
  const storage = JSON.stringify({ ...services.storage, endpoint: gate.endpoint });
  const worker = await startWorker({ ...deployment.env, LAKEWARD_STORAGE: storage });
  const table = await newTable(deployment, {}, worker.admin);
  await deployment.store.write(`${table.root}/manifest/empty`, avroFile("null", []));
  await table.commit([], { baseManifestList: "empty", deltaManifestList: "empty" });
  await deployment.db.update(branches).set({ statistics: "stale" });
  // As the server does with every change to a branch.
  await deployment.db.update(tables).set({ version: sql`version + 1` });

  expect((await table.latest()).fileCount).toBe(-1);
  gate.open();
  await expect
    .poll(() => deployment.db.$count(branches, eq(branches.statistics, "known")), { timeout: 25_000 })
    .toBe(1);
  expect(worker.log).toEqual([]);
});
