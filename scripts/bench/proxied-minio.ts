import { once } from "node:events";
import { createServer, request } from "node:http";
import { setTimeout } from "node:timers/promises";
import type { StorageSettings } from "../../src/generated/types.ts";
import { openStorage } from "../../src/storage/providers.ts";
import type { Store } from "../../src/storage/store.ts";
import { startMinio } from "../services/minio.ts";
import { freePort } from "../services/postgres.ts";
import type { Stage } from "./stage.ts";

export interface Call {
  /** The method and the path. */
  readonly line: string;
  readonly began: number;
  ended: number;
}

export interface ProxiedMinio {
  readonly url: string;
  /** For `lakeward serve`, which then reaches its warehouse through the proxy. */
  readonly settings: NodeJS.ProcessEnv;
  /** Past the proxy. */
  readonly store: Store;
  /** In the order of their arrival. */
  readonly calls: Call[];
}

/** MinIO, behind a proxy that notes each call, and passes it on unchanged once `delayMs` have gone by. */
export async function proxiedMinio(stage: Stage, delayMs = 0): Promise<ProxiedMinio> {
  const { endpoint, region, bucket, accessKeyId, secretAccessKey, stop } = await startMinio();
  stage.defer(stop);
  const calls: Call[] = [];
  const proxy = createServer(async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const call = { line: `${method} ${path}`, began: performance.now(), ended: Number.POSITIVE_INFINITY };
    calls.push(call);
    await setTimeout(delayMs);
    const onward = request(endpoint, { method, path, headers }, (reply) => {
      call.ended = performance.now();
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  const port = await freePort();
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  stage.defer(async () => proxy.close().closeAllConnections());

  const url = `http://127.0.0.1:${port}`;
  const credentials = { type: "static", accessKeyId, secretAccessKey } as const;
  const storage: StorageSettings = { type: "minio", endpoint, region, credentials };
  const settings = {
    LAKEWARD_WAREHOUSE: `s3://${bucket}/warehouse`,
    LAKEWARD_STORAGE: JSON.stringify({ ...storage, endpoint: url }),
  };
  return { url, settings, store: openStorage(storage, { now: Date.now }).store, calls };
}
