import { join, resolve } from "node:path";
import { type Auth, bearer } from "../../client/auth.ts";
import { type Client, createClient } from "../../client/client.ts";
import { ConnectionError } from "../../client/errors.ts";
import { readAddress, readAddressKey } from "../../runtime/address-file.ts";
import { ADMIN_TOKEN_FILE } from "../../runtime/kept-secrets.ts";
import { knowsSecret } from "../../runtime/server-proof.ts";
import { readKeptText } from "../../runtime/text-file.ts";
import { CommandError, EXIT } from "./exit.ts";

export interface ConnectionFlags {
  readonly uri?: string;
  readonly token?: string;
  readonly dataDir: string;
}

/** Long enough for a backup, or a page of an import, of a large catalog. */
const TIMEOUT_MS = 30 * 60_000;

/** A server can die, and lose its port, in the middle of a command. So it is asked before every request. */
function afterProof(auth: Auth, uri: string, secret: () => string, refusal: CommandError): Auth {
  return async (request) => {
    const isProven = await knowsSecret(uri, secret()).catch((cause: unknown) => {
      throw new ConnectionError(request.operationId, uri, cause);
    });
    if (!isProven) throw refusal;
    return auth(request);
  };
}

function notRunning(dataDir: string, detail = ""): CommandError {
  const wayOut = "Start one, name its --data-dir, or set LAKEWARD_URI and LAKEWARD_TOKEN.";
  return new CommandError(`No server is running on ${resolve(dataDir)}${detail}. ${wayOut}`, EXIT.unavailable);
}

/**
 * Without flags, it finds the server that runs on the data directory. An address that the user has not named may be
 * anybody's by now, and so may any address for which the user has not named the token.
 */
export function connect({ uri: givenUri, token: givenToken, dataDir }: ConnectionFlags): Client & { uri: string } {
  const { LAKEWARD_ADMIN_TOKEN: adminToken, LAKEWARD_PORT: port = 8181 } = process.env;
  const named = givenToken ?? adminToken;
  const local = givenUri !== undefined && named !== undefined ? undefined : readAddress(dataDir);
  const uri = givenUri?.replace(/\/$/, "") ?? local?.url ?? `http://127.0.0.1:${port}`;
  const isLocal = uri === local?.url;
  const token = (named ?? (isLocal ? readKeptText(join(dataDir, ADMIN_TOKEN_FILE)) : undefined))?.trim();
  if (token === undefined) {
    if (givenUri === undefined && !isLocal) throw notRunning(dataDir);
    const wayOut = "Set LAKEWARD_TOKEN, or on the machine that serves, name its --data-dir.";
    throw new CommandError(`There is no token for ${uri}. ${wayOut}`, EXIT.denied);
  }
  // The error that a header would give quotes the value.
  if (!/^[!-~]+$/.test(token)) throw new CommandError("The token must be one word of ASCII characters.");

  let auth = bearer(token);
  if (isLocal) {
    const refusal = notRunning(dataDir, `: the one that was at ${uri} has stopped`);
    // A server that has restarted has left another key.
    const key = (): string => {
      const left = readAddressKey(dataDir, uri);
      if (left === undefined) throw refusal;
      return left;
    };
    if (local.key === undefined) throw refusal;
    auth = afterProof(auth, uri, key, refusal);
  } else if (givenUri === undefined && givenToken === undefined) {
    auth = afterProof(
      auth,
      uri,
      () => token,
      notRunning(dataDir, `, and none at ${uri} has this LAKEWARD_ADMIN_TOKEN`),
    );
  }
  return { ...createClient({ uri, auth, timeoutMs: TIMEOUT_MS }), uri };
}
