import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { utf8 } from "../../paimon/json.ts";
import type { AuthRequest } from "../auth-request.ts";

// The parts that signing schemes build their texts from.

export function sha256Hex(data: string | Uint8Array): string {
  return bytesToHex(sha256(typeof data === "string" ? utf8.encode(data) : data));
}

/** HMAC-SHA256 of each part in turn, each result being the next key. In hex. */
export function chainedHmac(key: string, parts: readonly string[]): string {
  let mac: Uint8Array = utf8.encode(key);
  for (const part of parts) mac = hmac(sha256, mac, utf8.encode(part));
  return bytesToHex(mac);
}

/** As Java's URLEncoder writes it: a space is `+`. */
export function formEncode(text: string): string {
  return new URLSearchParams({ "": text }).toString().slice(1);
}

/** RFC 3986: only unreserved characters stay. */
export function percentEncode(text: string): string {
  return formEncode(text).replaceAll("+", "%20").replaceAll("*", "%2A").replaceAll("%7E", "~");
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** The query's decoded pairs, sorted, each as `write` gives it. No scheme signs the query as it was sent. */
export function sortedQuery({ rawQuery }: AuthRequest, write: (name: string, value: string) => string): string {
  return [...new URLSearchParams(`?${rawQuery}`)]
    .sort(([a, first], [b, second]) => compare(a, b) || compare(first, second))
    .map(([name, value]) => write(name, value))
    .join("&");
}

export function canonicalQuery(request: AuthRequest): string {
  return sortedQuery(request, (name, value) => `${percentEncode(name)}=${percentEncode(value)}`);
}

/** `name:value` and a line break for each of the lower-case names, in the order given. */
export function headerBlock(request: AuthRequest, names: readonly string[]): string {
  return names.map((name) => `${name}:${request.header(name)?.trim() ?? ""}\n`).join("");
}

/** @param signedHeaders Names separated by semicolons, as in the Authorization header. */
export function canonicalRequest(
  request: AuthRequest,
  signedHeaders: string,
  bodyHash: string,
  path = request.rawPath,
): string {
  const headers = headerBlock(request, signedHeaders.split(";"));
  return [request.method, path, canonicalQuery(request), headers, signedHeaders, bodyHash].join("\n");
}

/** The key that an Authorization header names, in any scheme. It proves nothing. */
export function keyNamedIn(authorization: string): string | undefined {
  return /^(?:\S+ Credential=|acs )([^/,:]+)/.exec(authorization)?.[1];
}

/** Reads `20260822T093000Z` and `2026-08-22T09:30:00Z`. Anything else is NaN. */
export function parseStamp(text: string): number {
  const parts = /^(\d{4})-?(\d\d)-?(\d\d)T(\d\d):?(\d\d):?(\d\d)Z$/.exec(text);
  return parts ? Date.parse(`${parts.slice(1, 4).join("-")}T${parts.slice(4).join(":")}Z`) : Number.NaN;
}
