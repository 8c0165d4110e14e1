import { eq, getTableColumns } from "drizzle-orm";
import type { Epoch } from "../db/epoch.ts";
import { principals, tokens } from "../db/schema/principals.ts";
import type { AuthRequest, AuthServices } from "./auth-request.ts";
import { ADMIN_USER, type Caller, displayName, type Identity, loadCaller } from "./caller.ts";
import { identifyJob, JOB_TOKEN_PREFIX } from "./job-tokens.ts";
import { knownCredentials } from "./known-credentials.ts";
import { identifyJwt, looksLikeJwt } from "./oidc.ts";
import { sha256Hex } from "./signatures/canonical.ts";
import { readDlfSignature } from "./signatures/dlf.ts";
import { verifySigned } from "./signatures/verify.ts";
import { Unauthenticated, userDisabled } from "./unauthenticated.ts";

const knownTokens = knownCredentials<Identity>();

/** A token is 256 random bits, so a fast hash without salt hides it. */
export function hashToken(token: string): string {
  return sha256Hex(token);
}

async function identify(services: AuthServices, epoch: Epoch, token: string): Promise<Identity> {
  const hash = hashToken(token);
  if (services.adminToken && hash === hashToken(services.adminToken)) {
    const [admin] = await services.db.select().from(principals).where(eq(principals.name, ADMIN_USER));
    if (admin?.disabled) throw userDisabled(ADMIN_USER);
    return { caller: await loadCaller(services, epoch, ADMIN_USER), validUntil: null };
  }
  if (services.oidc && looksLikeJwt(token)) return identifyJwt(services, epoch, services.oidc, token);

  const [stored] = await services.db
    .select({ ...getTableColumns(tokens), disabled: principals.disabled })
    .from(tokens)
    .innerJoin(principals, eq(principals.name, tokens.principal))
    .where(eq(tokens.hash, hash));
  if (!stored) {
    const hint = services.oidc ? " One from the identity provider must be a JWT." : "";
    throw new Unauthenticated("unknown", `the bearer value is unknown or has been revoked.${hint}`);
  }
  if (stored.expiresAt !== null && stored.expiresAt <= services.now()) {
    const user = { type: "USER", name: displayName(stored.principal) };
    throw new Unauthenticated("expired", "the bearer value has expired.", user);
  }
  if (stored.disabled) throw userDisabled(stored.principal);
  const caller = { ...(await loadCaller(services, epoch, stored.principal)), trusted: stored.trusted };
  return { caller, validUntil: stored.expiresAt };
}

export async function authenticate(services: AuthServices, epoch: Epoch, request: AuthRequest): Promise<Caller> {
  const token = /^Bearer +(.+)$/i.exec(request.header("authorization") ?? "")?.[1];
  if (!token) {
    const signed = readDlfSignature(request);
    if (!signed) throw new Unauthenticated("missing", "the request has no bearer value and is not signed.");
    return verifySigned(services, epoch, request, signed);
  }

  const known = knownTokens.get(epoch, token);
  if (known && (known.validUntil === null || known.validUntil > services.now())) return known.caller;
  if (token.startsWith(JOB_TOKEN_PREFIX) && token !== services.adminToken) return identifyJob(services.db, token);
  return (await knownTokens.learn(epoch, token, () => identify(services, epoch, token))).caller;
}
