import { existsSync } from "node:fs";
import { createSecrets } from "../access/secrets.ts";
import { type Recovered, recoverAdministrator } from "../catalog/identities/recovery.ts";
import { type DatabaseOptions, openDatabase } from "./database/open.ts";
import { keptSecret, SECRET_KEY_FILE } from "./kept-secrets.ts";
import { SetupError } from "./setup-error.ts";

export interface RecoverOptions extends DatabaseOptions {
  readonly forgetSecrets?: boolean | undefined;
  /** As for the server. */
  readonly secretKey?: string | undefined;
}

export async function recover(options: RecoverOptions): Promise<Recovered> {
  const { dataDir, databaseUrl, forgetSecrets, secretKey } = options;
  if (!databaseUrl && !existsSync(dataDir)) {
    throw new SetupError(`There is no data directory at ${dataDir}. Check --data-dir, or give --database-url.`);
  }
  const { db, close } = await openDatabase(options);
  try {
    const remainingKeys = forgetSecrets
      ? createSecrets(secretKey ?? (databaseUrl ? undefined : keptSecret(dataDir, SECRET_KEY_FILE).value))
      : undefined;
    return await recoverAdministrator({ db, now: Date.now, newId: () => crypto.randomUUID() }, remainingKeys);
  } finally {
    await close();
  }
}
