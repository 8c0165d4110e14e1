import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { launch, run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { answering, on, startProxy } from "./proxy.ts";

const server = useServer();

const command = (uri, ...more) => [
  "conformance",
  "--uri",
  uri,
  "--warehouse",
  "default",
  "--token",
  ADMIN_TOKEN,
  ...more,
];
const read = (file) => readFileSync(join(server.directory, file), "utf8");

it("exits 0 when the chosen checks pass, and writes the reports", async () => {
  const args = command(server.url, "--only", "views", "--skip", "optional,views.lists");
  const { code, stdout } = await run([...args, "--json-report", "a.json", "--junit-report", "a.xml"], {
    cwd: server.directory,
  });
  expect(stdout).toMatch(/2\/5 passed +views\.none: .*Passed in .* \(required: 5 passed\)\.\n$/s);
  expect(code).toBe(0);
  expect(JSON.parse(read("a.json"))).toMatchObject({ passed: true, counts: { passed: 5 } });
  expect(read("a.xml")).toContain('name="views.rename"');
});

it("exits 1 on a failure, and shows the request, the expectation and the reply", async () => {
  const { url } = await startProxy(server.url, on("listViews", answering(200, { views: null })));
  const { code, stdout } = await run(command(url, "--only", "views.none"), { cwd: server.directory });
  expect(stdout).toMatch(
    /Request +GET http:\S+\/views\n +Problem +views in the reply should be \[\], but is null\n +Reply +200 \{"views":null\}\n +Clients +Flink/,
  );
  expect(code).toBe(1);
});

it("removes a database that was being created when it was interrupted", async () => {
  const interrupting = on("createDatabase", async (_, forward) => {
    kit.child.kill("SIGINT");
    await vi.waitUntil(() => kit.output.stderr.includes("Removing"), 60_000);
    return forward();
  });
  const { url, requests } = await startProxy(server.url, interrupting);
  const kit = await launch(command(url, "--only", "tables", "--json-report", "b.json"), { cwd: server.directory });
  expect((await kit.ended).code).toBe(130);
  expect(requests.map(({ operation }) => operation)).toEqual(["getConfig", "createDatabase", "dropDatabase"]);
  expect((await server.admin.call("listDatabases")).databases).toEqual(["default"]);
  expect(JSON.parse(read("b.json"))).toMatchObject({ passed: false, interrupted: true, leftovers: [] });
});

it("refuses a filter that names nothing", async () => {
  const { code, stderr } = await run(command(server.url, "--only", "comits"), { cwd: server.directory });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: "comits" is neither .* commits,/)]);
});
