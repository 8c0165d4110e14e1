import { createRequire } from "node:module";
import { createAjv, forAjv } from "../../scripts/generate/ajv.ts";
import { readContract } from "../../scripts/generate/contract.ts";
import type { TestServer } from "../support/server.ts";
import { newUser } from "../support/users.ts";

// The vendors' own SDKs, always with a static key and the test server's address. Every reply is held to its contract.

const require = createRequire(import.meta.url);

const closed = (schema) => (schema.properties ? { additionalProperties: false, ...schema } : schema);

function contractOf(file) {
  const contract = readContract(new URL(`../../contracts/${file}`, import.meta.url));
  const ajv = createAjv(contract, { validateSchema: false, code: { optimize: false } }, [closed]);
  const operations = new Map(contract.operations.map((operation) => [operation.id, operation]));
  const compiled = new Map();
  function checked(id, result) {
    const schema = operations.get(id).reply ?? { type: "object", properties: {} };
    if (!compiled.has(id)) compiled.set(id, ajv.compile(forAjv(schema, [closed])));
    if (compiled.get(id)(result)) return result;
    throw new Error(`The reply of ${id} breaks the contract: ${JSON.stringify(compiled.get(id).errors)}`);
  }
  return { operations, checked };
}

export async function keyOf(server: TestServer, name) {
  return server.admin.call("createAccessKey", { path: { name }, body: {} });
}

export async function newKeyedUser(server: TestServer) {
  const user = await newUser(server);
  return { ...user, key: await keyOf(server, user.name), arn: `acs:ram::0:user/${user.name}` };
}

/** Gives the code with which the call is refused. */
const refusalOf =
  (call) =>
  (action, input, ...rest) =>
    call(action, input, ...rest).then(
      () => "succeeded",
      (error) => error.code ?? Promise.reject(error),
    );

let lasContract: ReturnType<typeof contractOf>;

export function lasClient({ url }, key, options = {}) {
  lasContract ??= contractOf("las.yaml");
  const Service = require("@volcengine/openapi/lib/base/service").default;
  const service = new Service({
    serviceName: "las",
    defaultVersion: "2024-04-30",
    region: "cn-beijing",
    host: new URL(url).host,
    protocol: "http:",
    accessKeyId: key.accessKeyId,
    secretKey: key.secretAccessKey,
    ...options,
  });
  const send = (action, input = {}) =>
    /^(List|Get|Show)(?!ColumnMask)/.test(action)
      ? service.createAPI(action)(input)
      : service.createJSONAPI(action)(input);
  async function call(action, input = {}) {
    const { ResponseMetadata, Result } = await send(action, input);
    const { Code, Message } = ResponseMetadata.Error ?? {};
    if (Code) throw Object.assign(new Error(`${action}: ${Code}: ${Message}`), { code: Code });
    return lasContract.checked(action, Result);
  }
  return { service, send, call, refusal: refusalOf(call) };
}

let dlfContract: ReturnType<typeof contractOf>;

/** @param options `{ signatureAlgorithm: "v2" }` signs as the older SDKs do. */
export function dlfClient({ url }, key, options = {}) {
  dlfContract ??= contractOf("dlf.yaml");
  const { default: Client, Config, Params, OpenApiRequest } = require("@alicloud/openapi-client");
  const { RuntimeOptions } = require("@alicloud/tea-util");
  const client = new Client(
    new Config({
      accessKeyId: key.accessKeyId,
      accessKeySecret: key.secretAccessKey,
      endpoint: new URL(url).host,
      protocol: "http",
      ...options,
    }),
  );
  async function send(action, { method, path, inQuery }, input = {}, headers = {}) {
    const style = { version: "2020-07-10", authType: "AK", style: "ROA", reqBodyType: "json", bodyType: "json" };
    const text = ([name, value]) => [name, Array.isArray(value) ? JSON.stringify(value) : String(value)];
    const content = inQuery ? { query: Object.fromEntries(Object.entries(input).map(text)) } : { body: input };
    const params = new Params({ action, method, pathname: path, protocol: "HTTP", ...style });
    const runtime = new RuntimeOptions({ readTimeout: 60_000, connectTimeout: 60_000 });
    return (await client.callApi(params, new OpenApiRequest({ headers, ...content }), runtime)).body;
  }
  async function call(action, input = {}, headers = {}) {
    const { method, path, body } = dlfContract.operations.get(action);
    const { Code, Message, RequestId, Success, ...result } = await send(
      action,
      { method, path, inQuery: !body },
      input,
      headers,
    );
    if (Code !== "OK" || Success !== true || !RequestId || Message === undefined)
      throw new Error(`${action} has a bad envelope`);
    return dlfContract.checked(action, result);
  }
  return { send, call, refusal: refusalOf(call) };
}
