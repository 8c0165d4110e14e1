#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packageFile } from "../runtime/package-files.ts";
import { explain } from "../runtime/setup-error.ts";
import { bindVariables, prepareEnvironment } from "./environment.ts";
import { migrateCommand } from "./migrate.ts";
import { path } from "./options.ts";
import { serveCommand } from "./serve.ts";

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

const program = new Command("lakeward")
  .description(description)
  .version(version)
  .option("--config <file>", "read LAKEWARD_ settings from this file of NAME=value lines (env: LAKEWARD_CONFIG)", path);
for (const command of [serveCommand(), migrateCommand()]) {
  program.addCommand(command.configureHelp({ showGlobalOptions: true }));
}

const settings = bindVariables(program);
program.hook("preSubcommand", () => {
  const file = program.opts().config ?? process.env.LAKEWARD_CONFIG;
  for (const warning of prepareEnvironment(process.env, settings, file)) console.error(`warning: ${warning}`);
});

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${explain(error)}`);
}
