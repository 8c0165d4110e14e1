import { authenticateLas } from "../../access/signatures/vendors.ts";
import { DEFAULT_CATALOG } from "../../catalog/core/catalog-settings.ts";
import { hasCatalog } from "../../catalog/hive/catalogs.ts";
import { type OperationId, operations } from "../../generated/las/operations.ts";
import { validators } from "../../generated/las/validators.js";
import { stringifyJson } from "../../paimon/json.ts";
import type { Exchange, Operation, Protocol } from "../dispatch.ts";
import { jsonReply } from "../reply.ts";
import type { Received } from "../request.ts";
import { validate } from "../validate.ts";
import { CodedError } from "../vendors/errors.ts";
import { catalogHandlers } from "./catalogs.ts";
import { describeError } from "./errors.ts";
import { functionHandlers } from "./functions.ts";
import type { Handlers, Session } from "./handler.ts";
import { readInput } from "./input.ts";
import { maskHandlers } from "./masks.ts";
import { permissionHandlers } from "./permissions.ts";
import { schemaHandlers } from "./schemas.ts";
import { tableHandlers } from "./tables.ts";

const handlers: Handlers = {
  ...catalogHandlers,
  ...schemaHandlers,
  ...tableHandlers,
  ...functionHandlers,
  ...maskHandlers,
  ...permissionHandlers,
};

const VERSION = "2024-04-30";
/** What LAS calls its default catalog. It means ours, unless a catalog really has this name. */
const HIVE = "hive";

async function openSession({ server, request, openCatalog }: Exchange): Promise<Session> {
  const alias = (await hasCatalog(server, HIVE)) ? DEFAULT_CATALOG : HIVE;
  return {
    server,
    region: regionOf(request),
    label: (name) => (name === DEFAULT_CATALOG ? alias : name),
    open: (given = HIVE) => openCatalog(given === alias ? DEFAULT_CATALOG : given),
  };
}

function isAction(name: string): name is OperationId {
  return Object.hasOwn(operations, name);
}

function actionOf({ rawQuery }: Received): { Action: string | null; Version: string | null } {
  const query = new URLSearchParams(rawQuery);
  return { Action: query.get("Action"), Version: query.get("Version") };
}

/** From the scope of the signature. */
function regionOf(request: Received): string {
  return /\/\d{8}\/([\w-]{1,64})\//.exec(request.header("authorization") ?? "")?.[1] ?? "";
}

function reply(request: Received, RequestId: string, status: number, error: object | null, Result?: unknown): Response {
  const ResponseMetadata = { RequestId, ...actionOf(request), Service: "las", Region: regionOf(request), Error: error };
  return jsonReply(stringifyJson({ ResponseMetadata, Result }), RequestId, status);
}

async function run(action: OperationId, exchange: Exchange): Promise<Response> {
  const { request, server } = exchange;
  const input = await readInput(server.services, request);
  const validator = validators[action].body;
  const missing = validator?.(input) === false && validator.errors?.find(({ keyword }) => keyword === "required");
  if (missing)
    throw new CodedError("invalid", 400, "MissingParameter", `The request lacks ${missing.params.missingProperty}.`);
  validate(validator, input, "request");
  // The one place where validated input gets the type that the contract gives it.
  const handler = handlers[action] as (input: object, session: Session) => Promise<unknown>;
  return reply(request, server.requestId, 200, null, await handler(input, await openSession(exchange)));
}

/** A request that names no action is the console's. */
function operationOf(request: Received): Operation | undefined {
  const { Action, Version } = actionOf(request);
  if (Action === null) return undefined;
  return {
    name: `las:${isAction(Action) ? Action : "unknown"}`,
    readOnly: /^(List|Get|Show)/.test(Action),
    async run(exchange) {
      if (isAction(Action) && Version === VERSION) return run(Action, exchange);
      const message = `There is no such action. This server has the catalog actions of version ${VERSION}.`;
      throw new CodedError("unsupported", 404, "InvalidActionOrVersion", message);
    },
  };
}

export const lasProtocol: Protocol = {
  routes: [{ methods: ["GET", "POST"], paths: ["/"], operationOf }],
  authenticate: authenticateLas,
  errorReply(failure, requestId, request) {
    const { status, error } = describeError(failure);
    return reply(request, requestId, status, error);
  },
};
