import type { Command } from "commander";
import type { SettingsCommand } from "./environment.ts";
import { path } from "./flag-values.ts";

export interface DatabaseFlags {
  readonly dataDir: string;
  readonly databaseUrl?: string;
}

export function withDatabaseFlags(command: SettingsCommand): Command {
  return (
    command
      .option(
        "--data-dir <path>",
        "holds the embedded database, generated secrets and the default warehouse",
        path,
        ".lakeward",
      )
      // No parser, because commander quotes a value that its parser refuses, and this one may hold a password.
      .option("--database-url <url>", "use this Postgres instead of the embedded database")
  );
}
