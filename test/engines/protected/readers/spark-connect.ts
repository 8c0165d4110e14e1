import { Client, credentials } from "@grpc/grpc-js";
import protobuf from "protobufjs";
import { sparkDriver } from "../../../../src/runtime/spark-connect/driver.ts";
import type { Api } from "../../../support/api.ts";
import { ENGINE_URLS } from "../../maintenance/tables.ts";
import { paimonOptions } from "../sql.ts";
import { nameOf } from "./clients.ts";

/** The fields of Spark Connect that start a stream, which its SQL cannot, and that run a query. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Named { string name = 1; }
  message Read { Named table = 1; bool isStreaming = 3; }
  message Sql { string query = 1; }
  message Relation { Read read = 2; Sql sql = 10; }
  message Start { Relation input = 1; string format = 2; bool availableNow = 6; }
  message Wait { int64 milliseconds = 2; }
  message Control { bytes query = 1; Wait awaitTermination = 9; }
  message Command { Start start = 6; Control control = 7; }
  message Plan { Relation root = 1; Command command = 2; }
  message Request { string session = 1; Named user = 2; Plan plan = 3; }
  message Started { bytes query = 1; }
  message Reply { Started started = 8; }
`);

/** What `execute` throws is the message that Spark's users see, where the jobs' driver gives the root cause. */
async function inSession(table: Api, work: (execute: (plan: object) => Promise<object[]>) => Promise<unknown>) {
  const engine = { url: ENGINE_URLS.spark };
  const statement = { catalogOptions: paimonOptions(table), sql: "SELECT 1" };
  const handle = await sparkDriver.submit(engine, await sparkDriver.open(engine), statement);
  const client = new Client(new URL(engine.url).host, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  const execute = (plan) =>
    client
      .makeServerStreamRequest(
        "/spark.connect.SparkConnectService/ExecutePlan",
        (request) => Buffer.from(root.lookupType("Request").encode(request).finish()),
        (bytes) => root.lookupType("Reply").decode(bytes),
        { session: handle.session, user: { name: "lakeward" }, plan },
      )
      .toArray();
  try {
    await work(execute);
  } finally {
    client.close();
    await sparkDriver.cancel(engine, handle);
  }
}

export const queryInSpark = (table: Api, query: string) =>
  inSession(table, (execute) => execute({ root: { sql: { query } } }));

/** Streams what the table has now, as `readStream.table(…)` does. */
export const streamInSpark = (table: Api) =>
  inSession(table, async (execute) => {
    const input = { read: { table: { name: nameOf(table) }, isStreaming: true } };
    const replies = await execute({ command: { start: { input, format: "noop", availableNow: true } } });
    const { query } = replies.find(({ started }) => started).started;
    await execute({ command: { control: { query, awaitTermination: { milliseconds: 300_000 } } } });
  });
