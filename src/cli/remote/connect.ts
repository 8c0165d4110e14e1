import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { bearer } from "../../client/auth.ts";
import { type Client, createClient } from "../../client/client.ts";
import { ADDRESS_FILE, ADMIN_TOKEN_FILE } from "../../runtime/kept-secrets.ts";
import { readTextFile } from "../../runtime/text-file.ts";
import { CommandError, EXIT } from "./exit.ts";

export interface ConnectionFlags {
  readonly uri?: string;
  readonly token?: string;
  readonly dataDir: string;
}

/** Long enough for a backup, or a page of an import, of a large catalog. */
const TIMEOUT_MS = 30 * 60_000;

function kept(dataDir: string, name: string): string | undefined {
  const file = join(dataDir, name);
  return existsSync(file) ? readTextFile(file).trim() : undefined;
}

/** Without flags, it finds the server that runs on the data directory. That one's token is sent to no other address. */
export function connect({ uri: given, token: givenToken, dataDir }: ConnectionFlags): Client {
  const local = kept(dataDir, ADDRESS_FILE);
  const uri = given?.replace(/\/$/, "") ?? local ?? `http://127.0.0.1:${process.env.LAKEWARD_PORT ?? 8181}`;
  const token =
    givenToken ?? process.env.LAKEWARD_ADMIN_TOKEN ?? (uri === local ? kept(dataDir, ADMIN_TOKEN_FILE) : undefined);
  if (token === undefined) {
    if (given === undefined && local === undefined) {
      const wayOut = "Start one, name its --data-dir, or set LAKEWARD_URI and LAKEWARD_TOKEN.";
      throw new CommandError(`No server is running on ${resolve(dataDir)}. ${wayOut}`, EXIT.unavailable);
    }
    const wayOut = "Set LAKEWARD_TOKEN, or on the machine that serves, name its --data-dir.";
    throw new CommandError(`There is no token for ${uri}. ${wayOut}`, EXIT.denied);
  }
  // The error that a header would give quotes the value.
  if (!/^[!-~]+$/.test(token.trim())) throw new CommandError("The token must be one word of ASCII characters.");
  return createClient({ uri, auth: bearer(token.trim()), timeoutMs: TIMEOUT_MS });
}
