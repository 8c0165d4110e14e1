import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ADDRESS_FILE } from "./kept-secrets.ts";

/**
 * Tells the other commands where this data directory's server listens, and returns what takes that back. Neither
 * fails, since a replica on Postgres needs no data directory.
 */
export async function leaveAddress(dataDirectory: string, url: string): Promise<() => Promise<void>> {
  const file = join(dataDirectory, ADDRESS_FILE);
  await writeFile(file, `${url}\n`, { mode: 0o600 }).catch(() => {});
  return async () => {
    // Replicas on Postgres may share the directory.
    const isOurs = (await readFile(file, "utf8").catch(() => "")).trim() === url;
    if (isOurs) await rm(file).catch(() => {});
  };
}
