import { rmSync } from "node:fs";
import type { Command } from "commander";
import { openEmbedded } from "../runtime/database/embedded.ts";
import { openPostgres } from "../runtime/database/postgres.ts";
import { keptSecret, SECRET_KEY_FILE } from "../runtime/kept-secrets.ts";
import { createLog } from "../runtime/log.ts";
import { restoreBackup } from "../runtime/restore.ts";
import { createSecrets } from "../runtime/settings.ts";
import { SettingsCommand } from "./environment.ts";
import { path } from "./flag-values.ts";
import { type DatabaseFlags, withDatabaseFlags } from "./options.ts";

interface RestoreFlags extends DatabaseFlags {
  readonly forgetSecrets?: boolean;
}

async function restore(file: string, { dataDir, databaseUrl, forgetSecrets }: RestoreFlags): Promise<void> {
  const given = process.env.LAKEWARD_SECRET_KEY;
  const { db, close } = await (databaseUrl
    ? openPostgres(databaseUrl, { poolSize: 1, queryTimeout: 0 })
    : openEmbedded(dataDir, { log: createLog("error") }));
  const load = async (): ReturnType<typeof restoreBackup> => {
    const kept = given === undefined && !databaseUrl ? keptSecret(dataDir, SECRET_KEY_FILE) : undefined;
    try {
      return await restoreBackup(db, file, { secrets: createSecrets(given ?? kept?.value), forgetSecrets });
    } catch (error) {
      // It encrypts nothing, and would be in the way of the backup's own key.
      if (kept?.isNew) rmSync(kept.file);
      throw error;
    }
  };
  const { createdAt, forgotten } = await load().finally(close);

  console.log(`Restored the catalog as of ${new Date(createdAt).toISOString()}.`);
  if (forgotten)
    console.log(
      `Left out ${forgotten.accessKeys} access keys and ${forgotten.storageSettings} catalogs' storage settings.`,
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
    .option("--forget-secrets", "leave out the access keys and storage settings that LAKEWARD_SECRET_KEY cannot read")
    .addHelpText(
      "after",
      "\nExample:\n  LAKEWARD_SECRET_KEY=$(cat .lakeward/secret-key) lakeward restore catalog.gz --database-url postgres://...",
    )
    .action(restore);
}
