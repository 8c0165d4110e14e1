import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Epoch } from "../db/epoch.ts";
import { type Replica, scoped } from "../db/replica.ts";
import { tokens } from "../db/schema/principals.ts";
import { CatalogError } from "../paimon/errors.ts";
import { utf8 } from "../paimon/json.ts";
import { ADMIN_USER, type Caller, loadCaller } from "./caller.ts";
import type { Secrets } from "./secrets.ts";

/** What a request offers as proof of who sent it. */
export interface Presented {
  readonly method: string;
  /** As sent, without the server's base path. */
  readonly rawPath: string;
  readonly rawQuery: string;
  header(name: string): string | undefined;
  headers(): Record<string, string>;
  body(): Promise<Uint8Array>;
}

export interface Authority extends Replica {
  /** Always a valid token of the user `admin`. */
  readonly adminToken?: string | undefined;
  readonly secrets: Secrets;
}

interface Identity {
  readonly caller: Caller;
  readonly expiresAt: number | null;
}

const knownTokens = scoped<Epoch, LRUCache<string, Identity>>(() => new LRUCache({ max: 2_000 }));

export function hashToken(token: string): string {
  return bytesToHex(sha256(utf8.encode(token)));
}

// Java blanks any message that says "token" or "credential".
function unauthenticated(cause: string): CatalogError {
  return new CatalogError("unauthenticated", `Not authenticated: ${cause}`);
}

async function identify(authority: Authority, epoch: Epoch, token: string): Promise<Identity> {
  const hash = hashToken(token);
  if (authority.adminToken && hash === hashToken(authority.adminToken)) {
    return { caller: await loadCaller(authority, epoch, ADMIN_USER), expiresAt: null };
  }
  const [stored] = await authority.db.select().from(tokens).where(eq(tokens.hash, hash));
  if (!stored) throw unauthenticated("the bearer value is unknown or has been revoked.");
  return { caller: await loadCaller(authority, epoch, stored.principal), expiresAt: stored.expiresAt };
}

export async function authenticate(authority: Authority, epoch: Epoch, request: Presented): Promise<Caller> {
  const token = /^Bearer +(.+)$/i.exec(request.header("authorization") ?? "")?.[1];
  if (!token) throw unauthenticated("the request has no bearer value.");

  let identity = knownTokens(epoch).get(token);
  if (!identity) {
    identity = await identify(authority, epoch, token);
    knownTokens(epoch).set(token, identity);
  }
  if (identity.expiresAt !== null && identity.expiresAt <= authority.now()) {
    throw unauthenticated("the bearer value has expired.");
  }
  return identity.caller;
}
