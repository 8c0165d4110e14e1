import type { Hono } from "hono";
import { authenticateDlf } from "../../access/signatures/vendors.ts";
import { DEFAULT_CATALOG } from "../../catalog/core/catalog-settings.ts";
import type { CatalogContext, Context } from "../../catalog/core/context.ts";
import { inCatalog } from "../../catalog/core/context.ts";
import { demandLockHeld } from "../../catalog/hive/locks.ts";
import { type OperationId, operations } from "../../generated/dlf/operations.ts";
import { validators } from "../../generated/dlf/validators.js";
import { invalid } from "../../paimon/errors.ts";
import { parseJson, stringifyJson } from "../../paimon/json.ts";
import { findHiveCatalog } from "../hive/catalogs.ts";
import { unsupported, withoutNulls } from "../hive/input.ts";
import { jsonReply } from "../reply.ts";
import { type HttpEnv, parseBody, queryPairs, type Received, readRequest } from "../request.ts";
import type { Serve } from "../serve.ts";
import { validate } from "../validate.ts";
import { catalogHandlers } from "./catalogs.ts";
import { databaseHandlers } from "./databases.ts";
import { refusalOf } from "./errors.ts";
import { functionHandlers } from "./functions.ts";
import type { Handlers, Session } from "./handler.ts";
import { lockHandlers } from "./locks.ts";
import { partitionHandlers } from "./partitions.ts";
import { permissionHandlers } from "./permissions.ts";
import { roleHandlers } from "./roles.ts";
import { statisticsHandlers } from "./statistics.ts";
import { tableHandlers, versionHandlers } from "./tables.ts";

const handlers: Handlers = {
  ...catalogHandlers,
  ...databaseHandlers,
  ...tableHandlers,
  ...versionHandlers,
  ...partitionHandlers,
  ...functionHandlers,
  ...statisticsHandlers,
  ...lockHandlers,
  ...permissionHandlers,
  ...roleHandlers,
};

const ROUTES = new Map(
  (Object.keys(operations) as OperationId[]).map((id) => [`${operations[id].method} ${operations[id].path}`, id]),
);

/** Clients send an empty value for one that they lack. Anything but text is written as JSON. */
function readQuery(request: Received, types: Readonly<Record<string, string>>): object {
  const pairs = queryPairs(request.rawQuery).filter(([name, value]) => value !== "" && Object.hasOwn(types, name));
  const read = (name: string, value: string): unknown =>
    parseJson(types[name] === "boolean" ? value.toLowerCase() : value, `The parameter ${name}`);
  return Object.fromEntries(pairs.map(([name, value]) => [name, types[name] === "string" ? value : read(name, value)]));
}

/** The id of the default catalog is that of the account, and any account's will do. */
async function openCatalog(server: Context, id: string | undefined): Promise<CatalogContext> {
  if (id && !/^\d+$/.test(id)) return inCatalog(server, id);
  return (id && (await findHiveCatalog(server, id))) || inCatalog(server, DEFAULT_CATALOG);
}

/** A holder names its lock when it writes a table, and must be stopped if that has lapsed. */
async function checkLock(server: Context, header: string | undefined): Promise<void> {
  if (!header) return;
  if (!/^\d{1,15}$/.test(header)) throw invalid("The header metastore-lock-id must be a lock's number.");
  await demandLockHeld(server, Number(header));
}

export function mountDlf(app: Hono<HttpEnv>, serve: Serve): void {
  app.on(["GET", "POST", "PUT", "DELETE"], ["/api/metastore/*", "/webapi/*"], (c) => {
    const request = readRequest(c);
    const id = ROUTES.get(`${request.method} ${request.rawPath}`);
    const readOnly = /^(Get|BatchGet|List|Check)/.test(id ?? "");
    let catalog: string | undefined;

    return serve({
      operation: `dlf:${id ?? "unknown"}`,
      readOnly,
      request,
      authenticate: authenticateDlf,
      catalog: () => catalog,
      onError(error, RequestId) {
        const [status, Code] = refusalOf(error);
        return jsonReply(
          JSON.stringify({ Code, Message: error.message, RequestId, Success: false }),
          RequestId,
          status,
        );
      },
      async run(server) {
        if (!id) throw unsupported("This server does not have this operation. It has DLF's metastore and permissions.");
        const { hasBody, hasReply, query, tag } = operations[id];
        const input = withoutNulls(hasBody ? parseBody(await request.body()) : readQuery(request, query));
        validate(hasBody ? validators[id].body : validators[id].query, input, "request");
        if (tag === "tables" && !readOnly) await checkLock(server, request.header("metastore-lock-id"));
        const session: Session = {
          server,
          async open(catalogId) {
            const context = await openCatalog(server, catalogId);
            catalog = context.catalog.name;
            return context;
          },
        };
        // The one place where validated input gets the type that the contract gives it.
        const handler = handlers[id] as (input: unknown, session: Session) => Promise<object>;
        const result = await handler(input, session);
        const envelope = { Code: "OK", Message: "", RequestId: server.requestId, Success: true };
        return jsonReply(stringifyJson({ ...envelope, ...(hasReply && result) }), server.requestId);
      },
    });
  });
}
