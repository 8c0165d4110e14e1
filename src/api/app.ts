import { Hono } from "hono";
import type { Services } from "../catalog/core/services.ts";
import { readinessOf } from "../catalog/readiness.ts";
import { SETUP_SCHEMA } from "../generated/setup/schema.ts";
import { type ConsoleOptions, mountConsole } from "./console.ts";
import { mountProtocol } from "./dispatch.ts";
import { dlfProtocol } from "./dlf/protocol.ts";
import { icebergProtocol } from "./iceberg/protocol.ts";
import { lasProtocol } from "./las/protocol.ts";
import { paimonProtocol } from "./paimon/protocol.ts";
import { noSuchRoute } from "./reply.ts";
import { type HttpEnv, rawTarget } from "./request.ts";
import { createServe, type ServeOptions } from "./serve.ts";

export interface AppOptions extends ServeOptions {
  /** The text of `openapi.yaml`. */
  readonly contract: string;
  /** Such as `/catalog`, behind a proxy. Paths without it are served too, for probes and for proxies that strip it. */
  readonly basePath?: string | undefined;
  /** True once the server is shutting down, which fails the readiness probe. */
  readonly draining?: (() => boolean) | undefined;
  /** Answers `/metrics`, on runtimes that keep any. */
  readonly scrape?: (() => Promise<Response>) | undefined;
  readonly console?: ConsoleOptions | undefined;
}

const PROTOCOLS = [paimonProtocol, lasProtocol, dlfProtocol, icebergProtocol];

/** An app without routes, which matches them against the path as it was sent, less the base path. */
export function createRouter(basePath = ""): Hono<HttpEnv> {
  const base = `${basePath}/`;
  return new Hono<HttpEnv>({
    getPath(request, context) {
      const { path } = rawTarget(request, context?.env);
      return path.startsWith(base) ? path.slice(base.length - 1) : path;
    },
  });
}

/** It does no I/O and compiles nothing, so a Worker can make one for each request. */
export function createApp(services: Services, options: AppOptions): Hono<HttpEnv> {
  const app = createRouter(options.basePath);
  const serve = createServe(services, options);
  // Ahead of the console, which shares the path `/` with LAS.
  for (const protocol of PROTOCOLS) mountProtocol(app, serve, protocol);

  app.get("/health/live", (c) => c.json({ status: "live" }));
  app.get("/health/ready", async (c) => {
    if (options.draining?.()) return c.json({ status: "shutting down" }, 503);
    const status = await readinessOf(services);
    return c.json({ status }, status === "ready" ? 200 : 503);
  });
  if (options.scrape) app.get("/metrics", options.scrape);
  app.get("/openapi.yaml", (c) => c.body(options.contract, 200, { "content-type": "application/yaml" }));
  app.get("/setup.schema.json", (c) => c.body(SETUP_SCHEMA, 200, { "content-type": "application/schema+json" }));
  if (options.console) mountConsole(app, services, options.console, options.basePath);
  app.notFound(() => noSuchRoute(services.newId()));
  return app;
}
