import type { JWTPayload } from "jose";
import { isJsonObject } from "../paimon/json-object.ts";
import { OUTSIDE_PREFIX } from "./caller.ts";
import type { OidcSettings } from "./oidc-settings.ts";
import { nameFault } from "./principal-names.ts";
import { Unauthenticated } from "./unauthenticated.ts";

/** Where the client is named: by OpenID Connect, by RFC 9068, in Entra's version 1 and by Okta. */
const CLIENT_CLAIMS = ["azp", "client_id", "appid", "cid"];
/** Entra's word on how the client proved itself. "0" means that it did not, so anyone may have used its id. */
const CLIENT_PROOF_CLAIMS = ["azpacr", "appidacr"];

/** The claim of that name, or else the one at that dotted path, such as `realm_access.roles`. */
function claimAt(claims: unknown, name: string): unknown {
  if (!isJsonObject(claims)) return undefined;
  if (Object.hasOwn(claims, name)) return claims[name];
  const dot = name.indexOf(".");
  return dot < 0 ? undefined : claimAt(claimAt(claims, name.slice(0, dot)), name.slice(dot + 1));
}

export function userOf(claims: JWTPayload, { userClaim }: OidcSettings): string {
  const name = claimAt(claims, userClaim);
  const fault = typeof name === "string" ? nameFault("user", OUTSIDE_PREFIX + name) : "is missing, or not text";
  if (fault) throw new Unauthenticated("malformed", `the user name in the JWT's claim ${userClaim} ${fault}.`);
  if (userClaim === "email" && String(claims.email_verified) === "false") {
    throw new Unauthenticated("mismatch", "the identity provider has not verified the JWT's email address.");
  }
  return `user:${OUTSIDE_PREFIX}${name}`;
}

export interface ClaimedGroups {
  readonly names: readonly string[];
  /** The user is in no other group. */
  readonly complete: boolean;
}

/** Some providers give a single group as text. Text that may be several groups joined together is not understood. */
function isOneGroup(text: string, { roles }: OidcSettings): boolean {
  if (roles.some(({ group }) => group === text)) return true;
  return text !== "" && !(/[\s,;|"[]/.test(text) && roles.some(({ group }) => text.includes(group)));
}

export function groupsOf(claims: JWTPayload, settings: OidcSettings): ClaimedGroups {
  const { groupsClaim, roles } = settings;
  const byReference = claimAt(claims._claim_names, groupsClaim) !== undefined;
  if (byReference && roles.length > 0) {
    const cause = "the JWT refers to the user's groups instead of listing them.";
    throw new Unauthenticated("malformed", `${cause} Set the identity provider to send only those in --oidc-roles.`);
  }
  const claim = claimAt(claims, groupsClaim);
  const listed = [claim].flat();
  const names = listed.filter((name) => typeof name === "string");
  const understood = typeof claim === "string" ? isOneGroup(claim, settings) : names.length === listed.length;
  // Entra sends this when the groups do not fit. It says nothing of other claims, such as `roles`.
  const leftOut = groupsClaim === "groups" && String(claims.hasgroups) === "true";
  return { names, complete: understood && !leftOut && !byReference };
}

/**
 * Every claim that names a client must name a trusted one. A provider sets one or two of them, and may let users fill
 * the others from their own attributes.
 */
export function isFromTrustedClient(claims: JWTPayload, { trustedClients }: OidcSettings): boolean {
  if (CLIENT_PROOF_CLAIMS.some((name) => String(claims[name]) === "0")) return false;
  const named = CLIENT_CLAIMS.map((name) => claims[name]).filter((client) => client !== undefined);
  return named.length > 0 && named.every((client) => typeof client === "string" && trustedClients.includes(client));
}
