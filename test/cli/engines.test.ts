import { expect, it } from "vitest";
import { auditText } from "../../src/client/audit-text.ts";
import { launch } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";

const addresses = [];
const driver = {
  open: async (address) => ({ session: String(addresses.push(address)) }),
  submit: async (_address, handle) => handle,
  poll: async () => ({ state: "succeeded", rows: [] }),
  cancel: async () => {},
};
const server = useServer({ engineDrivers: { flink: driver, spark: driver } });

async function lakeward(words, input = "") {
  const env = { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN };
  const { child, ended } = await launch(words.split(" "), { cwd: server.directory, env });
  child.stdin.end(input);
  return ended;
}

it("registers an engine with a token from standard input, and changes it only when told to", async () => {
  const added = await lakeward("engines add big sc://spark.test:15002 --engine-token --max-jobs 7", "s3cret\n");
  expect(added.code, added.stderr).toBe(0);
  expect(addresses.at(-1).token).toBe("s3cret");
  expect(added.stdout + added.stderr).not.toContain("s3cret");

  expect((await lakeward("engines add big http://flink.test:8083")).code).toBe(5);
  await lakeward("engines add big http://flink.test:8083 --replace");
  expect((await lakeward("engines")).stdout).toMatch(
    new RegExp(`big +flink +7 +http://flink.test:8083 +${server.url}`),
  );
  expect((await lakeward("engines test big")).stdout).toBe("Engine big works.\n");
  expect(addresses.at(-1).token).toBeFalsy();

  await lakeward("engines remove big --yes");
  const { entries } = await server.admin.call("listAuditEntries", { query: { resource: "big" } });
  expect(entries.map(auditText)).toEqual([
    `spark at sc://spark.test:15002, with a token, reaching this server at ${server.url}`,
    `flink at http://flink.test:8083, reaching this server at ${server.url}`,
    "flink at http://flink.test:8083",
  ]);
});
