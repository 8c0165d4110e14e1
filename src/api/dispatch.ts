import type { Hono } from "hono";
import type { AuthRequest } from "../access/auth-request.ts";
import { inCatalog } from "../catalog/core/context.ts";
import type { ExpectedTable } from "../catalog/state/prefetch.ts";
import { tableRef } from "../catalog/state/ref.ts";
import { type OperationId, operations } from "../generated/operations.ts";
import { validators } from "../generated/validators.js";
import { stringifyJson } from "../paimon/json.ts";
import type { Handlers } from "./handler.ts";
import { tableUse } from "./paimon/table-use.ts";
import { emptyReply, errorReply, fileReply, jsonReply } from "./reply.ts";
import { formDecode, type HttpEnv, parseBody, queryPairs, readRequest } from "./request.ts";
import type { Serve } from "./serve.ts";
import { validate } from "./validate.ts";

/** Java sends this parameter as it is, so a `+` in it is a plus. */
const UNENCODED_PARAMETER = "version";

type PathReader = (rawPath: string) => Record<string, string>;

function pathReader(template: string): PathReader {
  const parameters = template
    .split("/")
    .flatMap((segment, position) => (segment.startsWith("{") ? [{ name: segment.slice(1, -1), position }] : []));
  return (rawPath) => {
    const segments = rawPath.split("/");
    const path: Record<string, string> = {};
    for (const { name, position } of parameters) {
      const segment = segments[position] ?? "";
      path[name] = formDecode(name === UNENCODED_PARAMETER ? segment.replaceAll("+", "%2B") : segment);
    }
    return path;
  };
}

/** A malformed path has none. It is refused later, once the caller is known. */
function tableIn(rawPath: string, readPath: PathReader, changing: boolean): ExpectedTable | undefined {
  try {
    const { prefix = "", database = "", table = "" } = readPath(rawPath);
    return { catalog: prefix, ref: tableRef({ database, table }), changing };
  } catch {
    return undefined;
  }
}

function readQuery(request: AuthRequest, types: Readonly<Record<string, string>>): Record<string, string | number> {
  const query: Record<string, string | number> = {};
  for (const [name, value] of queryPairs(request.rawQuery)) {
    if (!Object.hasOwn(types, name)) continue;
    query[name] = types[name] === "integer" && /^-?\d{1,15}$/.test(value) ? Number(value) : value;
  }
  return query;
}

/** Mounts every operation of the contract. A handler is called only with input that its validators accepted. */
export function mountOperations(app: Hono<HttpEnv>, serve: Serve, handlers: Handlers): void {
  for (const id of Object.keys(operations) as OperationId[]) {
    const { method, path: template, query: queryTypes, hasBody, hasReply } = operations[id];
    // The one place where validated input gets the type that the contract gives it.
    const handler = handlers[id] as (input: object) => Promise<unknown>;
    const validator = validators[id];
    const readPath = pathReader(template);
    const use = tableUse(id);

    app.on(method, template.replaceAll(/\{(\w+)\}/g, ":$1"), (c) => {
      const request = readRequest(c);
      return serve({
        operation: id,
        readOnly: method === "GET",
        request,
        table: use && tableIn(request.rawPath, readPath, use === "write"),
        onError: errorReply,
        async run(server, prefetched) {
          const path = readPath(request.rawPath);
          validate(validator.path, path, "path");
          const query = readQuery(request, queryTypes);
          validate(validator.query, query, "query");
          const body = hasBody ? parseBody(await request.body()) : undefined;
          validate(validator.body, body, "request body");

          const catalogName = path.prefix ?? path.catalog;
          const catalog = catalogName === undefined ? undefined : await inCatalog(server, catalogName);
          const table =
            path.table === undefined
              ? undefined
              : tableRef({ database: path.database ?? "", table: path.table }, prefetched);
          const reply = await handler({ server, catalog, table, path, query, body });
          if (hasReply) return jsonReply(stringifyJson(reply), server.requestId);
          return reply instanceof Blob ? fileReply(reply, server.requestId) : emptyReply(server.requestId);
        },
      });
    });
  }
}
