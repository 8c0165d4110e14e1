#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { packageFile } from "../runtime/package-files.ts";
import { explain } from "../runtime/setup-error.ts";
import { knownVariables, prepareEnvironment } from "./environment.ts";
import { migrateCommand } from "./migrate.ts";
import { recoverCommand } from "./recover.ts";
import { restoreCommand } from "./restore.ts";
import { serveCommand } from "./serve.ts";

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

const program = new Command("lakeward")
  .description(description)
  .version(version)
  .addOption(
    new Option("--config <file>", "read LAKEWARD_ settings from this file of NAME=value lines").env("LAKEWARD_CONFIG"),
  );
for (const command of [serveCommand(), migrateCommand(), recoverCommand(), restoreCommand()]) {
  program.addCommand(command.configureHelp({ showGlobalOptions: true }));
}

program.hook("preSubcommand", () => {
  const warnings = prepareEnvironment(process.env, knownVariables(program), program.opts().config);
  for (const warning of warnings) console.error(`warning: ${warning}`);
});

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${explain(error)}`);
}
