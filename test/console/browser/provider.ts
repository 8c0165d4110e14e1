import { createHash, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { startProvider } from "../../support/identity-provider.ts";

export const CLIENT_ID = "console";

/** A provider that signs one user in at once, and redeems each code once, for the verifier of its challenge. */
export async function startSignInProvider() {
  const provider = await startProvider(Date.now);
  const { issuer } = provider;
  const requests = new Map<string, URLSearchParams>();
  const behaviour = { refuse: false, state: undefined };

  function authorize(query: URLSearchParams) {
    const code = randomUUID();
    requests.set(code, query);
    const answer = behaviour.refuse ? { error: "access_denied", error_description: "Not in this group" } : { code };
    return `${query.get("redirect_uri")}?${new URLSearchParams({ ...answer, state: behaviour.state ?? query.get("state") })}`;
  }

  async function redeem(form: URLSearchParams) {
    const asked = requests.get(form.get("code"));
    requests.delete(form.get("code"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (asked?.get("code_challenge") !== challenge || form.get("client_id") !== CLIENT_ID)
      return { error: "invalid_grant" };
    return {
      token_type: "Bearer",
      access_token: await provider.sign({ groups: ["platform"] }),
      id_token: await provider.sign({ aud: CLIENT_ID, nonce: asked.get("nonce"), iat: Math.floor(Date.now() / 1_000) }),
    };
  }

  provider.answer = async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (pathname === "/realm/authorize") return response.writeHead(302, { location: authorize(searchParams) }).end();
    const documents = {
      "/realm/.well-known/openid-configuration": () => ({
        issuer,
        jwks_uri: `${issuer}/keys`,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        id_token_signing_alg_values_supported: ["ES256"],
      }),
      "/realm/keys": () => ({ keys: provider.keys.map(({ jwk }) => jwk) }),
      "/realm/token": async () => redeem(new URLSearchParams(await text(request))),
    };
    const body = (await documents[pathname]?.()) ?? { error: "not_found" };
    response.writeHead(body.error ? 400 : 200, {
      "content-type": "application/json",
      "access-control-allow-origin": "*",
    });
    response.end(JSON.stringify(body));
  };
  return { issuer, behaviour };
}
