import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { auditEntries } from "../../src/db/schema/audit.ts";
import { objects } from "../../src/db/schema/objects.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { avroFile, COMPRESSORS, record } from "../paimon/manifest/avro-files.ts";
import { AUDIENCE, startProvider } from "../support/identity-provider.ts";
import { serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { added, newTable, openTable } from "../support/tables.ts";
import { newDeployment, startWorker } from "./deployment.ts";

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

test("a Worker and a Node server commit to one table at once without loss", async () => {
  const deployment = await newDeployment();
  const [worker, node] = await Promise.all([
    startWorker(deployment.env),
    serve([], { cwd: scratchDirectory(), env: deployment.env }),
  ]);
  const table = await newTable(deployment, {}, worker.admin);
  const acknowledged = [];
  let lostRaces = 0;

  await times(4, async (writer) => {
    const own = await openTable(deployment, table.via(writer % 2 ? worker : node));
    for (let landed = 0; landed < 8; ) {
      const body = await own.nextCommit([added({})], { commitUser: `writer-${writer}`, commitIdentifier: landed });
      if (await own.send(body)) {
        acknowledged.push(body.snapshot);
        landed++;
      } else lostRaces++;
    }
  });

  expect(lostRaces).toBeGreaterThan(0);
  const stored = await times(32, async (index) => JSON.parse(await table.files.read(`snapshot/snapshot-${index + 1}`)));
  expect(stored.map(({ uuid }) => uuid)).toEqual(acknowledged.sort((a, b) => a.id - b.id).map(({ uuid }) => uuid));
  expect(await table.latest()).toMatchObject({ snapshot: { id: 32 }, fileCount: 32, fileSizeInBytes: 3_200 });
});

test("the scheduled trigger empties the trash, and nothing else does", async () => {
  const deployment = await newDeployment();
  const worker = await startWorker(deployment.env, { hyperdrive: true });
  const table = await newTable(deployment, {}, worker.admin);
  await table.call("dropTable");
  await deployment.db.update(objects).set({ purgeAt: 1 }).where(sql`id = ${table.id}`);
  expect(await table.files.list("schema")).toEqual(["schema-0"]);

  expect(await worker.scheduled()).toBe(true);
  expect(await table.files.list("schema")).toEqual([]);
  expect(await deployment.db.$count(objects, sql`id = ${table.id}`)).toBe(0);
  expect(worker.log).toEqual([]);
});

test("the scheduled trigger checks the health of tables that have changed", async () => {
  const deployment = await newDeployment();
  const worker = await startWorker(deployment.env, { hyperdrive: true });
  const table = await newTable(deployment, {}, worker.admin);
  await table.commitReadable([added({}, 30)], { timeMillis: Date.now() });
  expect((await table.call("listHealth")).tables).toMatchObject([{ status: "unknown" }]);

  expect(await worker.scheduled()).toBe(true);
  expect((await table.call("listHealth")).tables).toMatchObject([{ findings: [{ kind: "smallFiles" }] }]);
  expect((await table.call("getTableHealth")).status).toBe("warning");
  const { results } = await table.call("search", { query: { q: table.path.table.toUpperCase() } });
  expect(results).toMatchObject([{ name: table.path.table }]);
  expect(worker.log).toEqual([]);
});

test("statistics are computed from manifests of every compression", async () => {
  const deployment = await newDeployment();
  const table = await newTable(deployment, {}, (await startWorker(deployment.env)).admin);
  const list = record("meta", { _FILE_NAME: "string", _NUM_ADDED_FILES: "long", _NUM_DELETED_FILES: "long" });
  const file = record("file", { _ROW_COUNT: "long", _FILE_SIZE: "long" });
  const entry = record("entry", { _KIND: "int", _PARTITION: "bytes", _TOTAL_BUCKETS: "int", _FILE: file });
  const put = (name, bytes) => deployment.store.write(`${table.root}/manifest/${name}`, bytes);
  const codecs = Object.keys(COMPRESSORS);
  const addition = { _KIND: 0, _PARTITION: Buffer.alloc(12), _TOTAL_BUCKETS: 1 };
  const _FILE = { _ROW_COUNT: 5, _FILE_SIZE: 2n ** 53n + 1n };
  for (const codec of codecs) await put(codec, avroFile(entry, [{ ...addition, _FILE }], codec));
  const metas = codecs.map((_FILE_NAME) => ({ _FILE_NAME, _NUM_ADDED_FILES: 1, _NUM_DELETED_FILES: 0 }));
  await put("base", avroFile(list, []));
  await put("delta", avroFile(list, metas));
  await table.commit([], { baseManifestList: "base", deltaManifestList: "delta" });

  expect(await table.call("repairStatistics")).toMatchObject({ fileCount: 4, fileSizeInBytes: 2n ** 55n + 4n });
});

test("the console is served from the assets binding, with its policy", async () => {
  const worker = await startWorker((await newDeployment()).env, { assets: true });
  const page = await fetch(`${worker.url}/console/`);
  expect(page.headers.get("content-security-policy")).toContain("script-src 'self'");
  const script = /src="\.\/(assets\/[^"]+)"/.exec(await page.text())[1];
  expect((await fetch(`${worker.url}/console/${script}`)).headers.get("content-type")).toContain("javascript");
  expect((await worker.admin.raw("GET", "/v1/config")).status).toBe(200);
  expect((await worker.admin.raw("GET", "/testing/v1/faults")).status).toBe(404);
});

describe("an isolate", () => {
  test("hands out the same storage keys again", async () => {
    const deployment = await newDeployment();
    const table = await newTable(deployment, {}, (await startWorker(deployment.env)).admin);
    await times(4, () => table.call("getTableToken"));
    const first = await table.call("getTableToken");
    expect(first.token).not.toEqual({});
    expect(await table.call("getTableToken")).toEqual(first);
  });

  test("fetches the identity provider's keys once", async () => {
    const provider = await startProvider(Date.now);
    const oidc = { LAKEWARD_OIDC_ISSUER: provider.issuer, LAKEWARD_OIDC_AUDIENCE: AUDIENCE };
    const worker = await startWorker({ ...(await newDeployment()).env, ...oidc });
    for (const sub of ["one", "two", "three"]) await worker.admin.as(await provider.sign({ sub })).call("getConfig");
    expect(provider.requests).toEqual(["/realm/.well-known/openid-configuration", "/realm/keys"]);
  });

  test("stops honouring a token from the request after its user is deleted elsewhere", async () => {
    const { env } = await newDeployment();
    const [one, other] = await times(2, () => startWorker(env));
    await one.admin.call("createUser", { body: { name: "etl" } });
    const { token } = await one.admin.call("createToken", { path: { name: "etl" }, body: {} });
    await times(4, () => other.admin.as(token).call("listDatabases"));
    await one.admin.call("dropUser", { path: { name: "etl" } });
    expect((await other.admin.as(token).fail("listDatabases")).status).toBe(401);
  });

  test("writes no more audit entries for a flood of refusals than a replica does", async () => {
    const { env, db } = await newDeployment();
    const stranger = (await startWorker(env)).admin.as("wrong");
    for (let round = 0; round < 21; round++) await times(10, () => stranger.fail("getConfig"));
    expect(await db.$count(auditEntries, sql`operation = 'getConfig'`)).toBe(200);
  });

  test("starts without emptying the caches of the others", async () => {
    const { env, db } = await newDeployment();
    await (await startWorker(env)).admin.call("getConfig");
    const before = await db.select().from(serverState);
    await (await startWorker(env, { hyperdrive: true })).admin.call("getConfig");
    expect(await db.select().from(serverState)).toEqual(before);
  });
});
