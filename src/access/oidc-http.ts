import { byteLimit } from "../paimon/byte-limit.ts";
import { messageOf } from "../paimon/errors.ts";
import { isJsonObject, type JsonObject } from "../paimon/json-object.ts";

const MAX_BYTES = 2 ** 20;

/** Whoever can alter the keys on their way here can sign in as anyone. */
export function isSafeToFetch(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname, username, password } = new URL(address);
  if (username || password) return false;
  return protocol === "https:" || (protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname));
}

/** A provider's reply of bounded size, with one of the expected statuses. It follows no redirect. */
export async function fetchText(address: string, init: RequestInit, expected = [200]): Promise<string> {
  const response = await fetch(address, { ...init, redirect: "manual" });
  if (!expected.includes(response.status)) {
    await response.body?.cancel();
    throw new Error(`${address} answered ${response.status}`);
  }
  const bounded = byteLimit(MAX_BYTES, () => new Error(`${address} answered with more than ${MAX_BYTES} bytes`));
  return new Response(response.body?.pipeThrough(bounded)).text();
}

/** The error quotes nothing of the text, which may hold tokens. */
export function parseReply(address: string, text: string): JsonObject {
  try {
    const reply: unknown = JSON.parse(text);
    if (isJsonObject(reply)) return reply;
  } catch {}
  throw new Error(`${address} answered with something other than a JSON object`);
}

/** The issuer's discovery document, and the address that it gives for this purpose. */
export async function discover(
  issuer: string,
  endpoint: "jwks_uri" | "token_endpoint",
  signal: AbortSignal,
): Promise<{ metadata: JsonObject; address: string }> {
  const source = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const metadata = parseReply(source, await fetchText(source, { signal, headers: { accept: "application/json" } }));
  if (metadata.issuer !== issuer) throw new Error(`${source} names the issuer ${metadata.issuer}, not ${issuer}`);
  const address = metadata[endpoint];
  if (typeof address !== "string" || !isSafeToFetch(address)) throw new Error(`${source} names no https ${endpoint}`);
  return { metadata, address };
}

/** For the log. Node says only "fetch failed", and gives the reason as the cause. */
export function describeOutage(error: unknown): string {
  return messageOf(error) + (error instanceof Error && error.cause ? `: ${messageOf(error.cause)}` : "");
}
