import { once } from "node:events";
import { createServer, request } from "node:http";
import { onTestFinished } from "vitest";

/** A proxy for the length of a test. It notes each request's time, and the bytes that went each way. */
export async function meter(target: string) {
  const calls = [];
  const proxy = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const call = { method, path: decodeURIComponent(path.split("?")[0]), at: performance.now(), sent: 0, received: 0 };
    calls.push(call);
    const onward = request(target, { method, path, headers }, (reply) => {
      reply.on("data", ({ length }) => (call.received += length));
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.on("data", ({ length }) => (call.sent += length));
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => outgoing.writableFinished || onward.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${proxy.address().port}`, calls };
}
