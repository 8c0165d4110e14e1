import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { ApiError, ConnectionError } from "../client/errors.ts";
import { packageFile } from "../runtime/package-files.ts";
import { explain } from "../runtime/setup-error.ts";
import { auditCommand } from "./commands/audit.ts";
import { backupCommand } from "./commands/backup.ts";
import { catalogCommands } from "./commands/catalogs.ts";
import { copyCommands } from "./commands/copies.ts";
import { keyCommands, tokenCommands } from "./commands/credentials.ts";
import { databaseCommands } from "./commands/databases.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { engineCommands } from "./commands/engines.ts";
import { eventsCommand } from "./commands/events.ts";
import { grantCommands } from "./commands/grants.ts";
import { healthCommand } from "./commands/health.ts";
import { userCommands, whoamiCommand } from "./commands/identities.ts";
import { importCommand } from "./commands/import.ts";
import { jobCommands } from "./commands/jobs.ts";
import { maintenanceCommands } from "./commands/maintenance.ts";
import { narrowedCommand } from "./commands/narrowed.ts";
import { policyCommands } from "./commands/policies.ts";
import { roleCommands } from "./commands/roles.ts";
import { searchCommand } from "./commands/search.ts";
import { applyCommand, exportCommand } from "./commands/setup.ts";
import { tableCommands } from "./commands/tables.ts";
import { trashCommands } from "./commands/trash.ts";
import { warehouseCommands } from "./commands/warehouses.ts";
import { webhookCommands } from "./commands/webhooks.ts";
import { conformanceCommand } from "./conformance.ts";
import { knownVariables, prepareEnvironment, readSwitches } from "./environment.ts";
import { migrateCommand } from "./migrate.ts";
import { recoverCommand } from "./recover.ts";
import { exitAfterParsing, exitCodeOf } from "./remote/exit.ts";
import { plain } from "./remote/output.ts";
import { restoreCommand } from "./restore.ts";
import { serveCommand } from "./serve.ts";

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

const program = new Command("lakeward")
  .description(description)
  .version(version)
  .exitOverride(exitAfterParsing)
  .addOption(
    new Option("--config <file>", "read LAKEWARD_ settings from this file of NAME=value lines").env("LAKEWARD_CONFIG"),
  );

const COMMANDS = {
  "Running a server:": [serveCommand(), migrateCommand(), recoverCommand(), restoreCommand()],
  "Working with data:": [catalogCommands(), databaseCommands(), tableCommands(), searchCommand(), trashCommands()],
  "Keeping tables healthy:": [healthCommand(), maintenanceCommands(), jobCommands(), engineCommands()],
  "Following changes:": [eventsCommand(), webhookCommands()],
  "Managing access:": [
    whoamiCommand(),
    userCommands(),
    roleCommands(),
    tokenCommands(),
    keyCommands(),
    grantCommands(),
    policyCommands(),
    copyCommands(),
    narrowedCommand(),
    auditCommand(),
  ],
  "Keeping the set-up in a file:": [exportCommand(), applyCommand()],
  "Looking after the catalog:": [
    importCommand(),
    warehouseCommands(),
    doctorCommand(),
    backupCommand(),
    conformanceCommand(),
  ],
};
for (const [heading, commands] of Object.entries(COMMANDS)) {
  for (const command of commands)
    program.addCommand(command.helpGroup(heading).configureHelp({ showGlobalOptions: true }));
}

program.hook("preSubcommand", () => {
  const warnings = prepareEnvironment(process.env, knownVariables(program), program.opts().config);
  for (const warning of warnings) console.error(`warning: ${warning}`);
  readSwitches(process.env, program);
});

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof ApiError || error instanceof ConnectionError ? error.message : explain(error);
  program.error(`error: ${plain(message)}`, { exitCode: exitCodeOf(error) });
}
