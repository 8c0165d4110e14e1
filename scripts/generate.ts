import { join } from "node:path";
import { parseArgs } from "node:util";
import { migrationsAreCurrent, writeMigrations } from "./generate/migrations.ts";
import { staleOutputs, type Target, writeOutput } from "./generate/outputs.ts";
import { staleSetupOutputs } from "./generate/setup.ts";

const TARGETS: Target[] = [
  { contract: "openapi.yaml", folder: "src/generated" },
  { contract: "contracts/las.yaml", folder: "src/generated/las" },
  { contract: "contracts/dlf.yaml", folder: "src/generated/dlf" },
  { contract: "contracts/iceberg.yaml", folder: "src/generated/iceberg" },
];

const { values: flags } = parseArgs({
  options: { check: { type: "boolean" }, "skip-migrations": { type: "boolean" } },
});
process.chdir(join(import.meta.dirname, ".."));

const outputs = (await Promise.all([...TARGETS.map(staleOutputs), staleSetupOutputs()])).flat();
const withMigrations = !flags["skip-migrations"];

if (flags.check) {
  const stale = outputs.map(({ file }) => file);
  if (withMigrations && !migrationsAreCurrent()) stale.push("drizzle/");
  if (stale.length > 0) {
    console.error(`Out of date: ${stale.join(", ")}. Run \`npm run generate\` and commit the result.`);
    process.exitCode = 1;
  }
} else {
  for (const output of outputs) {
    writeOutput(output);
    console.log(`Wrote ${output.file}`);
  }
  if (withMigrations) writeMigrations();
}
