import type { Hono } from "hono";
import { authenticateLas } from "../../access/signatures/vendors.ts";
import { DEFAULT_CATALOG } from "../../catalog/core/catalog-settings.ts";
import type { Context } from "../../catalog/core/context.ts";
import { inCatalog } from "../../catalog/core/context.ts";
import { type OperationId, operations } from "../../generated/las/operations.ts";
import { validators } from "../../generated/las/validators.js";
import { invalid } from "../../paimon/errors.ts";
import { stringifyJson, utf8 } from "../../paimon/json.ts";
import { isJsonObject } from "../../paimon/json-object.ts";
import { findHiveCatalog } from "../hive/catalogs.ts";
import { CodedError, withoutNulls } from "../hive/input.ts";
import { jsonReply } from "../reply.ts";
import { type HttpEnv, parseBody, queryPairs, type Received, readRequest } from "../request.ts";
import type { Serve } from "../serve.ts";
import { validate } from "../validate.ts";
import { catalogHandlers } from "./catalogs.ts";
import { describeError } from "./errors.ts";
import { functionHandlers } from "./functions.ts";
import type { Handlers, Session } from "./handler.ts";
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
/** What LAS calls its default catalog. It stands for ours, unless there is one of this name. */
const HIVE = "hive";

/** The other spellings of parameters that the vendor's document uses. */
const ALIASES = new Map(
  Object.entries({
    UdfName: "UDFName",
    FunctionName: "UDFName",
    TtlEnabled: "TTLEnabled",
    FiledColumns: "FieldColumns",
  }),
);
const NUMERIC = ["Offset", "Limit", "MaxResults", "NextCursor", "ExpiredDays"];
/** An empty value of any other parameter is an absent one. */
const MAY_BE_EMPTY = ["Description", "TableComment"];

async function bodyPairs(request: Received): Promise<[string, unknown][]> {
  if (request.method === "GET") return [];
  const bytes = await request.body();
  const isForm = request.header("content-type")?.includes("x-www-form-urlencoded") && bytes[0] !== "{".charCodeAt(0);
  if (isForm) return queryPairs(utf8.decode(bytes));
  const body = withoutNulls(parseBody(bytes));
  if (!isJsonObject(body)) throw invalid("The request body must be a JSON object.");
  return Object.entries(body);
}

async function readInput(request: Received): Promise<object> {
  const pairs = [...queryPairs(request.rawQuery), ...(await bodyPairs(request))]
    .filter(([name, value]) => value !== "" || MAY_BE_EMPTY.includes(name))
    .map(([name, value]) => {
      const isNumber = NUMERIC.includes(name) && typeof value === "string" && /^-?\d{1,15}$/.test(value);
      return [ALIASES.get(name) ?? name, isNumber ? Number(value) : value];
    });
  return Object.fromEntries(pairs);
}

async function openSession(server: Context, region: string, opened: (catalog: string) => void): Promise<Session> {
  const alias = (await findHiveCatalog(server, HIVE)) ? DEFAULT_CATALOG : HIVE;
  return {
    server,
    region,
    label: (name) => (name === DEFAULT_CATALOG ? alias : name),
    open(given = HIVE) {
      const name = given === alias ? DEFAULT_CATALOG : given;
      opened(name);
      return inCatalog(server, name);
    },
  };
}

function isAction(name: string): name is OperationId {
  return Object.hasOwn(operations, name);
}

/** One route, which passes on a request that names no action. */
export function mountLas(app: Hono<HttpEnv>, serve: Serve): void {
  app.on(["GET", "POST"], "/", (c, next) => {
    const request = readRequest(c);
    const query = new URLSearchParams(request.rawQuery);
    const [Action, Version] = [query.get("Action"), query.get("Version")];
    if (Action === null) return next();
    const Region = /\/\d{8}\/([\w-]{1,64})\//.exec(request.header("authorization") ?? "")?.[1] ?? "";
    const reply = (RequestId: string, status: number, error: object | null, Result?: unknown): Response => {
      const ResponseMetadata = { RequestId, Action, Version, Service: "las", Region, Error: error };
      return jsonReply(stringifyJson({ ResponseMetadata, Result }), RequestId, status);
    };
    let catalog: string | undefined;

    return serve({
      operation: `las:${isAction(Action) ? Action : "unknown"}`,
      readOnly: /^(List|Get|Show)/.test(Action),
      request,
      authenticate: authenticateLas,
      catalog: () => catalog,
      onError(failure, requestId) {
        const { status, error } = describeError(failure);
        return reply(requestId, status, error);
      },
      async run(server) {
        if (!isAction(Action) || Version !== VERSION) {
          const message = `There is no such action. This server has the catalog actions of version ${VERSION}.`;
          throw new CodedError("unsupported", 404, "InvalidActionOrVersion", message);
        }
        const input = await readInput(request);
        const validator = validators[Action].body;
        const missing = validator?.(input) === false && validator.errors?.find(({ keyword }) => keyword === "required");
        if (missing)
          throw new CodedError(
            "invalid",
            400,
            "MissingParameter",
            `The request lacks ${missing.params.missingProperty}.`,
          );
        validate(validator, input, "request");
        const session = await openSession(server, Region, (name) => {
          catalog = name;
        });
        // The one place where validated input gets the type that the contract gives it.
        const handler = handlers[Action] as (input: object, session: Session) => Promise<unknown>;
        return reply(server.requestId, 200, null, await handler(input, session));
      },
    });
  });
}
