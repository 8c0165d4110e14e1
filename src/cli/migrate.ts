import type { Command } from "commander";
import { SettingsCommand } from "./environment.ts";
import { type DatabaseFlags, withDatabaseFlags } from "./options.ts";

export function migrateCommand(): Command {
  return withDatabaseFlags(new SettingsCommand("migrate"))
    .description("bring the database's tables up to this release, as serve also does")
    .action(async (flags: DatabaseFlags) => {
      const { openDatabase } = await import("../runtime/database/open.ts");
      const { createLog } = await import("../runtime/log.ts");
      const { migrationsApplied: count, close } = await openDatabase({ ...flags, log: createLog("error") });
      await close();
      console.log(count === 0 ? "The database is up to date." : `Applied ${count} migration${count === 1 ? "" : "s"}.`);
    });
}
