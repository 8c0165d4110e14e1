import { invalid } from "../paimon/errors.ts";
import { quote } from "../paimon/json-object.ts";
import { nameFault } from "./principal-names.ts";

export interface OidcSettings {
  /** Exactly as in the `iss` claim. */
  readonly issuer: string;
  readonly audience: string;
  readonly userClaim: string;
  readonly groupsClaim: string;
  /** A group that is not here gives no role, whatever it is called. */
  readonly roles: readonly { readonly group: string; readonly role: string }[];
  /** Ids of the clients whose JWTs are trusted credentials. */
  readonly trustedClients: readonly string[];
}

export interface OidcFlags {
  readonly oidcIssuer?: string | undefined;
  readonly oidcAudience?: string | undefined;
  /** The console's client. */
  readonly oidcClientId?: string | undefined;
  readonly oidcUserClaim?: string | undefined;
  readonly oidcGroupsClaim?: string | undefined;
  /** `GROUP=ROLE`, separated by commas. */
  readonly oidcRoles?: string | undefined;
  /** Client ids, separated by commas. */
  readonly oidcTrustedClients?: string | undefined;
}

/** Whoever can alter the keys on their way here can sign in as anyone. */
export function isSafeToFetch(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, username, password } = new URL(address);
  if (username || password) return false;
  return protocol === "https:" || (protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname));
}

function parseRoles(text: string): OidcSettings["roles"] {
  const pairs = text.split(",").filter((pair) => pair.trim());
  return pairs.map((pair) => {
    const [, group = "", role = ""] = (/^(.+)=(.+)$/.exec(pair) ?? []).map((part) => part.trim());
    if (!group) throw invalid(`--oidc-roles holds ${quote(pair)}, which is not of the form GROUP=ROLE.`);
    const fault = nameFault("role", role);
    if (fault) throw invalid(`The role name ${quote(role)} in --oidc-roles ${fault}.`);
    return { group, role };
  });
}

function parseTrustedClients({ oidcTrustedClients = "", oidcClientId }: OidcFlags): string[] {
  const clients = oidcTrustedClients
    .split(",")
    .map((client) => client.trim())
    .filter(Boolean);
  // Entra's ids are GUIDs, which may be written in either case.
  if (oidcClientId && clients.some((client) => client.toLowerCase() === oidcClientId.trim().toLowerCase())) {
    const cause = `--oidc-trusted-clients names ${quote(oidcClientId)}, the console's client, whose JWTs every user can read in their browser.`;
    throw invalid(`${cause} Register another client for the engine.`);
  }
  return clients;
}

/** Undefined if no provider is set. */
export function oidcSettings(flags: OidcFlags): OidcSettings | undefined {
  const { oidcIssuer: issuer, oidcAudience: audience, oidcUserClaim, oidcGroupsClaim, oidcRoles } = flags;
  if (!issuer && !audience && !oidcRoles && !flags.oidcTrustedClients) return undefined;
  if (!issuer || !audience) throw invalid("An identity provider needs both --oidc-issuer and --oidc-audience.");
  if (!isSafeToFetch(issuer)) throw invalid("--oidc-issuer must be an https URL, or an http one on loopback.");
  return {
    issuer,
    audience,
    userClaim: oidcUserClaim || "sub",
    groupsClaim: oidcGroupsClaim || "groups",
    roles: parseRoles(oidcRoles ?? ""),
    trustedClients: parseTrustedClients(flags),
  };
}
