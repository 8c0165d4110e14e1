import { authenticateDlf } from "../../access/signatures/vendors.ts";
import { DEFAULT_CATALOG } from "../../catalog/core/catalog-settings.ts";
import type { Context } from "../../catalog/core/context.ts";
import { hasCatalog } from "../../catalog/hive/catalogs.ts";
import { whileLockHeld } from "../../catalog/hive/locks.ts";
import { type OperationId, operations } from "../../generated/dlf/operations.ts";
import { validators } from "../../generated/dlf/validators.js";
import { invalid, unsupported } from "../../paimon/errors.ts";
import { parseJson, stringifyJson } from "../../paimon/json.ts";
import { inSlices } from "../../paimon/slices.ts";
import type { Exchange, Operation, Protocol } from "../dispatch.ts";
import { jsonReply } from "../reply.ts";
import { parsingBody, queryPairs, type Received } from "../request.ts";
import { validate } from "../validate.ts";
import { droppingNulls } from "../vendors/input.ts";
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
import { tableHandlers } from "./tables.ts";
import { versionHandlers } from "./versions.ts";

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

/** Clients send an absent parameter as empty, and any parameter that is not a string as JSON. */
function readQuery(request: Received, types: Readonly<Record<string, string>>): object {
  const pairs = queryPairs(request.rawQuery).filter(([name, value]) => value !== "" && Object.hasOwn(types, name));
  const read = (name: string, value: string): unknown =>
    parseJson(types[name] === "boolean" ? value.toLowerCase() : value, `The parameter ${name}`);
  return Object.fromEntries(pairs.map(([name, value]) => [name, types[name] === "string" ? value : read(name, value)]));
}

/** DLF names the default catalog by the account's number. Any number that is not a catalog's name will do. */
async function catalogName(server: Context, id: string | undefined): Promise<string> {
  return id && (!/^\d+$/.test(id) || (await hasCatalog(server, id))) ? id : DEFAULT_CATALOG;
}

function isReadOnly(id: string): boolean {
  return /^(Get|BatchGet|List|Check)/.test(id);
}

/** A client that holds a lock names it when it writes a table. */
function lockNamed(id: OperationId, request: Received): number | undefined {
  const header = request.header("metastore-lock-id");
  if (!header || operations[id].tag !== "tables" || isReadOnly(id)) return undefined;
  if (!/^\d{1,15}$/.test(header)) throw invalid("The header metastore-lock-id must be a lock's number.");
  return Number(header);
}

async function run(id: OperationId, { request, server, openCatalog }: Exchange): Promise<Response> {
  const { hasBody, hasReply, query } = operations[id];
  const given = hasBody
    ? await inSlices(server.services, parsingBody(await request.body()))
    : readQuery(request, query);
  const input = await inSlices(server.services, droppingNulls(given));
  validate(hasBody ? validators[id].body : validators[id].query, input, "request");
  const lock = lockNamed(id, request);
  const session: Session = {
    server,
    precondition: lock === undefined ? undefined : await whileLockHeld(server, lock),
    open: async (catalogId) => openCatalog(await catalogName(server, catalogId)),
  };
  // The one place where validated input gets the type that the contract gives it.
  const handler = handlers[id] as (input: unknown, session: Session) => Promise<object>;
  const result = await handler(input, session);
  const envelope = { Code: "OK", Message: "", RequestId: server.requestId, Success: true };
  return jsonReply(stringifyJson({ ...envelope, ...(hasReply && result) }), server.requestId);
}

function operationOf({ method, rawPath }: Received): Operation {
  const id = ROUTES.get(`${method} ${rawPath}`);
  return {
    name: `dlf:${id ?? "unknown"}`,
    readOnly: isReadOnly(id ?? ""),
    async run(exchange) {
      if (id) return run(id, exchange);
      throw unsupported("This server does not have this operation. It has DLF's metastore and permissions.");
    },
  };
}

export const dlfProtocol: Protocol = {
  routes: [{ methods: ["GET", "POST", "PUT", "DELETE"], paths: ["/api/metastore/*", "/webapi/*"], operationOf }],
  authenticate: authenticateDlf,
  errorReply(error, RequestId) {
    const [status, Code] = refusalOf(error);
    return jsonReply(JSON.stringify({ Code, Message: error.message, RequestId, Success: false }), RequestId, status);
  },
};
