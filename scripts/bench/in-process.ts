import { setTimeout } from "node:timers/promises";
import { createApp } from "../../src/api/app.ts";
import { createServices, type Platform, type Services } from "../../src/catalog/core/services.ts";
import { initialize } from "../../src/catalog/initialize.ts";
import { listen } from "../../src/runtime/listener.ts";
import { createLog } from "../../src/runtime/log.ts";
import { openFiles } from "../../src/runtime/warehouse.ts";
import type { Endpoint } from "./dataset.ts";

export interface InProcess {
  readonly services: Services;
  readonly admin: Endpoint;
  close(): Promise<unknown>;
}

/** A replica in this process, which sweeps only when its caller does. */
export async function serveInProcess(
  dataDir: string,
  platform: Pick<Platform, "db"> & Partial<Platform>,
): Promise<InProcess> {
  const token = crypto.randomUUID();
  const services = createServices({
    ...(await openFiles(dataDir)),
    log: createLog("warn"),
    adminToken: token,
    sleep: (milliseconds) => setTimeout(milliseconds),
    newId: () => crypto.randomUUID(),
    defer: setImmediate,
    ...platform,
  });
  await initialize(services);
  const listener = await listen({ host: "127.0.0.1", port: 0 });
  listener.serve(createApp(services, { contract: "" }).fetch);
  return { services, admin: { url: listener.origin, token, prefix: "default" }, close: () => listener.close(0) };
}
