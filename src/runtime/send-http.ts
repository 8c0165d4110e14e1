import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { type HttpReply, type HttpRequest, NotSent } from "../storage/http.ts";
import { MAX_READ_BYTES } from "../storage/store.ts";

async function readBody(response: IncomingMessage, limit: number): Promise<Pick<HttpReply, "body" | "oversize">> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of response) {
    length += chunk.length;
    const size = Math.max(length, Number(response.headers["content-length"] ?? 0));
    if (size > limit) return { body: undefined, oversize: size };
    chunks.push(chunk);
  }
  return { body: Buffer.concat(chunks) };
}

async function replyOf(response: IncomingMessage, limit = MAX_READ_BYTES): Promise<HttpReply> {
  const { statusCode: status = 0, headers } = response;
  const body = await readBody(response, status === 200 ? limit : MAX_READ_BYTES);
  return { status, location: headers.location, challenge: headers["www-authenticate"], ...body };
}

/** Node's `SendHttp`. */
export function sendHttp({ url, method, headers, body, ...limits }: HttpRequest): Promise<HttpReply> {
  const secure = url.protocol === "https:";
  return new Promise((resolve, reject) => {
    const request = (secure ? https : http).request(url, { method, headers });
    let connected = false;
    const timers = [
      setTimeout(giveUp, limits.timeoutMs),
      setTimeout(() => connected || giveUp(), limits.connectTimeoutMs),
    ];

    function fail(cause: NodeJS.ErrnoException): void {
      timers.forEach(clearTimeout);
      reject(new (connected ? Error : NotSent)(cause.code ?? cause.message, { cause }));
      request.destroy();
    }

    function giveUp(): void {
      fail(new Error("timed out"));
    }

    function onConnect(): void {
      connected = true;
      request.setTimeout(limits.idleTimeoutMs, giveUp);
    }

    request.on("socket", (socket) => {
      if (socket.connecting) socket.once(secure ? "secureConnect" : "connect", onConnect);
      else onConnect();
    });
    request.on("response", (response) => {
      replyOf(response, limits.limit).then((reply) => {
        timers.forEach(clearTimeout);
        resolve(reply);
      }, fail);
    });
    request.on("error", fail);
    request.end(body);
  });
}
