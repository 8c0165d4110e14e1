/** The fault run: real servers under crashes, outages and full disks. See docs/development/fault-run.md. */
import { randomBytes } from "node:crypto";
import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/paimon/errors.ts";
import { packageFile } from "../src/runtime/package-files.ts";
import { cluster, type Deploy, embedded, smallDataDirectory, smallWarehouse } from "./chaos/deployments.ts";
import { copyBuild } from "./chaos/replica.ts";
import { report } from "./chaos/report.ts";
import { runScenario, type Size } from "./chaos/scenario.ts";

const LOGS = packageFile(".cache/chaos");

const SCENARIOS: Record<string, { deploy: Deploy; short: Size; full: Size }> = {
  cluster: {
    deploy: cluster,
    short: { tables: 8, commits: 1_000, faults: 10 },
    full: { tables: 32, commits: 50_000, faults: 200, flink: true },
  },
  embedded: {
    deploy: embedded,
    short: { tables: 4, commits: 200, faults: 2 },
    full: { tables: 4, commits: 3_000, faults: 20 },
  },
  "full-warehouse": {
    deploy: smallWarehouse,
    short: { tables: 4, commits: 100, faults: 1 },
    full: { tables: 4, commits: 1_000, faults: 5 },
  },
  "full-data-directory": {
    deploy: smallDataDirectory,
    short: { tables: 4, commits: 100, faults: 1 },
    full: { tables: 4, commits: 1_000, faults: 5 },
  },
};

const { values, positionals } = parseArgs({
  options: { short: { type: "boolean" } },
  allowPositionals: true,
});
if (!positionals.every((name) => Object.hasOwn(SCENARIOS, name))) {
  console.error(`Usage: npm run chaos -- [--short] [${Object.keys(SCENARIOS).join("] [")}]`);
  process.exit(2);
}

const root = await realpath(await mkdtemp(join(tmpdir(), "lakeward-chaos-")));
const command = copyBuild(join(root, "build"));
const steps: (() => Promise<unknown>)[] = [];

function fail(error: unknown): void {
  console.error(`  FAILED: ${messageOf(error)} The servers' logs are in ${LOGS}.`);
  process.exitCode = 1;
}

async function cleanUp(): Promise<void> {
  for (const step of steps.splice(0).reverse()) await step().catch(fail);
}

/** After a failure, writers may still be retrying. */
async function exit(): Promise<never> {
  await cleanUp();
  await rm(root, { recursive: true, force: true });
  process.exit();
}

async function run(name: string, deploy: Deploy, size: Size): Promise<void> {
  const site = {
    command,
    directory: join(root, name),
    logFile: join(LOGS, `${name}.log`),
    adminToken: randomBytes(24).toString("hex"),
    defer: (step: () => Promise<unknown>) => void steps.push(step),
  };
  await Promise.all([mkdir(site.directory), mkdir(LOGS, { recursive: true }), rm(site.logFile, { force: true })]);
  const started = performance.now();
  const deployment = await deploy(site);
  if (!deployment) return console.log("  NOT RUN: it needs the right to mount a tmpfs.");
  const outcome = await runScenario(site, deployment, size);
  console.log(report(outcome, performance.now() - started));
  if (outcome.ledger.violations.length > 0) throw new Error("A guarantee was broken.");
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => {
    process.exitCode = 1;
    void exit();
  });
}

for (const [name, { deploy, short, full }] of Object.entries(SCENARIOS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(`=== ${name}`);
  await run(name, deploy, values.short ? short : full).catch(fail);
  await cleanUp();
}
await exit();
