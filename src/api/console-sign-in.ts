import type { Hono } from "hono";
import type { AuthServices } from "../access/auth-request.ts";
import { publicSettings, redeemCode } from "../access/oidc-console.ts";
import { describeOutage } from "../access/oidc-http.ts";
import { perProcess } from "../db/replica.ts";
import { CatalogError, type ErrorKind } from "../paimon/errors.ts";
import { readUnproven } from "./admission/bodies.ts";
import { type HttpEnv, unreadBody } from "./request.ts";

/** Anyone can send a code, and each keeps a connection to the provider open. */
const MAX_UNDER_WAY = 64;
const MAX_BODY_BYTES = 16_384;
const BODY_STATUSES: Partial<Record<ErrorKind, 408 | 413>> = { timedOut: 408, tooLarge: 413 };

const redemptions = perProcess(() => ({ underWay: 0 }));

/** The console's sign-in settings and, for a client with a secret, a token endpoint that adds it. */
export function mountSignIn(app: Hono<HttpEnv>, services: AuthServices, pageHeaders: Record<string, string>): void {
  const { oidc, log } = services;
  const client = oidc?.consoleClient;
  const headers = { ...pageHeaders, "cache-control": "no-store" };
  app.get("/console/settings.json", (c) =>
    c.json({ oidc: client ? publicSettings(oidc, client) : null }, 200, headers),
  );
  if (!oidc || !client?.secret) return;

  const { issuer } = oidc;
  const { id, secret } = client;
  app.post("/console/token", async (c) => {
    const reading = readUnproven(services, c.env?.link?.address ?? "", unreadBody(c), MAX_BODY_BYTES);
    let form: Record<string, string>;
    try {
      form = Object.fromEntries(new URLSearchParams(new TextDecoder().decode(await reading.bytes)));
    } catch (error) {
      if (!(error instanceof CatalogError)) throw error;
      if (error.kind === "unavailable") return c.json({ error: "temporarily_unavailable" }, 503, headers);
      return c.json({ error: "invalid_request" }, BODY_STATUSES[error.kind] ?? 400, headers);
    } finally {
      reading.release();
    }
    const { code, code_verifier, redirect_uri } = form;
    // The secret serves the console's own sign-ins: no other grant, no code without PKCE, no other application's.
    if (!code || !code_verifier || !redirect_uri?.endsWith("/console/callback")) {
      return c.json({ error: "invalid_request" }, 400, headers);
    }
    const state = redemptions(services);
    try {
      if (++state.underWay > MAX_UNDER_WAY) throw new Error(`${MAX_UNDER_WAY} sign-ins are already waiting`);
      const reply = await redeemCode(issuer, id, secret, { code, code_verifier, redirect_uri });
      return c.json(reply, reply.error ? 400 : 200, headers);
    } catch (error) {
      log.warn({ issuer, error: describeOutage(error) }, "could not finish a sign-in at the identity provider");
      return c.json({ error: "temporarily_unavailable" }, 503, headers);
    } finally {
      state.underWay--;
    }
  });
}
