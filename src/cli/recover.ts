import type { Command } from "commander";
import { SettingsCommand } from "./environment.ts";
import { type DatabaseFlags, withDatabaseFlags } from "./options.ts";

export function recoverCommand(): Command {
  return withDatabaseFlags(new SettingsCommand("recover"))
    .description("open the database and print a new token of the administrator admin")
    .option(
      "--forget-secrets",
      "also delete the access keys, storage settings and engine tokens that LAKEWARD_SECRET_KEY cannot read",
    )
    .action(async (flags: DatabaseFlags & { forgetSecrets?: boolean }) => {
      const { recover } = await import("../runtime/recover.ts");
      const { createLog } = await import("../runtime/log.ts");
      const secretKey = process.env.LAKEWARD_SECRET_KEY;
      const { token, forgotten } = await recover({ ...flags, secretKey, log: createLog("error") });
      if (forgotten) {
        const { accessKeys, storageSettings, engineTokens, webhookSecrets } = forgotten;
        console.error(
          `Access keys deleted: ${accessKeys}. Catalogs that lost their storage settings: ${storageSettings}. ` +
            `Engines that lost their token: ${engineTokens}. Webhooks that lost their secret: ${webhookSecrets}.`,
        );
      }
      console.log(token);
    });
}
