import { md5 } from "@noble/hashes/legacy.js";
import { AwsV4Signer } from "aws4fetch";
import { XMLBuilder } from "fast-xml-parser";
import { splitLocation } from "../location.ts";
import { type SizedListing, StorageError, type Store } from "../store.ts";
import { children, refusalOf, resultOf, text } from "./documents.ts";
import { base64, percentEncode, queryString } from "./encoding.ts";
import { type Deadline, deadlineIn, exchange, Refusal, type Reply } from "./exchange.ts";
import type { Keys, Service } from "./service.ts";

const KEYS_PER_REQUEST = 1_000;
/** One signing key is derived per secret and day. */
const MAX_SIGNING_KEYS = 16;
/** XML cannot carry these, so a key with one is deleted by its URL. */
const NOT_IN_XML = /[\p{Cc}\ufffe\uffff]/u;
/** A URL would resolve these, and so name a file of another table. */
const DOT_SEGMENT = /(?:^|\/)\.\.?(?:\/|$)/;

interface Place {
  readonly bucket: string;
  readonly key: string;
}

interface Call<T> {
  readonly action: string;
  readonly method: "GET" | "HEAD" | "PUT" | "POST" | "DELETE";
  readonly place: Place;
  readonly query?: Record<string, string | undefined>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Uint8Array;
  readonly deadline?: Deadline;
  interpret(reply: Reply): T;
}

interface Page {
  readonly keys: string[];
  /** Of each key, in the same order. */
  readonly sizes: number[];
  readonly prefixes: string[];
  readonly next: string | undefined;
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

function expectSuccess(reply: Reply): void {
  if (reply.status >= 300) throw refusalOf(reply);
}

function parsePage(reply: Reply): Page {
  const result = resultOf(reply, "ListBucketResult");
  const encoded = text(result, "EncodingType") === "url";
  const names = (element: string, field: string): string[] =>
    children(result, element)
      .map((entry) => text(entry, field) ?? "")
      .map((name) => (encoded ? decodeURIComponent(name.replaceAll("+", " ")) : name));
  const truncated = text(result, "IsTruncated") === "true";
  const next = truncated ? text(result, "NextContinuationToken") : undefined;
  if (truncated && !next) throw new Error("the store cut the listing short and gave no way to continue it");
  const sizes = children(result, "Contents").map((entry) => Number(text(entry, "Size")));
  return { keys: names("Contents", "Key"), sizes, prefixes: names("CommonPrefixes", "Prefix"), next };
}

/** A batch answers 200 even if some of its keys stay. It is sent again only if every failure may pass. */
function expectAllDeleted(reply: Reply): void {
  const failures = children(resultOf(reply, "DeleteResult"), "Error")
    .filter((error) => text(error, "Code") !== "NoSuchKey")
    .map((error) => new Refusal(reply.status, text(error, "Code"), text(error, "Key")));
  const worst = failures.find((failure) => !failure.transient) ?? failures[0];
  if (worst) throw worst;
}

function prefixOf({ key }: Place): string {
  return key === "" ? "" : `${key}/`;
}

export function s3Store(service: Service, keys: () => Promise<Keys>, deadlineMs: number): Store {
  const signingKeys = new Map<string, ArrayBuffer>();

  function placeOf(location: string): Place {
    const { scheme, authority, path } = splitLocation(location);
    if (!service.dialect.schemes.includes(scheme) || !/^[a-z0-9][\w.-]*$/.test(authority)) {
      throw new StorageError(`Cannot use ${location}: it is not in a bucket of this catalog's storage.`, "no");
    }
    if (DOT_SEGMENT.test(path)) throw new StorageError(`Cannot use ${location}: it has a . or .. segment.`, "no");
    return { bucket: authority, key: path.slice(1) };
  }

  function send<T>({ action, method, place, query = {}, headers, body, deadline, interpret }: Call<T>): Promise<T> {
    if (signingKeys.size > MAX_SIGNING_KEYS) signingKeys.clear();
    return exchange({
      action,
      changes: method !== "GET" && method !== "HEAD",
      deadline: deadline ?? deadlineIn(deadlineMs),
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

  function listPage(directory: string, query: Record<string, string | undefined>, deadline?: Deadline): Promise<Page> {
    const place = placeOf(directory);
    return send({
      action: `list ${directory}`,
      method: "GET",
      place: { bucket: place.bucket, key: "" },
      query: {
        "list-type": "2",
        "encoding-type": "url",
        "max-keys": String(KEYS_PER_REQUEST),
        prefix: prefixOf(place),
        ...query,
      },
      deadline,
      interpret: parsePage,
    });
  }

  async function listSizes(directory: string): Promise<SizedListing> {
    const start = prefixOf(placeOf(directory)).length;
    const listing: SizedListing = { files: new Map(), directories: [] };
    let token: string | undefined;
    do {
      const page = await listPage(directory, { delimiter: "/", "continuation-token": token });
      if (token !== undefined && page.next === token) {
        throw new StorageError(`Cannot list ${directory}: the store sends the same page again and again.`, "no");
      }
      for (const [at, key] of page.keys.entries()) {
        // The empty name is the marker that Hadoop and Arrow put for the directory itself.
        if (key.length > start) listing.files.set(key.slice(start), page.sizes[at] ?? Number.NaN);
      }
      listing.directories.push(...page.prefixes.map((prefix) => prefix.slice(start, -1)).filter(Boolean));
      token = page.next;
    } while (token !== undefined);
    return listing;
  }

  async function deleteKeys(action: string, bucket: string, all: string[], deadline: Deadline): Promise<void> {
    const batch = all.filter((key) => !NOT_IN_XML.test(key));
    if (batch.length > 0) {
      const xml = new XMLBuilder().build({ Delete: { Quiet: true, Object: batch.map((Key) => ({ Key })) } });
      await send({
        action,
        method: "POST",
        place: { bucket, key: "" },
        query: { delete: "" },
        headers: { "content-type": "application/xml" },
        body: new TextEncoder().encode(xml),
        deadline,
        interpret: expectAllDeleted,
      });
    }
    for (const key of all.filter((key) => NOT_IN_XML.test(key))) {
      await send({ action, method: "DELETE", place: { bucket, key }, deadline, interpret: expectSuccess }).catch(
        afterChanges,
      );
    }
  }

  return {
    read: async (location) =>
      send({
        action: `read ${location}`,
        method: "GET",
        place: placeOf(location),
        interpret: (reply) => {
          if (reply.status === 200) return reply.body;
          // A 404 for the bucket, or from a proxy, says nothing about the file.
          const refusal = refusalOf(reply);
          if (refusal.code !== "NoSuchKey") throw refusal;
          return undefined;
        },
      }),

    exists: async (location) =>
      send({
        action: `look for ${location}`,
        method: "HEAD",
        place: placeOf(location),
        interpret: ({ status }) => {
          if (status === 200 || status === 404) return status === 200;
          throw new Refusal(status, status === 403 ? "AccessDenied" : undefined);
        },
      }),

    create: async (location, body) =>
      send({
        action: `write ${location}`,
        method: "PUT",
        place: placeOf(location),
        headers: service.dialect.putIfAbsent.headers,
        body,
        interpret: (reply) => {
          if (reply.status < 300) return true;
          const refusal = refusalOf(reply);
          if (reply.status !== 412 && refusal.code !== service.dialect.putIfAbsent.takenCode) throw refusal;
          return false;
        },
      }),

    write: async (location, body) =>
      send({ action: `write ${location}`, method: "PUT", place: placeOf(location), body, interpret: expectSuccess }),

    async delete(locations) {
      const action = `delete ${locations[0]}${locations.length > 1 ? " and others" : ""}`;
      const deadline = deadlineIn(deadlineMs);
      const places = locations.map(placeOf);
      for (const [index, bucket] of [...new Set(places.map((place) => place.bucket))].entries()) {
        const inBucket = places.filter((place) => place.bucket === bucket).map((place) => place.key);
        const deleted = deleteKeys(action, bucket, inBucket, deadline);
        await (index === 0 ? deleted : deleted.catch(afterChanges));
      }
    },

    async list(directory) {
      const { files, directories } = await listSizes(directory);
      return { files: [...files.keys()], directories };
    },

    listSizes,

    async deleteTree(directory, sparing) {
      const place = placeOf(directory);
      const deadline = deadlineIn(deadlineMs);
      const page = await listPage(directory, {}, deadline);
      if (page.keys.some((key) => !key.startsWith(prefixOf(place)))) {
        throw new StorageError(`Cannot delete ${directory}: the store listed files outside it.`, "no");
      }
      const doomed = page.keys.filter((key) => sparing === undefined || key !== prefixOf(place) + sparing);
      await deleteKeys(`delete ${directory}`, place.bucket, doomed, deadline);
      return page.next === undefined;
    },

    // Hadoop refuses to list a directory that has neither a file nor this marker.
    async makeDirectory(directory) {
      const place = placeOf(directory);
      if (place.key === "") return;
      await send({
        action: `make the directory ${directory}`,
        method: "PUT",
        place: { ...place, key: prefixOf(place) },
        body: new Uint8Array(),
        interpret: expectSuccess,
      });
    },

    resolve: async (location) => location,
  };
}

/** For a request that follows others of the same call, which may have changed something. */
function afterChanges(error: unknown): never {
  throw error instanceof StorageError ? new StorageError(error.message, "unknown", { cause: error.cause }) : error;
}
