import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { bearer } from "../../src/client/auth.ts";
import { createClient } from "../../src/client/client.ts";
import { ConnectionError } from "../../src/client/errors.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { startTestServer, type TestServer } from "../../src/runtime/entries/testing.ts";
import { type Api, apiOf } from "../support/api.ts";
import { run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { added, newTable, uniqueName } from "../support/tables.ts";

function faultsAt(url, token) {
  const headers = { authorization: `Bearer ${token}` };
  return (method, body) => fetch(`${url}/testing/v1/faults`, { method, headers, body: JSON.stringify(body) });
}

describe("startTestServer", () => {
  const globals = [Request, Response];
  let server: TestServer;
  let admin: Api;
  const exists = async (name) => (await admin.call("listDatabases")).databases.includes(name);

  beforeAll(async () => {
    server = await startTestServer();
    admin = apiOf(server.uri, server.token);
  });
  beforeEach(() => server.faults.clear());
  afterAll(() => server.close());

  test("leaves the globals of its host alone", () => {
    expect([Request, Response]).toEqual(globals);
  });

  test.each([
    ["errorBefore", 503, false],
    ["errorAfter", 500, true],
  ])("%s answers %i, and whether the work was done is %s", async (action, status, done) => {
    const name = uniqueName("db");
    server.faults.add({ operation: "createDatabase", action });
    expect(await admin.fail("createDatabase", { body: { name } })).toMatchObject({ status, code: status });
    expect(await exists(name)).toBe(done);
  });

  test("faults strike in order, as often as told, and only their own operation", async () => {
    const missing = { status: 404, message: "Gone.", resourceType: "DATABASE", resourceName: "sales" };
    server.faults.add({ operation: "getConfig", action: "errorBefore", status: 429, times: 2, retryAfterSeconds: 7 });
    server.faults.add({ operation: "getConfig", action: "errorBefore", ...missing });
    await admin.call("listDatabases");
    expect((await fetch(`${server.uri}/v1/config`)).headers.get("retry-after")).toBe("7");
    expect(server.faults.pending().map(({ times }) => times)).toEqual([1, 1]);
    expect((await fetch(`${server.uri}/v1/config`)).status).toBe(429);
    expect(await admin.fail("getConfig")).toMatchObject(missing);
    await admin.call("getConfig");
  });

  test("a commit whose reply was dropped is acknowledged when it is sent again, and lands once", async () => {
    const table = await newTable({ storeOf: () => diskStore() }, {}, admin);
    const body = await table.nextCommit([added({})]);
    server.faults.add({ operation: "commitTable", action: "dropReply", times: 2 });
    await expect(table.send(body)).rejects.toThrow(ConnectionError);
    expect((await table.latest()).snapshot.id).toBe(1);
    await expect(table.send(body)).rejects.toThrow(ConnectionError);
    expect(await table.send(body)).toBe(true);
    expect(await table.latest()).toMatchObject({ snapshot: { id: 1 }, fileCount: 1 });
  });

  test("a delayed request is carried out even though its client has given up", async () => {
    const name = uniqueName("db");
    server.faults.add({ operation: "createDatabase", action: "delay", delayMs: 1_000 });
    const hangUp = new AbortController();
    const client = createClient({
      uri: server.uri,
      auth: bearer(server.token),
      fetch: (request) => fetch(request, { signal: hangUp.signal }),
    });
    const started = performance.now();
    const call = client.call("createDatabase", { path: { prefix: "default" }, body: { name } }).catch(() => {});
    await expect.poll(server.faults.pending, { timeout: 60_000 }).toEqual([]);
    hangUp.abort();
    await call;
    await expect.poll(() => exists(name), { timeout: 60_000 }).toBe(true);
    expect(performance.now() - started).toBeGreaterThan(990);
  });

  test("the administrator alone scripts faults over HTTP", async () => {
    const fault = { operation: "getConfig", action: "dropReply" };
    const faults = faultsAt(server.uri, server.token);
    expect((await faultsAt(server.uri, "wrong")("POST", fault)).status).toBe(401);
    await faults("POST", fault);
    expect(await (await faults("GET")).json()).toEqual({ faults: [{ ...fault, times: 1 }] });
    await faults("DELETE");
    await admin.call("getConfig");
  });

  test.each([
    [[], "must be an object"],
    [{ operation: "constructor", action: "dropReply" }, "operation must be an operationId"],
    [{ operation: "getTable" }, "action must be one of"],
    [{ operation: "getTable", action: "delay" }, "delayMs must be"],
    [{ operation: "getTable", action: "errorAfter", status: 200 }, "from 400 to 599"],
    [{ operation: "getTable", action: "dropReply", status: 500 }, "Only errorBefore and errorAfter take a status"],
    [{ operation: "getTable", action: "dropReply", times: 0 }, "times must be"],
    [{ operation: "getTable", action: "dropReply", count: 2 }, 'no field "count"'],
  ])("the fault %j is refused", async (fault, cause) => {
    expect(() => server.faults.add(fault)).toThrow(cause);
    const reply = await faultsAt(server.uri, server.token)("POST", fault);
    expect(await reply.json()).toEqual({ code: 400, message: expect.stringContaining(cause) });
  });
});

describe("serve --ephemeral", () => {
  test("leaves nothing behind, even in the middle of a delay", async () => {
    const [cwd, temporary] = [scratchDirectory(), scratchDirectory()];
    const server = await serve(["--ephemeral", "--base-path", "/catalog"], { cwd, env: { TMPDIR: temporary } });
    const token = /"token": "(\w+)"/.exec(server.output.stdout)[1];
    const admin = apiOf(new URL(server.url).origin, token);
    const { root } = await newTable({ storeOf: () => diskStore() }, {}, admin);
    expect(existsSync(join(root.replace("file://", ""), "schema"))).toBe(true);
    expect(root).toContain(temporary);

    const faults = faultsAt(server.url, token);
    await faults("POST", { operation: "getConfig", action: "delay", delayMs: 3_600_000 });
    const delayed = admin.call("getConfig");
    await expect.poll(async () => (await faults("GET")).json(), { timeout: 60_000 }).toEqual({ faults: [] });
    expect((await server.stop("SIGTERM")).code).toBe(0);
    await delayed;
    expect([...readdirSync(cwd), ...readdirSync(temporary)]).toEqual([]);
  });

  test.each([
    [["--ephemeral"], { LAKEWARD_DATABASE_URL: "postgres://127.0.0.1/lakeward" }, "takes no --database-url"],
    [["--warehouse", "lake"], { LAKEWARD_EPHEMERAL: "true" }, "takes no --warehouse"],
  ])("is refused with %j and %j", async (args, env, cause) => {
    const outcome = await run(["serve", ...args], { cwd: scratchDirectory(), env });
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  });

  test("is the only server that has the route for faults", async () => {
    const env = { LAKEWARD_EPHEMERAL: "false", LAKEWARD_ADMIN_TOKEN: "admin" };
    const server = await serve([], { cwd: scratchDirectory(), env });
    const reply = await faultsAt(server.url, "admin")("POST", { operation: "getConfig", action: "dropReply" });
    expect([reply.status, (await reply.json()).code]).toEqual([404, 501]);
  });
});
