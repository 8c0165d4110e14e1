import { authenticate } from "../../access/authenticate.ts";
import type { ExpectedTable } from "../../catalog/state/prefetch.ts";
import { tableRef } from "../../catalog/state/ref.ts";
import { calledFrom } from "../../catalog/tables/for-engines.ts";
import { type OperationId, operations } from "../../generated/operations.ts";
import { validators } from "../../generated/validators.js";
import { stringifyJson } from "../../paimon/json.ts";
import { inSlices } from "../../paimon/slices.ts";
import { TRIMMED_FILTERS } from "../admin/audit.ts";
import type { Operation, Protocol, Route } from "../dispatch.ts";
import { emptyReply, errorReply, fileReply, jsonReply } from "../reply.ts";
import { formDecode, parsingBody } from "../request.ts";
import { type PathReader, pathReader, readQuery, routePattern } from "../rest.ts";
import { validate } from "../validate.ts";
import { refreshHandlers } from "./copy-refresh.ts";
import { engineOf } from "./engine.ts";
import { handlers } from "./handlers.ts";
import { prefetchesTable } from "./table-use.ts";

type Handler = (input: object) => Promise<unknown>;

/** Java does not encode the parameter `version`, so a `+` in it is a plus. */
function decodeSegment(segment: string, parameter: string): string {
  return formDecode(parameter === "version" ? segment.replaceAll("+", "%2B") : segment);
}

/** Undefined for a malformed path, which is refused after authentication. */
function tableIn(rawPath: string, readPath: PathReader): ExpectedTable | undefined {
  try {
    const { prefix = "", database = "", table = "" } = readPath(rawPath);
    return { catalog: prefix, ref: tableRef({ database, table }) };
  } catch {
    return undefined;
  }
}

/** The handler is called only with input that the contract's validators accepted. */
function routeOf(id: OperationId): Route {
  const { method, path: template, query: queryTypes, hasBody, hasReply } = operations[id];
  // The one place where validated input gets the type that the contract gives it.
  const [usual, forRefresh = usual] = [handlers[id], refreshHandlers[id]] as [Handler, Handler | undefined];
  const validator = validators[id];
  const readPath = pathReader(template, decodeSegment);
  const prefetches = prefetchesTable(id);

  const operation: Operation = {
    name: id,
    readOnly: method === "GET",
    expectedTable: ({ rawPath }) => (prefetches ? tableIn(rawPath, readPath) : undefined),
    async run({ request, server, prefetched, openCatalog }) {
      const path = readPath(request.rawPath);
      validate(validator.path, path, "path");
      const query = readQuery(request, queryTypes, id === "listAuditEntries" ? TRIMMED_FILTERS : []);
      validate(validator.query, query, "query");
      const body = hasBody ? await inSlices(server.services, parsingBody(await request.body())) : undefined;
      validate(validator.body, body, "request body");

      const engine = engineOf(request);
      const catalogName = path.prefix ?? path.catalog;
      const catalog = catalogName === undefined ? undefined : calledFrom(engine, await openCatalog(catalogName));
      const { database = "", table: name } = path;
      const table = name === undefined ? undefined : tableRef({ database, table: name }, prefetched);
      const handler = server.caller.job?.copyId ? forRefresh : usual;
      const reply = await handler({ server, catalog, table, engine, path, query, body });
      if (hasReply) return jsonReply(stringifyJson(reply), server.requestId);
      return reply instanceof Blob ? fileReply(reply, server.requestId) : emptyReply(server.requestId);
    },
  };
  return { methods: [method], paths: [routePattern(template)], operationOf: () => operation };
}

/** Paimon's REST API and the admin API, which share the contract `openapi.yaml`. */
export const paimonProtocol: Protocol = {
  routes: (Object.keys(operations) as OperationId[]).map(routeOf),
  authenticate,
  errorReply,
};
