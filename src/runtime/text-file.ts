import { existsSync, readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export function readTextFile(path: string): string {
  return decodeText(readFileSync(path));
}

/** By the WHATWG decode algorithm: as UTF-8, unless a byte-order mark says UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  // Undecodable bytes have become U+FFFD, which would make a wrong path or password. No setting holds a NUL either.
  if (/[\0\ufffd]/.test(text)) throw new Error("it is not UTF-8 text; save it as UTF-8");
  return text;
}

/** The one line that a server keeps in a file, if that file exists. */
export function readKeptText(path: string): string | undefined {
  return existsSync(path) ? readTextFile(path).trim() : undefined;
}
