/** Installs the package outside the checkout, from a tarball and from a git URL, and uses each install. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageFile } from "../src/runtime/package-files.ts";
import { startProgram } from "./services/program.ts";

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(LAKEWARD_|npm_(package|lifecycle)_)/.test(name)),
);

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 600_000,
  });
}

async function check(project: string, source: string): Promise<void> {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  run(project, "npm", "install", "--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline", source);
  const installed = readdirSync(join(project, "node_modules"), { recursive: true, encoding: "utf8" });
  assert.deepEqual(
    installed.filter((file) => /(\.node|binding\.gyp)$/.test(file)),
    [],
    "nothing native is installed",
  );

  const tree = run(project, "npm", "ls", "--omit=dev", "--all", "--parseable").split("\n");
  for (const name of ["hono", "jose"]) {
    assert.ok(
      tree.some((path) => basename(path) === name),
      `npm sees ${name}`,
    );
  }
  const contracts = ["las", "dlf", "iceberg"].map((name) => `contracts/${name}.yaml`);
  for (const file of [...contracts, "contracts/setup.schema.json", "dist/cli.js.map", "dist/worker.js.map"]) {
    assert.ok(installed.includes(join("lakeward", file)), `${file} is installed`);
  }

  const lakeward = join(project, "node_modules/.bin/lakeward");
  const flags = ["--port", "0", "--data-dir", join(project, ".lakeward")];
  const server = await startProgram(lakeward, ["serve", ...flags], { log: join(project, "server.log"), env });
  try {
    run(project, lakeward, "databases", "create", "sales");
    assert.deepEqual(JSON.parse(run(project, lakeward, "databases", "list", "--json")), ["default", "sales"]);
    assert.match(await (await fetch(`${server.url}/openapi.yaml`)).text(), /operationId: commitTable/);
    const page = await (await fetch(`${server.url}/console/`)).text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
    assert.ok(script, "the console's page names its script");
    assert.match(
      (await fetch(new URL(script, `${server.url}/console/`))).headers.get("content-type") ?? "",
      /javascript/,
    );
  } finally {
    await server.stop();
  }
  assert.ok(existsSync(join(project, ".lakeward/database")));

  const program =
    'import "lakeward"; import { startTestServer } from "lakeward/testing"; await (await startTestServer()).close();';
  run(project, process.execPath, "--input-type=module", "--eval", program);
}

const scratch = mkdtempSync(join(tmpdir(), "lakeward-package-"));
try {
  const tarball = run(packageFile("."), "npm", "pack", "--silent", "--pack-destination", scratch).trim();
  const sources = { tarball: join(scratch, tarball), git: `git+${pathToFileURL(packageFile("."))}` };
  for (const [name, source] of Object.entries(sources)) {
    await check(join(scratch, name), source);
    console.log(`Installed from ${name}: works.`);
  }
  console.log(`package: ${Object.keys(sources).length} passed, 0 failed`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
