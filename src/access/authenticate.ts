import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Epoch } from "../db/epoch.ts";
import { type Replica, scoped } from "../db/replica.ts";
import { tokens } from "../db/schema/principals.ts";
import { ADMIN_USER, type Caller, displayName, type Identity, loadCaller } from "./caller.ts";
import { identifyJwt, looksLikeJwt } from "./oidc.ts";
import type { OidcSettings } from "./oidc-settings.ts";
import type { Secrets } from "./secrets.ts";
import { sha256Hex } from "./signatures/canonical.ts";
import { readDlfSignature } from "./signatures/dlf.ts";
import { verifySigned } from "./signatures/verify.ts";
import { Unauthenticated } from "./unauthenticated.ts";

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
  readonly oidc?: OidcSettings | undefined;
  readonly secrets: Secrets;
}

const knownTokens = scoped<Epoch, LRUCache<string, Identity>>(() => new LRUCache({ max: 2_000 }));

/** A token is 256 random bits, so a fast hash without salt hides it. */
export function hashToken(token: string): string {
  return sha256Hex(token);
}

async function identify(authority: Authority, epoch: Epoch, token: string): Promise<Identity> {
  const hash = hashToken(token);
  if (authority.adminToken && hash === hashToken(authority.adminToken)) {
    return { caller: await loadCaller(authority, epoch, ADMIN_USER), validUntil: null };
  }
  if (authority.oidc && looksLikeJwt(token)) return identifyJwt(authority, epoch, authority.oidc, token);

  const [stored] = await authority.db.select().from(tokens).where(eq(tokens.hash, hash));
  if (!stored) throw new Unauthenticated("unknown", "the bearer value is unknown or has been revoked.");
  if (stored.expiresAt !== null && stored.expiresAt <= authority.now()) {
    const user = { type: "USER", name: displayName(stored.principal) };
    throw new Unauthenticated("expired", "the bearer value has expired.", user);
  }
  return { caller: await loadCaller(authority, epoch, stored.principal), validUntil: stored.expiresAt };
}

export async function authenticate(authority: Authority, epoch: Epoch, request: Presented): Promise<Caller> {
  const token = /^Bearer +(.+)$/i.exec(request.header("authorization") ?? "")?.[1];
  if (!token) {
    const signed = readDlfSignature(request);
    if (!signed) throw new Unauthenticated("missing", "the request has no bearer value and is not signed.");
    return verifySigned(authority, epoch, request, signed);
  }

  const known = knownTokens(epoch).get(token);
  if (known && (known.validUntil === null || known.validUntil > authority.now())) return known.caller;
  const identity = await identify(authority, epoch, token);
  knownTokens(epoch).set(token, identity);
  return identity.caller;
}
