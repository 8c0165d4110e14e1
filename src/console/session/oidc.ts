import { decodeJwt } from "jose/jwt/decode";
import * as oauth from "oauth4webapi";
import { CONSOLE_PATH } from "./addresses.ts";
import { keepToken } from "./session.ts";

export interface Provider {
  readonly issuer: string;
  readonly audience: string;
  readonly clientId: string;
}

interface Attempt {
  readonly verifier: string;
  readonly state: string;
  readonly nonce: string;
  readonly returnTo: string;
}

const ATTEMPT = `${CONSOLE_PATH}:oidc`;
const REDIRECT_URI = `${location.origin}${CONSOLE_PATH}/callback`;
const OPTIONAL_SCOPES = ["profile", "email", "groups"];

/** The server accepts a plain-HTTP issuer only on loopback. */
function transport({ issuer }: Provider): { [oauth.allowInsecureRequests]: boolean } {
  return { [oauth.allowInsecureRequests]: issuer.startsWith("http:") };
}

async function discover(provider: Provider): Promise<oauth.AuthorizationServer> {
  const issuer = new URL(provider.issuer);
  const response = await oauth.discoveryRequest(issuer, transport(provider)).catch((cause) => {
    throw new Error(`${issuer.host} did not answer. Check that it is up and allows requests from ${location.origin}.`, {
      cause,
    });
  });
  return oauth.processDiscoveryResponse(issuer, response);
}

/** Leaves for the provider, with an authorisation code request protected by PKCE. */
export async function beginSignIn(provider: Provider): Promise<void> {
  if (!isSecureContext) throw new Error("Single sign-on needs the console to be served over HTTPS.");
  const { authorization_endpoint: endpoint, scopes_supported: scopes } = await discover(provider);
  if (!endpoint) throw new Error("The identity provider names no authorisation endpoint.");
  const attempt: Attempt = {
    verifier: oauth.generateRandomCodeVerifier(),
    state: oauth.generateRandomState(),
    nonce: oauth.generateRandomNonce(),
    returnTo: location.href.startsWith(REDIRECT_URI) ? `${CONSOLE_PATH}/` : location.href,
  };
  const parameters = {
    response_type: "code",
    client_id: provider.clientId,
    redirect_uri: REDIRECT_URI,
    scope: ["openid", ...OPTIONAL_SCOPES.filter((scope) => scopes?.includes(scope))].join(" "),
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: "S256",
  };
  const target = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) target.searchParams.set(name, value);
  sessionStorage.setItem(ATTEMPT, JSON.stringify(attempt));
  location.assign(target);
}

function isMeantFor(audience: string, token: string | undefined): boolean {
  try {
    return [decodeJwt(token ?? "").aud].flat().includes(audience);
  } catch {
    return false;
  }
}

/** Redeems the code that the provider sent back, and gives the address at which the sign-in began. */
export async function finishSignIn(provider: Provider): Promise<string> {
  const attempt: Attempt | null = JSON.parse(sessionStorage.getItem(ATTEMPT) ?? "null");
  sessionStorage.removeItem(ATTEMPT);
  if (!attempt) throw new Error("This sign-in did not begin in this tab. Start it again.");

  const server = await discover(provider);
  const client = { client_id: provider.clientId };
  try {
    const answer = oauth.validateAuthResponse(server, client, new URL(location.href), attempt.state);
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      oauth.None(),
      answer,
      REDIRECT_URI,
      attempt.verifier,
      transport(provider),
    );
    const issued = await oauth.processAuthorizationCodeResponse(server, client, response, {
      expectedNonce: attempt.nonce,
    });
    // Some providers' access tokens are opaque. Their ID token serves if the audience is the client id.
    const token = [issued.access_token, issued.id_token].find((jwt) => isMeantFor(provider.audience, jwt));
    if (!token) throw new Error(`The identity provider issued no JWT for the audience "${provider.audience}".`);
    await keepToken(token, false);
    return attempt.returnTo;
  } catch (cause) {
    if (!(cause instanceof oauth.AuthorizationResponseError || cause instanceof oauth.ResponseBodyError)) throw cause;
    throw new Error(`The identity provider refused: ${cause.error_description ?? cause.error}`, { cause });
  }
}
