import { homedir } from "node:os";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { SettingsCommand } from "./environment.ts";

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

/** No shell has expanded the `~` of a path that came from a settings file. */
export function expandHome(text: string): string {
  return text.replace(/^~(?=[/\\]|$)/, homedir);
}

export function path(text: string): string {
  return resolve(expandHome(nonEmpty(text)));
}

export function nonEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
