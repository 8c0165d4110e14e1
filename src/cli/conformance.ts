import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { SettingsCommand } from "./environment.ts";
import { nonEmpty, path, wholeNumber } from "./flag-values.ts";

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => nonEmpty(name).trim())];
}

/** Refused before the run, not after it. */
function reportPath(text: string): string {
  const file = path(text);
  try {
    accessSync(dirname(file), constants.W_OK);
  } catch {
    throw new InvalidArgumentError("Its directory must exist and be writable.");
  }
  return file;
}

export function conformanceCommand(): Command {
  const warehouse = new Option("--warehouse <name>", "the catalog, as in a client's warehouse option");
  const command = new SettingsCommand("conformance")
    .description("test any Paimon REST catalog against what Paimon's clients depend on")
    .option("--uri <url>", "the catalog's address, as in a client's uri option")
    .addOption(warehouse)
    .addOption(new Option("--token <token>", "a bearer token").conflicts("accessKeyId"))
    .option("--access-key-id <id>", "sign requests with this DLF key instead")
    .option("--secret-access-key <secret>", "that key's secret")
    .option("--security-token <token>", "that key's token, if it is temporary")
    .option("--region <name>", "the region in signatures", "cn-hangzhou")
    .addOption(
      new Option("--signing-algorithm <name>", "how to sign")
        .choices(["default", "openapi", "openapi-v4"])
        .default("default"),
    )
    .option("--principal <name>", "the server's name for the caller, for the checks of grants and policies", nonEmpty)
    .option("--only <names>", "run only these checks, families or levels, separated by commas", names)
    .option("--skip <names>", "leave out these checks, families or levels", names)
    .option("--list", "describe the checks, and run none")
    .option("--strict", "also exit 1 if an optional check fails")
    .option("--timeout <seconds>", "how long one request may take", wholeNumber(1, 3600), 30)
    .option("--json-report <file>", "write the results to this file as JSON", reportPath)
    .option("--junit-report <file>", "write the results to this file as JUnit XML", reportPath)
    .addHelpText(
      "after",
      '\nExample:\n  lakeward conformance --uri http://127.0.0.1:8181 --warehouse default --token "$LAKEWARD_ADMIN_TOKEN"',
    )
    .action(async (flags) => (await import("./run-conformance.ts")).runConformance(flags));
  // LAKEWARD_WAREHOUSE is where a server keeps its files, which is no catalog's name.
  warehouse.env("LAKEWARD_CATALOG");
  return command;
}
