import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { XMLParser } from "fast-xml-parser";
import { onTestFinished } from "vitest";

export const KEYS = { type: "static", accessKeyId: "server-id", secretAccessKey: "server-half" };

export function failure(status, code) {
  return { status, body: `<Error><Code>${code}</Code><Message>Text of the store</Message></Error>` };
}

export const never = () => new Promise(() => {});

/**
 * As much of S3 and STS as the server uses, in memory, until the current test ends. It checks no signature.
 * `intercept(request, serve)` may answer in its place, or return "hang up" to cut the connection.
 */
export async function fakeS3({ oss = false, now = Date.now } = {}) {
  const objects = new Map();
  const fake = { objects, requests: [], sessions: [], intercept: (_request, serve) => serve(), endpoint: "" };

  function list(bucket, query) {
    const prefix = query.get("prefix");
    const entries = [...objects.keys()]
      .filter((path) => path.startsWith(`${bucket}/${prefix}`))
      .map((path) => path.slice(bucket.length + 1))
      .map((key) => {
        const slash = query.has("delimiter") ? key.indexOf("/", prefix.length) : -1;
        return slash === -1
          ? `<Contents><Key>${encodeURIComponent(key)}</Key><ETag>&quot;0&quot;</ETag><Size>${objects.get(`${bucket}/${key}`).length}</Size></Contents>`
          : `<CommonPrefixes><Prefix>${encodeURIComponent(key.slice(0, slash + 1))}</Prefix></CommonPrefixes>`;
      });
    const all = [...new Set(entries)].sort();
    const start = Number(query.get("continuation-token") ?? 0);
    const end = start + Number(query.get("max-keys"));
    return `<ListBucketResult><EncodingType>url</EncodingType><IsTruncated>${end < all.length}</IsTruncated>
      <NextContinuationToken>${end}</NextContinuationToken>${all.slice(start, end).join("")}</ListBucketResult>`;
  }

  function issue(form) {
    const id = `session-${fake.sessions.push(form)}`;
    const Expiration = new Date(now() + Number(form.DurationSeconds) * 1000).toISOString();
    const Credentials = { AccessKeyId: id, AccessKeySecret: `${id}-half`, SecurityToken: `${id}-proof`, Expiration };
    if (oss) return JSON.stringify({ Credentials });
    return `<${form.Action}Response><${form.Action}Result><Credentials><AccessKeyId>${id}</AccessKeyId>
      <SecretAccessKey>${id}-half</SecretAccessKey><SessionToken>${id}-proof</SessionToken>
      <Expiration>${Expiration}</Expiration></Credentials></${form.Action}Result></${form.Action}Response>`;
  }

  function serve({ method, path, query, headers, body }) {
    if (path === "") return { body: issue(Object.fromEntries(new URLSearchParams(body.toString()))) };
    const [bucket] = path.split("/");
    if (bucket === "missing") return failure(404, "NoSuchBucket");
    if (query.has("list-type")) return { body: list(bucket, query) };
    if (query.has("delete")) {
      if (headers["content-md5"] !== createHash("md5").update(body).digest("base64")) return failure(400, "BadDigest");
      const request = new XMLParser({ parseTagValue: false, trimValues: false }).parse(body);
      for (const { Key } of [request.Delete.Object].flat()) objects.delete(`${bucket}/${Key}`);
      return { body: "<DeleteResult/>" };
    }
    if (method === "PUT") {
      if (oss && headers["if-none-match"]) return failure(501, "NotImplemented");
      if (objects.has(path) && headers["if-none-match"] === "*") return failure(412, "PreconditionFailed");
      if (objects.has(path) && oss && headers["x-oss-forbid-overwrite"]) return failure(409, "FileAlreadyExists");
      objects.set(path, body);
      return {};
    }
    if (method === "DELETE") return { status: objects.delete(path) ? 204 : 200 };
    return objects.has(path) ? { body: objects.get(path) } : failure(404, "NoSuchKey");
  }

  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url, fake.endpoint);
    const { method, headers } = incoming;
    const path = decodeURIComponent(url.pathname.slice(1));
    const request = { method, path, query: url.searchParams, headers, body: await buffer(incoming) };
    fake.requests.push(request);
    const reply = await fake.intercept(request, () => serve(request));
    if (reply === "hang up") incoming.socket.destroy();
    else outgoing.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  fake.endpoint = `http://127.0.0.1:${server.address().port}`;
  fake.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(fake.stop);
  return fake;
}
