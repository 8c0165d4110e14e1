import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, get, type IncomingMessage } from "node:http";
import { get as getSecurely } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../src/runtime/listener.ts";
import { selfSignedCertificate } from "../support/certificate.ts";
import { scratchDirectory } from "../support/scratch.ts";

async function start() {
  const listener = await listen({ host: "127.0.0.1", port: 0 });
  const agent = new Agent({ keepAlive: true });
  onTestFinished(async () => {
    agent.destroy();
    await listener.close(0);
  });
  const request = async () => {
    const [response] = (await once(get(listener.origin, { agent }), "response")) as [IncomingMessage];
    return { headers: response.headers, body: await text(response) };
  };
  return { listener, request };
}

/** A handler that tells when it is entered, and answers when told to. */
function heldHandler() {
  const events = new EventTarget();
  return {
    entered: once(events, "entered"),
    release: () => events.dispatchEvent(new Event("released")),
    async handler() {
      events.dispatchEvent(new Event("entered"));
      await once(events, "released");
      return new Response("done");
    },
  };
}

test("an idle connection is kept for longer than clients and proxies keep theirs", async () => {
  const { listener, request } = await start();
  listener.serve(() => new Response("ok"));
  expect((await request()).headers["keep-alive"]).toBe("timeout=7200");
  listener.shedConnections();
  expect(await request()).toMatchObject({ body: "ok", headers: { connection: "close" } });
});

test("closing refuses new connections, and lets a request under way finish", async () => {
  const { listener, request } = await start();
  const { entered, release, handler } = heldHandler();
  listener.serve(handler);
  const reply = request();
  await entered;
  const closed = listener.close(60_000);
  await expect(request()).rejects.toThrow("ECONNREFUSED");
  release();
  expect(await reply).toMatchObject({ body: "done", headers: { connection: "close" } });
  expect(await closed).toBe(0);
});

test("a request that outlasts the grace period is cut off and counted", async () => {
  const { listener, request } = await start();
  const { entered, handler } = heldHandler();
  listener.serve(handler);
  const reply = request().catch((error) => error.code);
  await entered;
  expect(await listener.close(20)).toBe(1);
  expect(await reply).toBe("ECONNRESET");
});

test("with a certificate it speaks HTTPS, and nothing else", async () => {
  const { cert, key } = selfSignedCertificate();
  const directory = scratchDirectory();
  const files = { tlsCert: join(directory, "cert.pem"), tlsKey: join(directory, "key.pem") };
  writeFileSync(files.tlsCert, cert);
  writeFileSync(files.tlsKey, key);
  const listener = await listen({ host: "127.0.0.1", port: 0, ...files });
  onTestFinished(async () => void (await listener.close(0)));
  listener.serve((request) => new Response(request.url));

  const [response] = await once(getSecurely(listener.origin, { ca: cert }), "response");
  expect(await text(response)).toMatch(/^https:\/\/127\.0\.0\.1:\d+\/$/);
  await expect(fetch(listener.origin.replace("https", "http"))).rejects.toThrow();
});
