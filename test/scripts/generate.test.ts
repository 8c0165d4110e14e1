import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { staleOutputs, writeOutput } from "../../scripts/generate/outputs.ts";

function contractWith(maxLength) {
  const schema = { type: "object", properties: { name: { type: "string", maxLength } } };
  const post = {
    operationId: "greet",
    tags: ["greetings"],
    requestBody: { content: { "application/json": { schema } } },
    responses: { 200: { description: "OK" } },
  };
  return JSON.stringify({ openapi: "3.1.0", info: { title: "Test", version: "1" }, paths: { "/greet": { post } } });
}

function scratchTarget() {
  const folder = mkdtempSync(join(tmpdir(), "lakeward-generate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const contract = join(folder, "contract.yaml");
  writeFileSync(contract, contractWith(3));
  return { contract, folder };
}

test("output is stale until it is written, and again when the contract changes", { timeout: 60_000 }, async () => {
  const target = scratchTarget();
  const outputs = await staleOutputs(target);
  expect(outputs).toHaveLength(4);
  expect(readdirSync(target.folder)).toEqual(["contract.yaml"]);
  outputs.forEach(writeOutput);
  expect(await staleOutputs(target)).toEqual([]);
  writeFileSync(target.contract, contractWith(4));
  expect((await staleOutputs(target)).map(({ file }) => basename(file))).toEqual(["validators.js"]);
});

test("validators run with no packages and no code generation", { timeout: 60_000 }, async () => {
  const target = scratchTarget();
  (await staleOutputs(target)).forEach(writeOutput);
  writeFileSync(join(target.folder, "package.json"), '{"type":"module"}');
  const script = `import { validators } from "./validators.js";
    console.log(["abc", "abcd"].map((name) => validators.greet.body({ name })).join());`;
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module", "--eval", script];
  expect(execFileSync(process.execPath, flags, { cwd: target.folder, encoding: "utf8" })).toBe("true,false\n");
});
