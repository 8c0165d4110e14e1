import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

// Signing secrets, as the Standard Webhooks scheme writes them.

export const SECRET_PREFIX = "whsec_";

export function newSigningSecret(): string {
  return SECRET_PREFIX + btoa(String.fromCharCode(...randomBytes(32)));
}

/** What the server shows in a secret's place. A client that has a secret can tell from it whether it is the same. */
export function secretFingerprint(secret: string): string {
  return bytesToHex(sha256(utf8ToBytes(secret))).slice(0, 16);
}
