import { authenticate } from "../../access/authenticate.ts";
import { refOf } from "../../catalog/iceberg/open.ts";
import type { ExpectedTable } from "../../catalog/state/prefetch.ts";
import { type OperationId, operations } from "../../generated/iceberg/operations.ts";
import { validators } from "../../generated/iceberg/validators.js";
import { stringifyJson } from "../../paimon/json.ts";
import type { Operation, Protocol, Route } from "../dispatch.ts";
import { jsonReply } from "../reply.ts";
import { formDecode } from "../request.ts";
import { type PathReader, pathReader, readQuery, routePattern } from "../rest.ts";
import { validate } from "../validate.ts";
import { errorReply, notServed } from "./errors.ts";
import { Tagged } from "./handler.ts";
import { handlers } from "./handlers.ts";
import { MOUNT, nameIn, prefixFor } from "./names.ts";
import { catalogIn } from "./reader.ts";
import { taggedReply } from "./tagged-reply.ts";

/** Undefined for a malformed path, which is refused after authentication. */
function tableIn(rawPath: string, readPath: PathReader): ExpectedTable | undefined {
  try {
    const { prefix = "", namespace = "", table = "" } = readPath(rawPath);
    const ref = refOf(nameIn({ namespace, table }));
    return ref && { catalog: catalogIn(prefix), ref };
  } catch {
    return undefined;
  }
}

/** The handler is called only with input that the contract's validators accepted. */
function routeOf(id: OperationId): Route {
  const { method, path: template, query: queryTypes, hasReply } = operations[id];
  // The one place where validated input gets the type that the contract gives it.
  const handler = handlers[id] as (input: object) => Promise<unknown>;
  const readPath = pathReader(template, formDecode);
  const opensTable = method !== "POST" && template.includes("{table}");

  const operation: Operation = {
    name: `iceberg:${id}`,
    readOnly: true,
    expectedTable: ({ rawPath }) => (opensTable ? tableIn(rawPath, readPath) : undefined),
    async run({ request, server, prefetched, openCatalog }) {
      const { requestId } = server;
      const path = readPath(request.rawPath);
      const query = readQuery(request, queryTypes);
      validate(validators[id].query, query, "query");
      const catalog = await openCatalog(catalogIn(path.prefix ?? prefixFor(query.warehouse?.toString())));
      const reply = await handler({ catalog, path, query, request, prefetched });
      if (reply instanceof Tagged) return taggedReply(reply, request, server);
      if (hasReply) return jsonReply(stringifyJson(reply), requestId);
      return new Response(null, { status: 204, headers: { "x-request-id": requestId } });
    },
  };
  return {
    // Hono routes a HEAD as a GET.
    methods: [method === "HEAD" ? "GET" : method],
    paths: [routePattern(template)],
    operationOf: (request) => (request.method === method ? operation : undefined),
  };
}

const UNKNOWN: Operation = {
  name: "iceberg:unknown",
  readOnly: true,
  run: ({ request }) => Promise.reject(notServed(request)),
};

/** The routes of Iceberg's REST catalog that read, from the contract `contracts/iceberg.yaml`. */
export const icebergProtocol: Protocol = {
  routes: [
    ...(Object.keys(operations) as OperationId[]).map(routeOf),
    { methods: ["GET", "POST", "PUT", "PATCH", "DELETE"], paths: [`${MOUNT}/*`], operationOf: () => UNKNOWN },
  ],
  authenticate,
  errorReply,
};
