import { md5 } from "@noble/hashes/legacy.js";
import { AwsV4Signer } from "aws4fetch";
import { base64 } from "../../paimon/base64.ts";
import { splitLocation } from "../location.ts";
import { StorageError } from "../store.ts";
import { percentEncode, queryString } from "./encoding.ts";
import { type Deadline, deadlineIn, type Exchange, exchange, type Reply } from "./exchange.ts";
import type { Keys, Service } from "./service.ts";
import type { Dialect } from "./vendors.ts";

export const KEYS_PER_REQUEST = 1_000;
/** One signing key is derived per secret and day. */
const MAX_SIGNING_KEYS = 16;
/** A URL would resolve these, and so name a file of another table. */
const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/;

export interface Place {
  readonly bucket: string;
  readonly key: string;
}

interface Call<T> {
  readonly action: string;
  readonly method: "GET" | "HEAD" | "PUT" | "POST" | "DELETE";
  readonly place: Place;
  readonly query?: Record<string, string | undefined>;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: Uint8Array;
  readonly deadline?: Deadline;
  readonly file?: Exchange<T>["file"];
  interpret(reply: Reply): T;
}

/** Signed requests to one store. */
export interface S3Client {
  readonly dialect: Dialect;
  placeOf(location: string): Place;
  send<T>(call: Call<T>): Promise<T>;
}

function urlOf(service: Service, { bucket, key }: Place, query: string): URL {
  if (DOT_SEGMENT.test(key)) throw new Error("it has a . or .. segment");
  const path = key.split("/").map(percentEncode).join("/");
  // The store's wildcard certificate does not cover a bucket name with dots.
  const base =
    service.pathStyle || bucket.includes(".")
      ? `${service.endpoint}/${bucket}`
      : service.endpoint.replace("://", `://${bucket}.`);
  return new URL(`${base}/${path}${query === "" ? "" : `?${query}`}`);
}

export function prefixOf({ key }: Place): string {
  return key === "" ? "" : `${key}/`;
}

export function s3Client(service: Service, keys: () => Promise<Keys>, deadlineMs: number): S3Client {
  const signingKeys = new Map<string, ArrayBuffer>();

  function placeOf(location: string): Place {
    const { scheme, authority, path } = splitLocation(location);
    if (!service.dialect.schemes.includes(scheme) || !/^[a-z0-9][\w.-]*$/.test(authority)) {
      throw new StorageError(`Cannot use ${location}: it is not in a bucket of this catalog's storage.`, "no");
    }
    if (DOT_SEGMENT.test(path)) throw new StorageError(`Cannot use ${location}: it has a . or .. segment.`, "no");
    return { bucket: authority, key: path.slice(1) };
  }

  function send<T>(call: Call<T>): Promise<T> {
    const { action, method, place, query = {}, headers, body, deadline, file, interpret } = call;
    if (signingKeys.size > MAX_SIGNING_KEYS) signingKeys.clear();
    return exchange({
      action,
      changes: method !== "GET" && method !== "HEAD",
      deadline: deadline ?? deadlineIn(deadlineMs),
      file,
      request: async () =>
        new AwsV4Signer({
          ...(await keys()),
          service: "s3",
          region: service.region,
          cache: signingKeys,
          method,
          url: urlOf(service, place, queryString(query)).href,
          // A batch delete, and a put in a bucket with Object Lock, are refused without a checksum.
          headers: body ? { ...headers, "content-md5": base64(md5(body)) } : headers,
          body: body && new Uint8Array(body),
        }).sign(),
      interpret,
    });
  }

  return { dialect: service.dialect, placeOf, send };
}
