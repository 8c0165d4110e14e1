/** Runs the built kit against Paimon's Java test server. Arguments go to the kit. */
import { spawnSync } from "node:child_process";
import { startReference } from "../../scripts/services/reference.ts";
import { packageFile } from "../../src/runtime/package-files.ts";

const { url, warehouse, token, stop } = await startReference();
const target = ["--uri", url, "--warehouse", warehouse, "--token", token, "--principal", "user:tester"];
// That server never answers a request on which its handler throws.
const args = [packageFile("dist/lakeward.cjs"), "conformance", ...target, "--timeout", "5", ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
await stop();
