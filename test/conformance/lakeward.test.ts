import { describe, expect, it } from "vitest";
import { CHECKS, selectChecks } from "../../src/conformance/checks.ts";
import { failureLines } from "../../src/conformance/reports/terminal.ts";
import { runChecks } from "../../src/conformance/run.ts";
import { operations } from "../../src/generated/operations.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newUser } from "../support/users.ts";

const server = useServer();

/** A catalog's name never needs encoding here. */
const SKIPPED = ["config.warehouse-encoded-twice skipped"];

function notPassed({ results }) {
  return results
    .filter(({ status }) => status !== "passed")
    .map((result) => [`${result.id} ${result.status}`, ...failureLines(result)].join("\n"));
}

function run(credentials, principal, checks = CHECKS) {
  return runChecks({ uri: server.url, warehouse: "default", credentials, principal, timeoutMs: 60_000 }, checks);
}

/** An access key of a user who may create databases and nothing else. */
async function newKey() {
  const { name, principal } = await newUser(server);
  await server.admin.call("grantPermission", {
    body: { resource: { type: "CATALOG" }, access: "CREATEDATABASE", principal },
  });
  const { accessKeyId, secretAccessKey } = await server.admin.call("createAccessKey", { path: { name }, body: {} });
  return { principal, key: { accessKeyId, secretAccessKey, region: "local" } };
}

describe("Lakeward passes", () => {
  it("every check with a bearer token, which call every Paimon operation and leave the catalog as it was", async () => {
    await server.admin.call("createDatabase", { body: { name: "conformance_of_another_run" } });
    const before = await server.admin.call("listDatabases");

    const report = await run({ token: ADMIN_TOKEN }, "user:admin");

    expect(notPassed(report)).toEqual(SKIPPED);
    expect(report.passed).toBe(true);
    const paimon = Object.keys(operations).filter((id) => operations[id].path.startsWith("/v1/"));
    expect(new Set(report.results.flatMap((result) => result.operations))).toEqual(new Set(paimon));
    expect(await server.admin.call("listDatabases")).toEqual(before);
  });

  it("every check with a DLF key of an ordinary user", async () => {
    const { key, principal } = await newKey();
    expect(notPassed(await run(key, principal))).toEqual(SKIPPED);
  });

  it.each(["openapi", "openapi-v4"])(
    "the checks that a signature bears on, with the algorithm %s",
    async (algorithm) => {
      const { key, principal } = await newKey();
      const checks = selectChecks({ only: ["authentication", "encoding", "branches.name", "labels"] });
      expect(notPassed(await run({ ...key, algorithm }, principal, checks))).toEqual([]);
    },
  );
});
