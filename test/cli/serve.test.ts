import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createPostgresDatabase, postgresUrl } from "../support/database.ts";
import { run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";

const TOKEN = "test-admin-token";
const headersWith = (token: string) => ({ authorization: `Bearer ${token}`, "content-type": "application/json" });

function createDatabase(url: string, name: string, token = TOKEN) {
  const body = JSON.stringify({ name, options: {} });
  return fetch(`${url}/v1/default/databases`, { method: "POST", headers: headersWith(token), body });
}

async function listDatabases(url: string, token = TOKEN) {
  const reply = await fetch(`${url}/v1/default/databases?maxResults=1000`, { headers: headersWith(token) });
  return (await reply.json()).databases;
}

test("a server killed while writing starts again with every acknowledged change and the same token", async () => {
  const cwd = scratchDirectory();
  const first = await serve([], { cwd });
  const secrets = ["admin-token", "secret-key"].map((name) => join(cwd, ".lakeward", name));
  const [token = "", key = ""] = secrets.map((file) => readFileSync(file, "utf8").trim());
  expect(secrets.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  for (const setting of [`'token' = '${token}'`, `lakeward.uri=${first.url}`, `"token.provider": "bear"`]) {
    expect(first.output.stdout).toContain(setting);
  }

  const rival = await run(["serve", "--port", "0"], { cwd });
  expect(rival).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: .* is in use by another .*\n$/),
  });

  const acknowledged: string[] = [];
  const write = async (writer: number) => {
    for (let n = 0; n < 100; n++) {
      if ((await createDatabase(first.url, `d${writer}_${n}`, token)).ok) acknowledged.push(`d${writer}_${n}`);
      if (acknowledged.length >= 30) first.child.kill("SIGKILL");
    }
  };
  await Promise.allSettled([1, 2, 3].map(write));
  expect(acknowledged.length).toBeGreaterThanOrEqual(30);
  const killed = await first.ended;

  const second = await serve([], { cwd });
  expect(await listDatabases(second.url, token)).toEqual(expect.arrayContaining(acknowledged));
  const stopped = await second.stop("SIGINT");
  expect(stopped.code).toBe(0);
  expect(stopped.stdout).toContain(secrets[0]);
  expect(killed.stderr + stopped.stdout + stopped.stderr).not.toMatch(new RegExp(`${token}|${key}`));
});

test("on SIGTERM readiness fails, a request under way finishes, and the exit is clean", async () => {
  const cwd = scratchDirectory();
  writeFileSync(join(cwd, "lakeward.env"), `LAKEWARD_ADMIN_TOKEN=${TOKEN}\r\nLAKEWARD_BASE_PATH=lake/\r\n`);
  const server = await serve(["--config", "lakeward.env"], { cwd, env: { LAKEWARD_DRAIN_SECONDS: "3" } });
  expect(server.url).toMatch(/:\d+\/lake$/);
  expect(existsSync(join(cwd, ".lakeward/admin-token"))).toBe(false);
  const probe = (name: string) =>
    fetch(`${server.url}/health/${name}`).then(
      ({ status }) => status,
      () => "refused",
    );
  expect(await probe("ready")).toBe(200);

  const headers = { ...headersWith(TOKEN), expect: "100-continue" };
  const slow = request(`${server.url}/v1/default/databases`, { method: "POST", headers });
  await once(slow, "continue");
  server.child.kill("SIGTERM");
  await expect.poll(() => probe("ready"), { timeout: 60_000 }).toBe(503);
  expect(await probe("live")).toBe(200);
  await expect.poll(() => probe("live"), { timeout: 60_000 }).toBe("refused");
  const [reply] = (await once(slow.end('{"name":"late","options":{}}'), "response")) as [IncomingMessage];
  expect(reply.statusCode).toBe(200);

  const { code, stdout, stderr } = await server.ended;
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain(TOKEN);
  const log = stderr.trim().split("\n");
  expect(log.map((line) => JSON.parse(line).msg)).toEqual(["ready", "shutting down", "request", "stopped"]);
});

test("metrics count requests by operation and status, name no object, and follow the sweep", async () => {
  const { url } = await serve(["--sweep-seconds", "1"], {
    cwd: scratchDirectory(),
    env: { LAKEWARD_ADMIN_TOKEN: TOKEN },
  });
  for (const _ of [1, 2, 3]) await createDatabase(url, "private_name");
  const scrape = async () => (await fetch(`${url}/metrics`)).text();
  const sweptAt = async () => Number(/^lakeward_last_sweep_timestamp_seconds (.*)/m.exec(await scrape())?.[1]);
  await expect.poll(sweptAt, { timeout: 60_000 }).toBeGreaterThan(Date.now() / 1_000);

  const metrics = await scrape();
  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      'lakeward_request_duration_seconds_count{operation="createDatabase",status="200"} 1',
      'lakeward_request_duration_seconds_count{operation="createDatabase",status="409"} 2',
      'lakeward_logged_problems_total{level="warn"} 0',
      "lakeward_overdue_changes 0",
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(metrics).not.toContain("private_name");
});

test("migrate applies what is missing, once", async () => {
  const cwd = scratchDirectory();
  expect(await run(["migrate"], { cwd })).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Applied \d+/) });
  expect(await run(["migrate"], { cwd })).toEqual({ code: 0, stdout: "The database is up to date.\n", stderr: "" });
});

describe.runIf(postgresUrl)("on real Postgres", () => {
  test("replicas that start at once on an empty database serve one catalog", async () => {
    const { url, close } = await createPostgresDatabase(postgresUrl ?? "");
    onTestFinished(close);
    const cwd = scratchDirectory();
    const env = { LAKEWARD_DATABASE_URL: url, LAKEWARD_ADMIN_TOKEN: TOKEN };
    const replicas = await Promise.all([1, 2, 3].map(() => serve([], { cwd, env })));

    await Promise.all(replicas.map((replica, n) => createDatabase(replica.url, `d${n}`)));
    for (const replica of replicas) expect(await listDatabases(replica.url)).toEqual(["d0", "d1", "d2", "default"]);
    expect(existsSync(join(cwd, ".lakeward/secret-key"))).toBe(false);
    for (const replica of replicas) expect((await replica.stop("SIGTERM")).code).toBe(0);
  });
});
