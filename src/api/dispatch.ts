import type { Hono } from "hono";
import type { Authenticate } from "../access/auth-request.ts";
import { type CatalogContext, type Context, inCatalog } from "../catalog/core/context.ts";
import type { CachedTable } from "../catalog/state/cache.ts";
import type { ExpectedTable } from "../catalog/state/prefetch.ts";
import type { CatalogError } from "../paimon/errors.ts";
import { type HttpEnv, type Received, readRequest } from "./request.ts";
import type { Serve } from "./serve.ts";

/** All that sets one wire protocol apart. To add one, describe it in a folder and list it in `app.ts`. */
export interface Protocol {
  readonly routes: readonly Route[];
  readonly authenticate: Authenticate;
  errorReply(error: CatalogError, requestId: string, request: Received): Response;
}

export interface Route {
  readonly methods: string[];
  /** Hono's patterns, such as `/v1/:prefix/databases`. */
  readonly paths: string[];
  /** Runs before authentication, and must not throw. Undefined passes the request on to later routes. */
  operationOf(request: Received): Operation | undefined;
}

export interface Operation {
  /** As logs, metrics and the audit log name it. */
  readonly name: string;
  readonly readOnly: boolean;
  /** The table to prefetch. Runs before authentication, and must not throw. */
  expectedTable?(request: Received): ExpectedTable | undefined;
  run(exchange: Exchange): Promise<Response>;
}

/** What an operation is given once the caller is known. */
export interface Exchange {
  readonly request: Received;
  readonly server: Context;
  readonly prefetched: CachedTable | undefined;
  /** A refusal is audited under the catalog that was opened last. */
  openCatalog(name: string): Promise<CatalogContext>;
}

export function mountProtocol(app: Hono<HttpEnv>, serve: Serve, { routes, authenticate, errorReply }: Protocol): void {
  for (const { methods, paths, operationOf } of routes) {
    app.on(methods, paths, (c, next) => {
      const request = readRequest(c);
      const operation = operationOf(request);
      if (!operation) return next();
      let catalog: string | undefined;
      return serve({
        operation: operation.name,
        readOnly: operation.readOnly,
        request,
        table: operation.expectedTable?.(request),
        authenticate,
        catalog: () => catalog,
        onError: (error, requestId) => errorReply(error, requestId, request),
        run(server, prefetched) {
          const openCatalog = (name: string): Promise<CatalogContext> => {
            catalog = name;
            return inCatalog(server, name);
          };
          return operation.run({ request, server, prefetched, openCatalog });
        },
      });
    });
  }
}
