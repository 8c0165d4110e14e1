import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll } from "vitest";
import { parseJson, stringifyJson } from "../../../src/paimon/json.ts";
import type { Api } from "../../support/api.ts";
import { paimonOptions } from "./sql.ts";

const JVM_OPTIONS = [
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-Xms512m",
  "-Xmx3g",
  "-Duser.timezone=UTC",
  "-Dfile.encoding=UTF-8",
  "-Dcom.amazonaws.sdk.disableEc2Metadata=true",
];

let java: ChildProcess;
let replies: AsyncIterator<string>;
let log: string;
const opened = new Set();

/** Starts one JVM for a file's tests. It is the Iceberg suite's, whose values.py describes the form of values. */
export function useLibrary() {
  beforeAll(() => {
    const directory = mkdtempSync(join(process.env.LAKEWARD_TEST_DIR, "library"));
    log = join(directory, "log");
    const program = ["-cp", process.env.LAKEWARD_TEST_CLASS_PATH, "lakeward.iceberg.Main"];
    java = spawn("java", [...JVM_OPTIONS, `-Djava.io.tmpdir=${directory}`, ...program], {
      stdio: ["pipe", "pipe", openSync(log, "w")],
      env: { ...process.env, LC_ALL: "C.UTF-8" },
    });
    replies = createInterface(java.stdout)[Symbol.asyncIterator]();
    opened.clear();
  });
  afterAll(() => void java.kill());
}

async function send(request: object) {
  java.stdin.write(`${stringifyJson(request)}\n`);
  const { value, done } = await replies.next();
  if (done) throw new Error(`Java has ended:\n${readFileSync(log, "utf8").slice(-4_000)}`);
  const { result, error } = parseJson(value, "Java's reply");
  if (error) throw new Error(error);
  return result;
}

/** A call of Paimon's Java library on the table, with the caller's token and no other keys. */
export async function library(call: string, caller: Api, more = {}) {
  const { database, table } = caller.path;
  const catalog = `${caller.path.catalog} ${caller.token}`;
  if (!opened.has(catalog)) {
    await send({ call: "open", catalog, options: { ...paimonOptions(caller), "cache-enabled": "false" } });
    opened.add(catalog);
  }
  return send({ call, catalog, database, table, ...more });
}

/** Rows by column name, of all the columns that the caller is shown, or of these. */
export async function read(caller: Api, columns?: string[]) {
  const all = { options: {}, keepSchema: false };
  const { type, rows } = await (columns ? library("select", caller, { columns }) : library("read", caller, all));
  const names = type.fields.map(({ name }) => name);
  return { fields: type.fields, rows: rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]]))) };
}

/** Commits rows that are given by column name. A column that a row lacks is null. */
export async function write(table: Api, rows: object[], how = {}) {
  const { fields } = (await table.call("getTable")).schema;
  const values = rows.map((row) => fields.map(({ name }) => row[name] ?? null));
  await library("write", table, { rows: values, overwrite: false, delete: false, ...how });
}

/** The live files of each partition, by the JSON of its values. */
export async function filesByPartition(caller: Api) {
  const partitions = new Map<string, string[]>();
  for (const { partition, files } of await library("files", caller)) {
    const key = stringifyJson(partition);
    partitions.set(key, [...(partitions.get(key) ?? []), ...files].sort());
  }
  return partitions;
}
