import { expect, test } from "vitest";
import { EngineError } from "../../src/engines/driver.ts";
import { flinkDriver as driver } from "../../src/engines/flink/driver.ts";
import { listen, startFlinkGateway, trace } from "../support/flink-gateway.ts";

const JOB_TOKEN = `lwj_${"a".repeat(64)}`;
const STATEMENT = { catalogOptions: { warehouse: "it's", token: JOB_TOKEN }, sql: "CALL sys.compact('d.t')" };

async function started() {
  const gateway = await startFlinkGateway();
  const engine = { url: gateway.url, token: "for-the-proxy" };
  const opened = await driver.open(engine);
  const handle = await driver.submit(engine, opened, STATEMENT);
  return { gateway, engine, opened, handle, job: [...gateway.jobs.values()][0] };
}

test("a statement runs to its end in batch mode, in a catalog that creates and keeps nothing", async () => {
  const { gateway, engine, handle, job } = await started();
  const [{ properties, configured }] = gateway.sessions.values();
  expect(properties).toMatchObject({
    "execution.runtime-mode": "batch",
    "table.dml-sync": "true",
    "classloader.check-leaked-classloader": "false",
    "table.catalog-store.kind": "generic_in_memory",
  });
  expect(configured).toEqual([
    expect.stringMatching(/'warehouse' = 'it''s'.*'cache-enabled' = 'false'.*default-db' = 'true'/),
    "USE CATALOG lakeward",
  ]);
  expect(await driver.poll(engine, handle)).toEqual({ state: "running" });
  expect(JSON.stringify(handle)).not.toContain(JOB_TOKEN);

  Object.assign(job, { status: "FINISHED", rows: [[2], ["30"]] });
  for (const _replica of [1, 2])
    expect(await driver.poll(engine, handle)).toEqual({ state: "succeeded", rows: [["2"], ["30"]] });
  await driver.cancel(engine, handle);
  expect(gateway.sessions.size).toBe(0);
  expect([...gateway.authorizations]).toEqual(["Bearer for-the-proxy"]);
});

test("cancelling stops the job, even with the handle from before it began, and can be repeated", async () => {
  const { gateway, engine, opened, handle, job } = await started();
  await driver.cancel(engine, opened);
  expect(job.status).toBe("CANCELED");
  await driver.cancel(engine, handle);
  expect(gateway.sessions.size).toBe(0);
});

test("a run is lost when the gateway restarts, and its job can still be stopped", async () => {
  const { gateway, engine, handle, job } = await started();
  gateway.sessions.clear();
  expect(await driver.poll(engine, handle)).toEqual({ state: "lost" });
  await driver.cancel(engine, handle);
  expect(job.status).toBe("CANCELED");
});

test("a job that cannot be stopped is an error, and leaves no session", async () => {
  const { gateway, engine, handle } = await started();
  gateway.stopError = "java.net.ConnectException: Connection refused";
  await expect(driver.cancel(engine, handle)).rejects.toThrow(/Cannot stop the Flink job .* Connection refused/);
  expect(gateway.sessions.size).toBe(0);
});

test("a failure is cut to its root cause, without secrets", async () => {
  const { engine, handle, job } = await started();
  Object.assign(job, { status: "ERROR", error: `java.io.IOException: ${JOB_TOKEN} for-the-proxy fs.s3.secret=abc` });
  expect(await driver.poll(engine, handle)).toEqual({
    state: "failed",
    cause: "IOException: *** *** fs.s3.secret=***",
  });
});

test.each([
  [
    "org.apache.flink.ValidationException: Could not find any factory for identifier 'paimon'",
    "Paimon's jar is missing",
  ],
  ["java.lang.ClassNotFoundException: org.apache.hadoop.conf.Configuration", "Hadoop is missing"],
  ["org.apache.paimon.RESTException: Error occurred while processing GET request", "cannot reach the catalog"],
])("%s is explained", async (cause, words) => {
  const gateway = await startFlinkGateway();
  gateway.configureError = trace(cause);
  await expect(driver.submit(gateway, await driver.open(gateway), STATEMENT)).rejects.toThrow(words);
});

test.each([
  [200, "<html>", "not that of a Flink SQL Gateway"],
  [200, '{"sessionHandle":"../x"}', "not that of a Flink SQL Gateway"],
  [404, '{"errors":["Not found: /v2/sessions"]}', "not that of a Flink SQL Gateway"],
  [307, "", "it redirects"],
  [401, "", "refused access"],
  [503, "<html>", "not available (503)"],
  [200, " ".repeat(9 * 2 ** 20), "sent over"],
])("a reply of status %i that is no gateway's is refused (%#)", async (status, body, words) => {
  let requests = 0;
  const other = await listen((_, response) => {
    requests += 1;
    response.writeHead(status, { location: "/elsewhere" }).end(body);
  });
  const error = await driver.open(other).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EngineError);
  expect(error.message).toContain(words);
  expect(requests).toBe(1);
});

test("a gateway that is down is an error, and not a lost run", async () => {
  const gone = await listen(() => {});
  await gone.close();
  await expect(driver.poll(gone, { session: "s", operation: "o" })).rejects.toThrow("gateway (ECONNREFUSED)");
});
