import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { engines } from "../../src/db/schema/engines.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { maintenancePolicies } from "../../src/db/schema/maintenance.ts";
import { EngineError } from "../../src/engines/driver.ts";
import { apiOf } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { newTable, uniqueName } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

let seen: { address: object; statement?: object; freed?: boolean }[];
let instead: (() => object) | undefined;

/** Signs in to the catalog that it is given, as Paimon does. */
const driver = {
  open: async (address) => ({ run: seen.push({ address }) - 1 }),
  submit: async (_address, handle, statement) => Object.assign(seen[handle.run], { statement }) && handle,
  async poll(_address, { run }) {
    if (instead) return instead();
    const { uri, token, warehouse } = seen[run].statement.catalogOptions;
    const api = apiOf(uri, token, { prefix: warehouse });
    return Promise.all([api.call("getConfig", { query: { warehouse } }), api.call("listDatabases")]).then(
      () => ({ state: "succeeded", rows: [] }),
      (error) => ({ state: "failed", cause: error.message }),
    );
  },
  cancel: async (_address, { run }) => void Object.assign(seen[run], { freed: true }),
};

const server = useServer({ engineDrivers: { flink: driver, spark: driver } });
beforeEach(() => {
  [seen, instead] = [[], undefined];
});

const FLINK = "http://127.0.0.1:1";
const named = () => server.admin.at({ name: uniqueName("engine") });
const request = (more = {}) => ({ body: { kind: "flink", url: FLINK, catalogUri: server.url, ...more } });
const listed = async (api, name = api.path.name) =>
  (await api.call("listEngines")).engines.find((engine) => engine.name === name);

test("an engine is saved once it has reached this server, with a token that ends with the test", async () => {
  const engine = named();
  const { name } = engine.path;
  const saved = await engine.call("saveEngine", request({ url: `${FLINK}/` }));
  expect(saved).toEqual({ name, kind: "flink", maxJobs: 2, url: FLINK, catalogUri: server.url, hasToken: false });
  expect(await listed(engine)).toEqual(saved);
  expect(await listed(engine.as((await newUser(server)).token))).toEqual({ name, kind: "flink", maxJobs: 2 });

  await engine.call("testEngine");
  expect(seen).toMatchObject([{ freed: true }, { freed: true }]);
  const spent = engine.as(seen[0].statement.catalogOptions.token);
  expect(await spent.fail("listDatabases")).toMatchObject({ status: 401 });

  await engine.call("deleteEngine");
  expect(await listed(engine)).toBeUndefined();
  for (const operation of ["testEngine", "deleteEngine"]) expect((await engine.fail(operation)).status).toBe(404);
});

test.each([
  ["fails", () => ({ state: "failed", cause: "No factory for paimon" }), "No factory for paimon. Check that"],
  ["restarts", () => ({ state: "lost" }), "lost the statement"],
  ["stops answering", () => Promise.reject(new EngineError("It refused.")), "It refused. Check that"],
  ["hangs", () => server.advance(61_000) ?? { state: "running" }, "did not end within 60 seconds"],
])("an engine that %s is not saved, and keeps what it had", async (_what, progress, cause) => {
  const [old, fresh] = [named(), named()];
  const saved = await old.call("saveEngine", request());
  instead = progress;
  for (const engine of [old, fresh]) {
    const refusal = await engine.fail("saveEngine", request({ maxJobs: 9 }));
    expect(refusal).toMatchObject({ status: 400, message: expect.stringContaining(cause) });
    expect(refusal.message).toContain(`reaches this server at ${server.url}`);
  }
  expect([await listed(old), await listed(fresh)]).toEqual([saved, undefined]);
  expect(seen.every(({ freed }) => freed)).toBe(true);
});

test("a stored token goes only to the address that it was saved with, and is shown nowhere", async () => {
  const engine = named();
  const token = "of-the-proxy";
  const replies = [];
  for (const more of [{ token }, { maxJobs: 3 }, { url: "http://127.0.0.1:3" }, {}, { token }, { token: "" }]) {
    replies.push(await engine.call("saveEngine", request(more)));
  }
  const sent = [token, token, undefined, undefined, token, undefined];
  expect(seen.map(({ address }) => address.token)).toEqual(sent);
  expect(replies.map(({ hasToken }) => hasToken)).toEqual(sent.map(Boolean));

  replies.push(await engine.call("saveEngine", request({ token })));
  const rows = await server.services.db.select().from(engines);
  const audit = await engine.call("listAuditEntries", { query: { operation: "saveEngine" } });
  expect(JSON.stringify([replies, rows, audit, server.logs])).not.toContain(token);
});

test.each([
  [{ url: "http://me:hush@127.0.0.1:1" }, "must not hold a user name"],
  [{ catalogUri: "http://hush@127.0.0.1:1" }, "catalogUri must not hold a user name"],
  [{ url: "http://127.0.0.1:1?key=hush" }, "must have the form http(s)://"],
  [{ url: "localhost:8083" }, "must have the form http(s)://"],
  [{ kind: "spark" }, "must have the form sc://"],
  [{ kind: "spark", url: "sc://127.0.0.1:1/;token=hush" }, "no other parameter"],
  [{ token: "hush\r\nHost: other" }, "printable ASCII"],
])("%j is refused before any call, without being repeated", async (more, cause) => {
  const { status, message } = await named().fail("saveEngine", request(more));
  expect([status, message, seen]).toEqual([400, expect.stringContaining(cause), []]);
  expect(message).not.toContain("hush");
});

test.each([
  ["sc://LocalHost", "sc://localhost:15002"],
  ["sc://[::1]:1/;use_ssl=false", "sc://[::1]:1"],
  ["sc://localhost:1/;use_ssl=true", "sc://localhost:1/;use_ssl=true"],
])("Spark's address %s is kept as %s", async (url, kept) => {
  expect(await named().call("saveEngine", request({ kind: "spark", url }))).toMatchObject({ url: kept });
});

test("a replica without Spark's driver says where to register it", async () => {
  const worker = await server.replica({ engineDrivers: { flink: driver } });
  const refusal = await named()
    .via(worker)
    .fail("saveEngine", request({ kind: "spark", url: "sc://127.0.0.1:1" }));
  expect(refusal.message).toMatch(/use a Flink SQL Gateway, or run `lakeward serve`/);
});

test("an engine keeps its address while it runs a job, and stays while a job or a policy names it", async () => {
  const { db } = server.services;
  const engine = named();
  await engine.call("saveEngine", request());
  const [{ id: engineId }] = await db.select().from(engines).where(eq(engines.name, engine.path.name));
  const table = await newTable(server);
  const { id: tableId } = await table.call("getTable");
  const job = { id: randomUUID(), catalogId: randomUUID(), branchId: randomUUID(), branch: "main", task: "compact" };
  await db.insert(jobs).values({ ...job, tableId, engineId, state: "running", requestedBy: "admin", createdAt: 0 });
  const policy = { tasks: "[]", maxJobs: 1, orphanDays: 3, updatedAt: 0, updatedBy: "admin" };
  await db.insert(maintenancePolicies).values({ ...policy, objectId: tableId, engineId });

  const moved = request({ url: "http://127.0.0.1:3" });
  expect((await engine.fail("saveEngine", moved)).message).toContain("has running jobs (1)");
  await engine.call("saveEngine", request({ maxJobs: 1 }));
  await db.update(jobs).set({ state: "queued" });
  await engine.call("saveEngine", moved);

  expect((await engine.fail("deleteEngine")).message).toContain(`maintenance policy of table ${table.path.table}.`);
  await db.delete(maintenancePolicies);
  expect((await engine.fail("deleteEngine")).message).toContain("jobs that have not ended (1)");
  await db.update(jobs).set({ state: "cancelled" });
  await engine.call("deleteEngine");
});
