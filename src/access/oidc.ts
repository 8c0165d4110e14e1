import { decodeJwt, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import type { Epoch } from "../db/epoch.ts";
import { isAnyOf } from "../db/lists.ts";
import { memoizePer, type Replica } from "../db/replica.ts";
import { auditEntries } from "../db/schema/audit.ts";
import { principals } from "../db/schema/principals.ts";
import { CatalogError } from "../paimon/errors.ts";
import { isJsonObject } from "../paimon/json-object.ts";
import { displayName, type Identity, loadCaller, OUTSIDE_PREFIX } from "./caller.ts";
import { providerKeys } from "./oidc-keys.ts";
import type { OidcSettings } from "./oidc-settings.ts";
import { nameFault } from "./principal-names.ts";
import { Unauthenticated } from "./unauthenticated.ts";

/** Only those whose public key cannot sign. */
const ALGORITHMS = [
  ...["RS", "PS", "ES"].flatMap((family) => [256, 384, 512].map((bits) => family + bits)),
  "EdDSA",
  "Ed25519",
];
const CLOCK_TOLERANCE_SECONDS = 30;
/** A verified JWT is remembered only this long, so that withdrawing its key ends it. */
const RECHECK_MS = 60_000;

const keySets = memoizePer<Replica, Map<string, JWTVerifyGetKey>>(() => new Map());

function keysOf(replica: Replica, issuer: string): JWTVerifyGetKey {
  const keys = keySets(replica).get(issuer) ?? providerKeys(replica, issuer);
  keySets(replica).set(issuer, keys);
  return keys;
}

export function looksLikeJwt(token: string): boolean {
  return /^[\w-]+\.[\w-]+\.[\w-]*$/.test(token);
}

function toRefusal(error: unknown): CatalogError {
  if (error instanceof CatalogError) return error;
  if (error instanceof errors.JWTExpired) return new Unauthenticated("expired", "the JWT has expired.");
  if (error instanceof errors.JWTClaimValidationFailed) {
    return new Unauthenticated("mismatch", `the JWT's claim ${error.claim} is missing or not accepted here.`);
  }
  return new Unauthenticated("mismatch", "the JWT is not signed with a current key of the identity provider.");
}

async function verify(replica: Replica, { issuer, audience }: OidcSettings, jwt: string): Promise<JWTPayload> {
  try {
    // Before the keys, so that another issuer's JWT causes no fetch.
    if (decodeJwt(jwt).iss !== issuer) throw new Unauthenticated("mismatch", "the JWT is from another issuer.");
    const { payload } = await jwtVerify(jwt, keysOf(replica, issuer), {
      issuer,
      audience,
      algorithms: ALGORITHMS,
      requiredClaims: ["exp"],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: new Date(replica.now()),
    });
    return payload;
  } catch (error) {
    throw toRefusal(error);
  }
}

/** The claim of that name, or else the one at that dotted path, such as `realm_access.roles`. */
function claimAt(claims: unknown, name: string): unknown {
  if (!isJsonObject(claims)) return undefined;
  if (Object.hasOwn(claims, name)) return claims[name];
  const dot = name.indexOf(".");
  return dot < 0 ? undefined : claimAt(claimAt(claims, name.slice(0, dot)), name.slice(dot + 1));
}

function userOf(claims: JWTPayload, { userClaim }: OidcSettings): string {
  const name = claimAt(claims, userClaim);
  const fault = typeof name === "string" ? nameFault("user", OUTSIDE_PREFIX + name) : "is missing, or not text";
  if (fault) throw new Unauthenticated("malformed", `the user name in the JWT's claim ${userClaim} ${fault}.`);
  if (userClaim === "email" && String(claims.email_verified) === "false") {
    throw new Unauthenticated("mismatch", "the identity provider has not verified the JWT's email address.");
  }
  return `user:${OUTSIDE_PREFIX}${name}`;
}

function rolesOf(claims: JWTPayload, { groupsClaim, roles }: OidcSettings): string[] {
  // A role can carry a row filter, so a user whose groups are unknown cannot be let in with fewer.
  if (roles.length > 0 && claimAt(claims._claim_names, groupsClaim) !== undefined) {
    throw new Unauthenticated("malformed", "the JWT refers to the user's groups instead of listing them.");
  }
  const groups = new Set([claimAt(claims, groupsClaim)].flat());
  return roles.filter(({ group }) => groups.has(group)).map(({ role }) => `role:${role}`);
}

/** An outside user needs a row to own objects and to receive grants. It gives them no access, so no epoch begins. */
async function enrol(replica: Replica, user: string): Promise<void> {
  const name = displayName(user);
  const time = replica.now();
  await replica.db.transaction(async (tx) => {
    const row = { name: user, createdAt: time, createdBy: name };
    if ((await tx.insert(principals).values(row).onConflictDoNothing().returning()).length === 0) return;
    await tx.insert(auditEntries).values({
      time,
      actor: name,
      operation: "createUser",
      outcome: "changed",
      resourceType: "USER",
      resourceName: name,
      requestId: replica.newId(),
      detail: "{}",
    });
  });
}

export async function identifyJwt(
  replica: Replica,
  epoch: Epoch,
  settings: OidcSettings,
  jwt: string,
): Promise<Identity> {
  const claims = await verify(replica, settings, jwt);
  const user = userOf(claims, settings);
  const roles = rolesOf(claims, settings);
  const rows = await replica.db
    .select({ name: principals.name })
    .from(principals)
    .where(isAnyOf(principals.name, [user, ...roles]));
  const existing = rows.map(({ name }) => name);
  if (!existing.includes(user)) await enrol(replica, user);
  const claimedRoles = roles.filter((role) => existing.includes(role));
  return {
    caller: await loadCaller(replica, epoch, user, claimedRoles),
    validUntil: Math.min((claims.exp ?? 0) * 1_000, replica.now() + RECHECK_MS),
  };
}
