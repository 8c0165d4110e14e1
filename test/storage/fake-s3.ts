import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { policyJudge, r2Judge } from "./fake/access.ts";
import { objectApi } from "./fake/objects.ts";
import { failure, VENDORS } from "./fake/vendors.ts";

export { failure };

export const KEYS = { type: "static", accessKeyId: "server-id", secretAccessKey: "server-half" };

/** A second passes at each reading, so that no test waits for R2 to take another write. */
export function fastClock() {
  let time = Date.now();
  return () => (time += 1_000);
}

export const never = () => new Promise(() => {});

/**
 * As much of one vendor's store and STS as the server uses, in memory, until the current test ends. It holds temporary
 * keys to their policy, but checks no request's signature.
 * `intercept(request, serve)` may answer in its place, or return "hang up" to cut the connection.
 * `packedLimit` is the length from which STS finds a policy too large once packed.
 */
export async function fakeS3({ type = "minio", now = Date.now } = {}) {
  const objects = new Map();
  const intercept = (_request, serve) => serve();
  const fake = { objects, requests: [], sessions: [], intercept, endpoint: "", packedLimit: 2_049 };
  const serveObjects = objectApi(type, objects, now);

  function issue(form) {
    if (form.Policy?.length > 2_048) return failure(400, "ValidationError");
    if (form.Policy?.length >= fake.packedLimit) {
      return { status: 400, body: `<ErrorResponse>${failure(400, "PackedPolicyTooLarge").body}</ErrorResponse>` };
    }
    const id = `session-${fake.sessions.push(form)}`;
    const Expiration = new Date(now() + Number(form.DurationSeconds) * 1000).toISOString();
    const Credentials = { AccessKeyId: id, AccessKeySecret: `${id}-half`, SecurityToken: `${id}-proof`, Expiration };
    if (type === "oss") return { body: JSON.stringify({ Credentials }) };
    return {
      body: `<${form.Action}Response><${form.Action}Result><Credentials><AccessKeyId>${id}</AccessKeyId>
      <SecretAccessKey>${id}-half</SecretAccessKey><SessionToken>${id}-proof</SessionToken>
      <Expiration>${Expiration}</Expiration></Credentials></${form.Action}Result></${form.Action}Response>`,
    };
  }

  function judgeOf({ host, "x-amz-security-token": token }) {
    if (token === undefined) return () => true;
    if (type === "r2") return r2Judge(token, { keys: KEYS, host, now });
    const session = fake.sessions[token.split("-")[1] - 1];
    return session && (session.Policy ? policyJudge(session.Policy, VENDORS[type]) : () => true);
  }

  function serve(request) {
    if (request.path === "") {
      if (request.method !== "POST") return failure(403, "AccessDenied");
      const form = Object.fromEntries(new URLSearchParams(request.body.toString()));
      return type === "r2" ? failure(501, "NotImplemented") : issue(form);
    }
    const allows = judgeOf(request.headers);
    return allows ? serveObjects(request, allows) : failure(403, "InvalidToken");
  }

  fake.answer = ({ url: target, method, headers }, body) => {
    const url = new URL(target, fake.endpoint);
    const path = decodeURIComponent(url.pathname.slice(1));
    const request = { method, path, query: url.searchParams, headers, body };
    fake.requests.push(request);
    return fake.intercept(request, () => serve(request));
  };

  const server = createServer(async (incoming, outgoing) => {
    const reply = await fake.answer(incoming, await buffer(incoming));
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
