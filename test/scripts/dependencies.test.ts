import { build } from "esbuild";
import { expect, test } from "vitest";
import { dependencyFaults } from "../../scripts/build-dependencies.ts";
import { requirePackages } from "../../scripts/build-require.ts";
import { packageFile } from "../../src/runtime/package-files.ts";

async function faultsOf(contents: string, declared: string[]) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: packageFile(".") },
    bundle: true,
    format: "esm",
    platform: "node",
    plugins: [requirePackages],
    metafile: true,
    write: false,
  });
  return dependencyFaults(metafile, declared);
}

test("declared packages, their subpaths and Node's own modules may be imported", async () => {
  const source = `
    export { sha256 } from "@noble/hashes/sha2.js";
    export { jwtVerify } from "jose";
    export { join } from "node:path";`;
  expect(await faultsOf(source, ["@noble/hashes", "jose"])).toEqual([]);
});

test.each([
  ['export { Hono } from "hono";', [], "hono is imported by a Node entry"],
  ['export { parse } from "yaml";', [], "yaml is imported by a Node entry"],
  ['export const load = () => import("@noble/hashes/sha2.js");', [], "@noble/hashes is imported by a Node entry"],
  ['export * from "./node_modules/leven/index.js";', [], "leven is bundled"],
  ["export {};", ["hono"], "hono is imported by no Node entry"],
])("%s with the dependencies %j fails the build", async (source, declared, fault) => {
  expect(await faultsOf(source, declared)).toEqual([expect.stringContaining(fault)]);
});
