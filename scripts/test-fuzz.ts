/** Runs schemathesis on openapi.yaml, against a built server of its own in a temporary directory. */
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packageFile } from "../src/runtime/package-files.ts";
import { copyBuild, Replica } from "./chaos/replica.ts";
import { findPostgres, startPostgres } from "./services/postgres.ts";

const SCHEMATHESIS = "4.32.5";
const HYPOTHESIS = "6.177.3";
const CACHE = packageFile(".cache/fuzz");
const VENV = join(CACHE, `schemathesis-${SCHEMATHESIS}`);
const COMMAND = join(VENV, "bin", "schemathesis");
const SERVER_LOG = join(CACHE, "server.log");

async function execute(command: string, args: string[], cwd: string, env = process.env): Promise<void> {
  const [code] = await once(spawn(command, args, { cwd, env, stdio: "inherit" }), "exit");
  if (code !== 0) throw new Error(`${command} failed.`);
}

async function install(): Promise<void> {
  if (existsSync(COMMAND)) return;
  const packages = [`schemathesis==${SCHEMATHESIS}`, `hypothesis==${HYPOTHESIS}`];
  await execute("python3", ["-m", "venv", "--clear", VENV], CACHE);
  await execute(join(VENV, "bin", "pip"), ["install", "--quiet", "--no-compile", ...packages], CACHE);
}

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    examples: { type: "string", default: "10" },
    phases: { type: "string", default: "fuzzing" },
    only: { type: "string", default: "." },
  },
});

mkdirSync(CACHE, { recursive: true });
rmSync(SERVER_LOG, { force: true });
await install();

const root = realpathSync(mkdtempSync(join(tmpdir(), "lakeward-fuzz-")));
const token = randomBytes(24).toString("hex");
const postgres = findPostgres() ? await startPostgres({ fsync: false }) : undefined;
const server = await Replica.create({
  command: copyBuild(join(root, "build")),
  logFile: SERVER_LOG,
  env: {
    LAKEWARD_ADMIN_TOKEN: token,
    LAKEWARD_SECRET_KEY: randomBytes(32).toString("base64"),
    LAKEWARD_DATA_DIR: join(root, "data"),
    ...(postgres && { LAKEWARD_DATABASE_URL: postgres.url }),
  },
});

try {
  await server.start();
  const options = {
    url: server.origin,
    header: `Authorization: Bearer ${token}`,
    seed: values.seed,
    "max-examples": values.examples,
    phases: values.phases,
    "include-operation-id-regex": values.only,
    checks: "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
    "request-timeout": "30",
    "max-redirects": "0",
    "generation-database": "none",
    "generation-with-security-parameters": "false",
    "suppress-health-check": "all",
    warnings: "off",
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  // Nothing is inherited, so no proxy setting can take a request off this machine.
  await execute(COMMAND, ["run", packageFile("openapi.yaml"), "--no-shrink", ...flags], root, {
    HOME: root,
    PYTHONHASHSEED: "0",
    PYTHONPATH: packageFile("test/fuzz"),
    PYTHONPYCACHEPREFIX: join(CACHE, "bytecode"),
    SCHEMATHESIS_HOOKS: "hooks",
    LAKEWARD_URI: server.origin,
    LAKEWARD_ADMIN_TOKEN: token,
    LAKEWARD_TEST_DIR: join(root, "scratch"),
  });
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error} The server's log is ${SERVER_LOG}.`);
  process.exitCode = 1;
} finally {
  await server.kill();
  await postgres?.stop();
  rmSync(root, { recursive: true, force: true });
}
