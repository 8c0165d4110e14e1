import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { SECRET_PREFIX } from "../../expression/webhook-secrets.ts";
import { base64 } from "../../paimon/base64.ts";
import { invalid } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";

// The symmetric scheme of Standard Webhooks.

const SECRET = /^whsec_(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

function keyOf(secret: string): Uint8Array {
  return Uint8Array.from(atob(secret.slice(SECRET_PREFIX.length)), (char) => char.charCodeAt(0));
}

export function checkSecret(secret: string): void {
  const bytes = SECRET.test(secret) ? keyOf(secret).length : 0;
  if (bytes >= 24 && bytes <= 64) return;
  throw invalid(
    `A webhook's secret must be ${SECRET_PREFIX} followed by 24 to 64 bytes in base64. Make one with ` +
      `\`echo "${SECRET_PREFIX}$(openssl rand -base64 32)"\`, or leave it out and the server makes one.`,
  );
}

/** @param time Of this attempt, so that a receiver can refuse a recorded request and still take a retry. */
export function signatureHeaders(secret: string, id: string, time: number, body: string): Record<string, string> {
  const seconds = String(Math.floor(time / 1_000));
  const signature = base64(hmac(sha256, keyOf(secret), utf8.encode(`${id}.${seconds}.${body}`)));
  return { "webhook-id": id, "webhook-timestamp": seconds, "webhook-signature": `v1,${signature}` };
}
