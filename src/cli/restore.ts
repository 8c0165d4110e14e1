import type { Command } from "commander";
import { SettingsCommand } from "./environment.ts";
import { path } from "./flag-values.ts";
import { type DatabaseFlags, withDatabaseFlags } from "./options.ts";

interface RestoreFlags extends DatabaseFlags {
  readonly forgetSecrets?: boolean;
}

async function restore(file: string, flags: RestoreFlags): Promise<void> {
  const { restoreInto } = await import("../runtime/restore-into.ts");
  const { createdAt, forgotten } = await restoreInto({ ...flags, secretKey: process.env.LAKEWARD_SECRET_KEY }, file);

  console.log(`Restored the catalog as of ${new Date(createdAt).toISOString()}.`);
  if (forgotten)
    console.log(
      `Left out ${forgotten.accessKeys} access keys, ${forgotten.storageSettings} catalogs' storage settings, ` +
        `${forgotten.engineTokens} engines' tokens and ${forgotten.webhookSecrets} webhooks' secrets.`,
    );
  console.log(
    "Start the server and run `lakeward doctor --repair`. It deletes nothing in the warehouse, so a drill is safe.\n" +
      "If this database replaces the original for good, also run `lakeward warehouses take-over`.",
  );
}

export function restoreCommand(): Command {
  return withDatabaseFlags(new SettingsCommand("restore"))
    .description("load a backup into a new data directory or an empty Postgres database")
    .argument("<file>", "a file that `lakeward backup` wrote", path)
    .option(
      "--forget-secrets",
      "leave out the access keys, storage settings and engine tokens that LAKEWARD_SECRET_KEY cannot read",
    )
    .addHelpText(
      "after",
      "\nExample:\n  LAKEWARD_SECRET_KEY=$(cat .lakeward/secret-key) lakeward restore catalog.gz --database-url postgres://...",
    )
    .action(restore);
}
