import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/cli/remote/connect.ts";
import { run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN } from "../support/server.ts";

const NOT_RUNNING = { code: 6, stderr: expect.stringContaining("No server is running") };
const portOf = ({ url }) => new URL(url).port;

/** Another program on the port. By default it sends each request's headers back. */
async function listenOn(port, answer = ({ headers }) => [200, headers]) {
  const requests = [];
  const listener = createServer(async (request, response) => {
    requests.push({ url: request.url, ...request.headers });
    response.writeHead(...(await answer(request))).end();
  }).listen(Number(port), "127.0.0.1");
  await once(listener, "listening");
  const close = () => new Promise((resolve) => listener.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { requests, close, url: `http://127.0.0.1:${listener.address().port}` };
}

function expectNoTokenIn({ requests }, token) {
  expect(requests.length).toBeGreaterThan(0);
  expect(JSON.stringify(requests)).not.toMatch(new RegExp(`authorization|${token}`));
}

test("after kill -9, no token goes to whatever took the port, be it another Lakeward", async () => {
  const cwd = scratchDirectory();
  const server = await serve([], { cwd });
  const token = readFileSync(`${cwd}/.lakeward/admin-token`, "utf8").trim();
  expect((await run(["whoami"], { cwd })).stdout).toContain("admin");
  await server.stop("SIGKILL");
  expect(await run(["whoami"], { cwd })).toMatchObject(NOT_RUNNING);

  const other = await listenOn(portOf(server));
  expect(await run(["whoami"], { cwd })).toMatchObject(NOT_RUNNING);
  expect(await run(["whoami", "--uri", server.url], { cwd })).toMatchObject(NOT_RUNNING);
  for (const name of ["LAKEWARD_ADMIN_TOKEN", "LAKEWARD_TOKEN"])
    expect(await run(["whoami"], { cwd, env: { [name]: token } })).toMatchObject(NOT_RUNNING);
  expectNoTokenIn(other, token);
  await other.close();

  const copy = scratchDirectory();
  cpSync(`${cwd}/.lakeward/admin-token`, `${copy}/.lakeward/admin-token`);
  await serve(["--port", portOf(server)], { cwd: copy });
  expect(await run(["whoami"], { cwd })).toMatchObject(NOT_RUNNING);
  expect((await run(["whoami", "--uri", server.url, "--token", token], { cwd })).code).toBe(0);
});

test("a command that is under way stops when its server's port changes hands", async () => {
  const cwd = scratchDirectory();
  const server = await serve(["--base-path", "/lake"], { cwd, env: { LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN } });
  const client = connect({ dataDir: `${cwd}/.lakeward`, token: ADMIN_TOKEN });
  expect(await client.call("getCaller")).toMatchObject({ name: "admin" });
  await server.stop("SIGKILL");
  const other = await listenOn(portOf(server));
  await expect(client.call("getCaller")).rejects.toThrow("No server is running");
  expectNoTokenIn(other, ADMIN_TOKEN);
});

test("without an address, LAKEWARD_ADMIN_TOKEN goes only to a server that has it already", async () => {
  const cwd = scratchDirectory();
  const env = { LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN };
  const server = await serve(["--ephemeral"], { cwd, env });
  const whoamiAt = (target) => run(["whoami"], { cwd, env: { ...env, LAKEWARD_PORT: portOf(target) } });
  expect((await whoamiAt(server)).stdout).toContain("admin");

  const redirecting = await listenOn(0, ({ url }) => [307, { location: server.url + url }]);
  const forwarding = await listenOn(0, async ({ url, headers }) => {
    const reply = await fetch(server.url + url, { headers });
    return [reply.status, Object.fromEntries(reply.headers)];
  });
  for (const other of [await listenOn(0), redirecting, forwarding]) {
    expect(await whoamiAt(other)).toMatchObject(NOT_RUNNING);
    expectNoTokenIn(other, ADMIN_TOKEN);
  }

  const unasked = await fetch(`${server.url}/health/proof`, { headers: { "x-lakeward-challenge": "1" } });
  expect([unasked.status, unasked.headers.has("x-lakeward-proof")]).toEqual([403, false]);
});

test("a redirect from an address that the user named is not followed", async () => {
  const target = await listenOn(0);
  const named = await listenOn(0, ({ url }) => [307, { location: target.url + url }]);
  const { code } = await run(["whoami", "--uri", named.url, "--token", ADMIN_TOKEN], { cwd: scratchDirectory() });
  expect([code, named.requests.length, target.requests]).toEqual([1, 1, []]);
});
