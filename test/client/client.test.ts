import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { bearer } from "../../src/client/auth.ts";
import { createClient } from "../../src/client/client.ts";
import { ApiError, ConnectionError } from "../../src/client/errors.ts";
import { paginate } from "../../src/client/paging.ts";

const path = { prefix: "p", database: "db", table: "t" };

/** A server that gives these replies in turn, and then stays silent. */
async function serve(replies, options = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers, body: await text(request) });
    const reply = replies.shift();
    if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  const uri = `http://127.0.0.1:${server.address().port}/base/`;
  return { requests, client: createClient({ uri, auth: bearer("abc"), ...options }) };
}

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

test("64-bit numbers stay exact in both directions", async () => {
  const reply = '{"snapshot":{"id":1,"watermark":-9223372036854775808,"timeMillis":1700000000000000000}}';
  const { client, requests } = await serve([{}, { body: reply }]);
  await client.call("rollbackSchema", { path, body: { schemaId: 2n ** 63n - 1n } });
  expect(requests[0].body).toBe('{"schemaId":9223372036854775807}');
  const { snapshot } = await client.call("getSnapshot", { path: { ...path, version: "1" } });
  expect(snapshot).toEqual({ id: 1, watermark: -(2n ** 63n), timeMillis: 1700000000000000000n });
});

test("names are encoded as Java encodes them, under the base path", async () => {
  const { client, requests } = await serve([{ body: "{}" }]);
  await client.call("getSnapshot", { path: { prefix: "p", database: "a b+c/~*", table: "{é}$&", version: "v 1+" } });
  expect(requests[0]).toMatchObject({
    method: "GET",
    url: "/base/v1/p/databases/a+b%2Bc%2F%7E*/tables/%7B%C3%A9%7D%24%26/snapshots/v%201%2B",
    headers: { authorization: "Bearer abc" },
  });
});

test.for(["", ".", ".."])("the name %j is refused, since it would address another object", async (table) => {
  const { client, requests } = await serve([{}]);
  await expect(client.call("dropTable", { path: { ...path, table } })).rejects.toThrow("cannot be sent in a URL path");
  expect(requests).toEqual([]);
});

test("an error carries the server's message, code, resource and request id", async () => {
  const fields = { code: 500, message: "No such cast.", resourceType: "COLUMN", resourceName: "c" };
  const { client } = await serve([{ status: 400, headers: { "x-request-id": "r1" }, body: JSON.stringify(fields) }]);
  const error = await client.call("getTable", { path }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ ...fields, status: 400, requestId: "r1", operationId: "getTable" });
});

test.for([
  { status: 502, body: "<h1>Bad gateway</h1>" },
  { status: 200, body: "<h1>Sign in</h1>" },
  { status: 302, body: "", headers: { location: "/elsewhere" } },
])("a $status reply from outside the protocol is reported", async (reply) => {
  const { client } = await serve([reply]);
  await expect(client.call("getConfig")).rejects.toMatchObject({
    code: reply.status,
    message: `getConfig got an unexpected reply with status ${reply.status}: "${reply.body}"`,
  });
});

test("a silent server is given up on", async () => {
  const { client } = await serve([], { timeoutMs: 50 });
  await expect(client.call("getConfig")).rejects.toThrow(ConnectionError);
});

test("a malformed address or token is refused without being quoted", () => {
  expect(() => createClient({ uri: "localhost:8181" })).toThrow("must have the form");
  expect(() => createClient({ uri: "http://a:hidden@localhost" })).toThrow(/^(?!.*hidden)/);
  expect(() => bearer("hidden\nx")).toThrow(/^(?!.*hidden)/s);
});

test("paging goes through empty pages to the end", async () => {
  const pages = [
    { tables: ["a", "b"], nextPageToken: "b c" },
    { tables: [], nextPageToken: "d" },
    { tables: ["e"], nextPageToken: null },
  ];
  const { client, requests } = await serve(pages.map((page) => ({ body: JSON.stringify(page) })));
  const tables = paginate("tables", (pageToken) => client.call("listTables", { path, query: { pageToken } }));
  expect(await collect(tables)).toEqual(["a", "b", "e"]);
  expect(requests.map(({ url }) => url.split("?")[1])).toEqual([undefined, "pageToken=b%20c", "pageToken=d"]);
});

test("paging stops when the server repeats a token", async () => {
  const tables = paginate("tables", async () => ({ tables: ["a"], nextPageToken: "a" }));
  await expect(collect(tables)).rejects.toThrow("repeated a page token");
});
