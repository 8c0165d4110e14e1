import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../../src/runtime/package-files.ts";
import { scratchDirectory } from "../support/scratch.ts";

const node = (args, cwd) =>
  promisify(execFile)(process.execPath, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });

const USER = `
import { createLakeward, type StorageSettings } from "lakeward";
import { startTestServer } from "lakeward/testing";
import type worker from "lakeward/worker";

export const storage: StorageSettings = { type: "r2", credentials: { type: "static", accessKeyId: "a", secretAccessKey: "b" } };
export const serve = (handler: typeof worker, request: Request): Promise<Response> =>
  // @ts-expect-error
  handler.fetch(request, {}, { waitUntil() {} });

const status = async (send: (request: Request) => Promise<Response>, uri: string, token: string) =>
  (await send(new Request(uri + "/v1/config", { headers: { authorization: "Bearer " + token } }))).status;

const server = await startTestServer();
// @ts-expect-error
export const misspelt = () => server.faults.add({ operation: "getConfiguration", action: "errorBefore" });
server.faults.add({ operation: "getConfig", action: "errorBefore", status: 429 });
console.log(await status(fetch, server.uri, server.token), await status(fetch, server.uri, server.token));
await server.close();

const lakeward = await createLakeward({ adminToken: "admin", basePath: "catalog/" });
const mounted = (token: string) => status(lakeward.fetch, "http://localhost/catalog", token);
console.log(await mounted("wrong"));
const [underWay] = await Promise.all([mounted("admin"), lakeward.close()]);
console.log(underWay, await mounted("admin"));
`;

beforeAll(() => node([packageFile("scripts/bootstrap.mjs")]));

test("a project with only the package and its dependencies compiles, runs and ends", async () => {
  const project = scratchDirectory();
  const { files, dependencies } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  for (const file of [...files, "package.json"]) {
    cpSync(packageFile(file), join(project, "node_modules/lakeward", file), { recursive: true });
  }
  for (const name of Object.keys(dependencies)) {
    mkdirSync(join(project, "node_modules", name, ".."), { recursive: true });
    symlinkSync(packageFile(`node_modules/${name}`), join(project, "node_modules", name));
  }
  writeFileSync(join(project, "user.mts"), USER);

  const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"];
  await node([packageFile("node_modules/typescript/bin/tsc"), ...flags, "user.mts"], project);
  expect(await node(["user.mjs"], project)).toEqual({ stdout: "429 200\n401\n200 503\n", stderr: "" });
});

test("the Worker's bundle is under 1 MB gzipped", () => {
  expect(gzipSync(readFileSync(packageFile("dist/worker.js"))).length).toBeLessThan(1_000_000);
});
