import { XMLParser, XMLValidator } from "fast-xml-parser";
import { describe, expect, it } from "vitest";
import { CHECKS, selectChecks } from "../../src/conformance/checks.ts";
import { junitText } from "../../src/conformance/reports/junit.ts";
import { runChecks } from "../../src/conformance/run.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { answering, on, startProxy } from "./proxy.ts";

const server = useServer();

async function run(fault, only, { target, ...options } = {}) {
  const { url, requests } = await startProxy(server.url, fault);
  const whole = { uri: url, credentials: { token: ADMIN_TOKEN }, timeoutMs: 60_000, ...target };
  const report = await runChecks(whole, selectChecks({ only }), options);
  return { ...report, report, requests, last: report.results.at(-1) };
}

const untouched = (_, forward) => forward();
const databases = async () => (await server.admin.call("listDatabases")).databases;

describe("the verdict", () => {
  const notImplemented = answering(501, { code: 501, message: "No." });

  it("is unsupported for an optional feature that answers 501, and failed for a required one", async () => {
    const optional = await run(on("upsertLabel", notImplemented), ["labels.by-body"], { strict: true });
    expect(optional).toMatchObject({
      passed: true,
      last: { status: "unsupported", note: "upsertLabel answered 501." },
    });
    const required = await run(on("listViews", notImplemented), ["views.none"]);
    expect(required).toMatchObject({ passed: false, last: { status: "failed" } });
  });

  it("takes in a failed optional check when strict", async () => {
    expect((await run(on("upsertLabel", answering(404)), ["labels.by-body"], { strict: true })).passed).toBe(false);
  });

  it("is skipped, with the reason, for a check that lacks a principal", async () => {
    const { passed, last } = await run(untouched, ["policies.applied"]);
    expect([passed, last.status, last.note]).toEqual([true, "skipped", expect.stringContaining("--principal")]);
  });

  it("is failed when there is no handshake, and nothing else is tried", async () => {
    const { passed, counts, requests } = await run(() => ({ status: 200, body: "<html>" }), ["optional"]);
    expect([passed, counts.failed, counts.passed, requests.length]).toEqual([false, 1, 0, 1]);
  });

  it("is failed at the deadline of a request that gets no reply", async () => {
    const { results } = await run(() => new Promise(() => {}), ["config"], { target: { timeoutMs: 50 } });
    expect(results[0].failure.expectation).toMatch(/got no reply.*timeout/);
  });

  it("is reached early when the server stops answering", async () => {
    let answered = 0;
    const { passed, counts, last } = await run((_, forward) => (answered++ ? "drop" : forward()), ["tables"]);
    expect([passed, counts.failed, last.note]).toEqual([false, 3, "The server has stopped answering."]);
  });

  it("allows for a server that is busy, as Java does", async () => {
    let calls = 0;
    const busyOnce = on("getDatabase", (_, forward) => (calls++ ? forward() : { status: 429, body: "" }));
    expect([(await run(busyOnce, ["databases.null-options"])).passed, calls]).toEqual([true, 2]);
  });
});

it("sends the headers that the configuration asks for", async () => {
  const config = answering(200, { defaults: { prefix: "default", "header.x-tenant": "north" } });
  const { requests } = await run(on("getConfig", config), ["databases.null-options"]);
  expect(requests.map(({ headers }) => headers["x-tenant"])).toEqual([undefined, "north", "north", "north"]);
});

it("encodes a warehouse's name twice, as older clients do", async () => {
  const decodingOnce = ({ url }, forward) => (url.endsWith("=a%3Ab") ? forward({ url: "/v1/config" }) : forward());
  const { last } = await run(decodingOnce, ["config.warehouse-encoded-twice"], { target: { warehouse: "a:b" } });
  expect(last.failure).toMatchObject({ request: { url: expect.stringMatching(/=a%253Ab$/) }, reply: { status: 404 } });
});

describe("the clean-up", () => {
  it("drops a database whose creation got no reply", async () => {
    const { last } = await run(
      on("createDatabase", (_, forward) => forward().then(() => "drop")),
      ["databases.alter"],
    );
    expect([last.status, await databases()]).toEqual(["failed", ["default"]]);
  });

  it("does not drop a database that was there before", async () => {
    const { requests } = await run(on("createDatabase", answering(409, { code: 409 })), ["databases.alter"]);
    expect(requests.map(({ operation }) => operation)).toEqual(["getConfig", "createDatabase"]);
  });

  it("empties a database first if the server does not cascade", async () => {
    const strict = on("dropDatabase", async ({ url }, forward) => {
      const { tables } = await server.admin.call("listTables", { path: { database: url.split("/").at(-1) } });
      return tables.length > 0 ? { status: 409, body: "" } : forward();
    });
    expect([(await run(strict, ["tables.types"])).passed, await databases()]).toEqual([true, ["default"]]);
  });

  it("names what it could not drop, and fails the run", async () => {
    const { passed, last, leftovers, report } = await run(on("dropDatabase", answering(500)), ["databases.alter"]);
    expect([passed, last.status, [...leftovers, "default"]]).toEqual([false, "passed", await databases()]);
    expect(junitText(report)).toContain(`<failure message="These databases may remain: ${leftovers[0]}"`);
    await server.admin.call("dropDatabase", { path: { database: leftovers[0] } });
  });
});

describe("no report shows", () => {
  const SECRET = "s3cr3t/+value";
  const key = { accessKeyId: "key-id", secretAccessKey: SECRET, securityToken: "s3cr3t-session", region: "local" };
  const echo = ({ headers }) => ({
    status: 401,
    body: JSON.stringify({ code: 401, message: `${JSON.stringify(headers)} ${encodeURIComponent(SECRET)}` }),
  });
  const storage = (reply) => [on("getTableToken", reply), "data-access.storage-options"];

  it.each([
    ["a bearer token that the server echoes", echo, "config", { token: SECRET }],
    ["a DLF key that the server echoes", echo, "config", key],
    ["storage credentials under any name", ...storage(answering(200, { token: { odd: SECRET, port: 1 } }))],
    [
      "storage credentials in a reply that was cut short",
      ...storage(() => ({ status: 200, body: `{"odd":"${SECRET}` })),
    ],
    ["the configuration's values", on("getConfig", answering(200, { defaults: { odd: SECRET } })), "config"],
    [
      "a key among a table's options",
      on("getTable", answering(200, { options: { "s3.secret-key": SECRET } })),
      "tables.types",
    ],
    ["a password in a location", on("getTable", answering(200, { path: "s3://user:s3cr3t@bucket/a" })), "tables.types"],
  ])("%s", async (_, fault, only, credentials = { token: ADMIN_TOKEN }) => {
    const { report, requests } = await run(fault, [only], { target: { credentials } });
    for (const text of [JSON.stringify(report), junitText(report, true)]) {
      expect(text).toContain("[hidden]");
      expect(text).not.toContain("s3cr3t");
      expect(text).not.toContain(requests[0].authorization.slice(-12));
    }
  });
});

it("writes well-formed JUnit whatever a server replies, with only required checks as failures", async () => {
  const hostile = () => ({ status: 500, body: '<a & "b"> ]]> \u0000\u001b[2J' });
  const { report } = await run(on("createDatabase", hostile), ["databases.alter", "labels.by-body"]);
  const xml = junitText(report);
  expect(XMLValidator.validate(xml)).toBe(true);
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(xml);
  expect(testsuites).toMatchObject({ tests: "3", failures: "1", skipped: "1" });
  expect(testsuites.testsuite[1].testcase.failure["#text"]).toContain('500 <a & "b"> ]]> \ufffd\ufffd[2J');
});

it("gives every check an id of its own", () => {
  const ids = CHECKS.map(({ id }) => id);
  expect([...new Set(ids)].filter((id) => /^[a-z-]+\.[a-z-]+$/.test(id))).toEqual(ids);
});
