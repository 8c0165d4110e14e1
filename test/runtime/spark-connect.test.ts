import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { Metadata, Server, ServerCredentials, status } from "@grpc/grpc-js";
import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import protobuf from "protobufjs";
import { expect, onTestFinished, test } from "vitest";
import { sparkDriver } from "../../src/runtime/spark-connect/driver.ts";
import { apiOf } from "../support/api.ts";
import { selfSignedCertificate } from "../support/certificate.ts";
import { serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN } from "../support/server.ts";

// Real Spark runs in `npm run test:engines maintenance`. The field numbers here are those of its base.proto.

const field = (number: number, ...parts) =>
  protobuf.Writer.create()
    .uint32(number * 8 + 2)
    .bytes(Buffer.concat(parts.map((part) => Buffer.from(part))))
    .finish();

const COMPLETE = field(14);
const rows = (columns) => field(2, field(2, tableToIPC(tableFromArrays(columns), { format: "stream" })));

/** An exception, as Spark reports it. */
function thrown(details: string) {
  const metadata = new Metadata();
  metadata.set("grpc-status-details-bin", field(3, field(2, field(3, field(1, "errorId"), field(2, "1")))));
  return { code: status.INTERNAL, details, metadata };
}

/** @param answers By method: the replies, an error, or `"silence"`. Otherwise it is one empty reply. */
async function mockSpark(answers, security = ServerCredentials.createInsecure()) {
  const server = new Server();
  const calls = [];
  const same = (bytes) => bytes;
  for (const method of [
    "Config",
    "ExecutePlan",
    "ReattachExecute",
    "Interrupt",
    "ReleaseSession",
    "FetchErrorDetails",
  ]) {
    const handle = (call) => {
      calls.push([method, ...call.metadata.get("authorization")]);
      const answer = answers[method] ?? [Buffer.of()];
      if (answer === "silence") return;
      if (!Array.isArray(answer)) return void call.emit("error", answer);
      for (const reply of answer) call.write(reply);
      call.end();
    };
    server.register(`/spark.connect.SparkConnectService/${method}`, handle, same, same, "serverStream");
  }
  const port = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", security);
  onTestFinished(() => server.forceShutdown());
  return { url: `sc://127.0.0.1:${port}`, calls };
}

const HANDLE = { session: "s", operation: "o" };
const JOB_TOKEN = `lwj_${"a".repeat(64)}`;
const exception = (name, message) => field(2, field(1, name), field(2, message));

test.each([
  ["is silent", { ReattachExecute: "silence" }, { state: "running" }],
  ["has sent rows but not their end", { ReattachExecute: [rows({ n: [1] })] }, { state: "running" }],
  ["another replica polls", { ReattachExecute: thrown("[INVALID_CURSOR.DISCONNECTED] …") }, { state: "running" }],
  ["Spark does not know", { ReattachExecute: thrown("[INVALID_HANDLE.OPERATION_NOT_FOUND] …") }, { state: "lost" }],
  ["has lost its session", { Config: thrown("[INVALID_HANDLE.SESSION_CLOSED] …") }, { state: "lost" }],
  [
    "has ended",
    { ReattachExecute: [rows({ files: [true], bytes: [2n ** 53n + 1n] }), COMPLETE] },
    { state: "succeeded", rows: [["true", "9007199254740993"]] },
  ],
  [
    "has thrown",
    {
      ReattachExecute: thrown("Job aborted.\n\tat Task.run(Task.scala:1)"),
      FetchErrorDetails: [
        Buffer.concat([
          exception("org.apache.spark.SparkException", "Job aborted."),
          exception("java.io.IOException", `\nNo space for ${JOB_TOKEN}\nand more`),
        ]),
      ],
    },
    { state: "failed", cause: "IOException: No space for ***" },
  ],
  [
    "has thrown so long ago that its causes are gone",
    { ReattachExecute: thrown("No such table.\n\tat Task.run(Task.scala:1)") },
    { state: "failed", cause: "No such table." },
  ],
])("a run that %s", async (_what, answers, progress) => {
  expect(await sparkDriver.poll(await mockSpark(answers), HANDLE)).toEqual(progress);
});

test("a broken connection says nothing of the run, and shows no address", async () => {
  const reset = await mockSpark({ ReattachExecute: { code: status.INTERNAL, details: "Received RST_STREAM" } });
  await expect(sparkDriver.poll(reset, HANDLE)).rejects.toThrow("RST_STREAM");
  await expect(sparkDriver.poll({ url: "sc://127.0.0.1:1" }, HANDLE)).rejects.toThrow(
    /^Cannot reach the Spark server \(ECONNREFUSED\)\.$/,
  );
});

test("a cancel is not confirmed, and the session not released, until the run has ended", async () => {
  const answers = { ReattachExecute: [] };
  const spark = await mockSpark(answers);
  await expect(sparkDriver.cancel(spark, HANDLE)).rejects.toThrow("has not stopped yet");
  expect(spark.calls.flat()).not.toContain("ReleaseSession");
  answers.ReattachExecute = thrown("[OPERATION_CANCELED] Operation has been canceled.");
  await sparkDriver.cancel(spark, HANDLE);
  expect(spark.calls.at(-1)).toEqual(["ReleaseSession"]);
});

test("the built server registers Spark over TLS with a token, and only if it trusts the certificate", async () => {
  const { cert, key } = selfSignedCertificate();
  const security = ServerCredentials.createSsl(null, [
    { cert_chain: Buffer.from(cert), private_key: Buffer.from(key) },
  ]);
  const spark = await mockSpark({ ReattachExecute: [COMPLETE] }, security);
  const engine = { url: `${spark.url}/;use_ssl=true`, token: "hush" };
  await expect(sparkDriver.open(engine)).rejects.toThrow(/self.signed certificate/);
  expect(spark.calls).toEqual([]);

  const cwd = scratchDirectory();
  writeFileSync(`${cwd}/ca.pem`, cert);
  const { url } = await serve([], { cwd, env: { NODE_EXTRA_CA_CERTS: "ca.pem", LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN } });
  const body = { ...engine, kind: "spark", catalogUri: url };
  await apiOf(url, ADMIN_TOKEN).call("saveEngine", { path: { name: "spark" }, body });
  expect(new Set(spark.calls.map(([, authorization]) => authorization))).toEqual(new Set(["Bearer hush"]));
});
