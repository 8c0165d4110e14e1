import type { Store } from "../store.ts";
import { prefixOf, s3Client } from "./client.ts";
import { deleteFiles, deleteTree } from "./deletion.ts";
import { refusalOf } from "./documents.ts";
import { deadlineIn } from "./exchange.ts";
import { listSizes } from "./listing.ts";
import { Refusal } from "./refusal.ts";
import { expectSuccess } from "./replies.ts";
import { isSeaweedDirectory } from "./seaweed.ts";
import type { Keys, Service } from "./service.ts";

type Part = { readonly limit: number } | { readonly offset: number; readonly length: number };

export function s3Store(service: Service, keys: () => Promise<Keys>, deadlineMs: number): Store {
  const client = s3Client(service, keys, deadlineMs);
  const { placeOf, send } = client;

  async function read(location: string, part: Part): Promise<Uint8Array | undefined> {
    const range = "offset" in part ? part : undefined;
    return send({
      action: `read ${location}`,
      method: "GET",
      place: placeOf(location),
      file: "limit" in part ? { location, limit: part.limit } : undefined,
      headers: range && { range: `bytes=${range.offset}-${range.offset + range.length - 1}` },
      interpret: (reply) => {
        if (reply.status === 206) return reply.body;
        if (reply.status === 416) return new Uint8Array();
        if (reply.status === 200) {
          if (isSeaweedDirectory(reply)) return undefined;
          // OSS sends the whole file for a range that goes past its end.
          return range ? reply.body.subarray(range.offset, range.offset + range.length) : reply.body;
        }
        // A 404 for the bucket, or from a proxy, says nothing about the file.
        const refusal = refusalOf(reply);
        if (refusal.code !== "NoSuchKey") throw refusal;
        return undefined;
      },
    });
  }

  return {
    isObjectStore: true,
    read: (location, limit) => read(location, { limit }),
    readRange: (location, offset, length) => read(location, { offset, length }),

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

    writeUnlessBusy: async (location, body) =>
      send({
        action: `write ${location}`,
        method: "PUT",
        place: placeOf(location),
        body,
        interpret: (reply) => {
          if (reply.status === 429) return false;
          expectSuccess(reply);
          return true;
        },
      }),

    async list(directory) {
      const { files, directories } = await listSizes(client, directory);
      return { files: [...files.keys()], directories };
    },

    listSizes: (directory) => listSizes(client, directory),
    delete: (locations) => deleteFiles(client, locations, deadlineIn(deadlineMs)),
    deleteTree: (directory, sparing) => deleteTree(client, directory, sparing, deadlineIn(deadlineMs)),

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
