import { rmSync } from "node:fs";
import { createSecrets } from "../access/secrets.ts";
import { openEmbedded } from "./database/embedded/open.ts";
import { openPostgres } from "./database/postgres.ts";
import { keptSecret, SECRET_KEY_FILE } from "./kept-secrets.ts";
import { createLog } from "./log.ts";
import { restoreBackup } from "./restore.ts";

export interface RestoreTarget {
  readonly dataDir: string;
  /** Without one, the embedded database in the data directory is used. */
  readonly databaseUrl?: string | undefined;
  /** As for the server. */
  readonly secretKey?: string | undefined;
  readonly forgetSecrets?: boolean | undefined;
}

/** Opens the database without migrating it, loads the backup, and closes it. */
export async function restoreInto(target: RestoreTarget, file: string): ReturnType<typeof restoreBackup> {
  const { dataDir, databaseUrl, secretKey, forgetSecrets } = target;
  const { db, close } = await (databaseUrl
    ? openPostgres(databaseUrl, { poolSize: 1, queryTimeout: 0 })
    : openEmbedded(dataDir, { log: createLog("error") }));
  const load = async (): ReturnType<typeof restoreBackup> => {
    const kept = secretKey === undefined && !databaseUrl ? keptSecret(dataDir, SECRET_KEY_FILE) : undefined;
    try {
      return await restoreBackup(db, file, { secrets: createSecrets(secretKey ?? kept?.value), forgetSecrets });
    } catch (error) {
      // It encrypts nothing, and would be in the way of the backup's own key.
      if (kept?.isNew) rmSync(kept.file);
      throw error;
    }
  };
  return load().finally(close);
}
