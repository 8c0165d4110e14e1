import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeProtectedHeader } from "jose/decode/protected_header";
import { compactDecrypt } from "jose/jwe/compact/decrypt";
import { CompactEncrypt } from "jose/jwe/compact/encrypt";
import { invalid } from "../paimon/errors.ts";
import { utf8 } from "../paimon/json.ts";

/** A key is hashed once and not stretched, so whoever has a backup can try billions of guesses a second. */
export const MIN_KEY_LENGTH = 32;

/**
 * Encrypts what the server must be able to read back: access keys' secrets, storage settings, and the secrets of
 * engines and webhooks.
 */
export interface Secrets {
  /** Fingerprints of the keys. The first one encrypts. */
  readonly keyIds: readonly string[];
  /** Whether the first key has fewer than `MIN_KEY_LENGTH` characters. */
  readonly isWeak: boolean;
  seal(text: string): Promise<string>;
  open(sealed: string): Promise<string>;
}

/** The fingerprint of the key that encrypted the value. */
export function keyIdOf(sealed: string): string {
  return decodeProtectedHeader(sealed).kid ?? "";
}

/** @param setting `LAKEWARD_SECRET_KEY`: keys separated by commas, the newest first. */
export function createSecrets(setting: string | undefined): Secrets {
  const texts = (setting ?? "")
    .split(",")
    .map((text) => text.trim())
    .filter(Boolean);
  const keys = texts
    .map((text) => sha256(utf8.encode(text)))
    .map((key) => ({ key, id: bytesToHex(sha256(key)).slice(0, 16) }));

  function keyWithId(id: string | undefined): Uint8Array {
    const found = keys.find((key) => key.id === id);
    if (!found) throw new Error(`LAKEWARD_SECRET_KEY lacks the key ${id}, which encrypted a stored value.`);
    return found.key;
  }

  return {
    keyIds: keys.map(({ id }) => id),
    isWeak: texts[0] !== undefined && texts[0].length < MIN_KEY_LENGTH,
    async seal(text) {
      const [newest] = keys;
      if (!newest)
        throw invalid(
          "The server has no key to encrypt this with. Start every replica with the same LAKEWARD_SECRET_KEY.",
        );
      const header = { alg: "dir", enc: "A256GCM", kid: newest.id };
      return new CompactEncrypt(utf8.encode(text)).setProtectedHeader(header).encrypt(newest.key);
    },
    async open(sealed) {
      return utf8.decode((await compactDecrypt(sealed, ({ kid }) => keyWithId(kid))).plaintext);
    },
  };
}
