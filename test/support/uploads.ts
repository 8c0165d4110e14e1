import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

/** Calls back for each request that a server in this process receives, until the test ends. */
export function onServerRequest(listener: (seen: { request: IncomingMessage; response }) => void) {
  subscribe("http.server.request.start", listener);
  const stop = () => void unsubscribe("http.server.request.start", listener);
  onTestFinished(stop);
  return stop;
}

/** A POST on a connection of its own, whose body the test sends piece by piece. Resolves once the server has the headers. */
export async function startUpload(url: string, headers: Record<string, string | number>) {
  const id = crypto.randomUUID();
  const upload = request(url, { method: "POST", headers: { ...headers, "x-upload": id }, agent: false });
  upload.on("error", () => {});
  onTestFinished(() => void upload.destroy());
  const answer = once(upload, "response").then(async ([reply]) => ({
    status: reply.statusCode,
    retryAfter: reply.headers["retry-after"],
    body: reply.headers["content-length"] === "0" ? undefined : await json(reply),
  }));
  let isAnswered = false;
  const settle = () => {
    isAnswered = true;
  };
  answer.then(settle, settle);
  const incoming = await new Promise<IncomingMessage>((resolve) => {
    const stop = onServerRequest((seen) => {
      if (seen.request.headers["x-upload"] !== id) return;
      queueMicrotask(stop);
      resolve(seen.request);
    });
    upload.flushHeaders();
  });

  return {
    answer,
    isAnswered: () => isAnswered,
    /** Resolves once the server has taken these bytes, or has answered. */
    async send(bytes: string | Uint8Array) {
      await Promise.race([new Promise((resolve) => upload.write(bytes, resolve)), answer]);
      await eventually(() => {
        const isTaken = incoming.socket.bytesRead === upload.socket?.bytesWritten && incoming.readableLength === 0;
        if (!isTaken && !isAnswered) throw new Error("The server has yet to read it.");
      });
    },
    end(bytes: string | Uint8Array = "") {
      upload.end(bytes);
      return answer;
    },
    async hangUp() {
      upload.destroy();
      if (!incoming.destroyed) await new Promise((resolve) => incoming.once("close", resolve));
    },
  };
}
