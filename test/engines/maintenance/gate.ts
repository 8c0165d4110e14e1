import { once } from "node:events";
import { createServer, request } from "node:http";
import type { Api } from "../../support/api.ts";
import { ENGINE_URLS } from "./tables.ts";

/**
 * Registers both engines as `gated-KIND`, with a proxy between them and the server. It can stop a job in the middle:
 * with its files written, and its commit on the way.
 */
export async function openGate(admin: Api) {
  const holds = new Map();
  const proxy = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    await holds.get(url)?.();
    const forwarded = request(admin.url + url, { method, headers, agent: false }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");

  const catalogUri = `http://127.0.0.1:${proxy.address().port}`;
  const register = ([kind, url]) =>
    admin.call("saveEngine", { path: { name: `gated-${kind}` }, body: { kind, url, catalogUri, maxJobs: 4 } });
  await Promise.all(Object.entries(ENGINE_URLS).map(register));

  return {
    /** Resolves once the engine's commit is held, with the function that lets it go on. */
    async compactUntilCommit(table: Api, kind: string): Promise<() => void> {
      const { prefix, database } = table.path;
      const url = `/v1/${prefix}/databases/${database}/tables/${table.path.table}/commit`;
      const held = new Promise<() => void>((resolve) => holds.set(url, () => new Promise(resolve)));
      await table.call("startJob", { body: { task: "compact", engine: `gated-${kind}` } });
      return held.finally(() => holds.delete(url));
    },
    close: () => proxy.close().closeAllConnections(),
  };
}
