import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { beforeAll, describe, expect, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";
import { accessKeys } from "../../src/db/schema/principals.ts";
import { checkedFetch } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";

const server = useServer();
const path = { prefix: "default" };
const newKey = () => server.admin.call("createAccessKey", { path: { name: "admin" }, body: {} });

let key: Awaited<ReturnType<typeof newKey>>;
beforeAll(async () => {
  key = await newKey();
});

describe.each(["default", "openapi", "openapi-v4"] as const)("the signer %s", (algorithm) => {
  const signer = (options) => dlf({ ...key, algorithm, region: "anywhere", ...options });

  /** @param alter Changes the request after it was signed. */
  function client(options = {}, alter = (_) => {}, uri = server.url) {
    return createClient({
      uri,
      auth: signer(options),
      async fetch(request) {
        const sent = { url: request.url, method: request.method, headers: request.headers, body: await request.text() };
        alter(sent);
        const altered = new Request(sent.url, { ...sent, body: sent.body || undefined });
        return uri === server.url ? checkedFetch(altered) : fetch(altered);
      },
    });
  }
  const create = (caller) => caller.call("createDatabase", { path, body: { name: uniqueName("db") } });

  test("is accepted with odd characters in the body, the path and the query", async () => {
    const name = `${algorithm} é*~+&=$`;
    const signed = client({ securityToken: "temporary" });
    await signed.call("createDatabase", { path, body: { name } });
    const query = { databaseNamePattern: `${name}%`, pageToken: "", maxResults: 5 };
    expect((await signed.call("listDatabases", { path, query })).databases).toEqual([name]);
    await signed.call("dropDatabase", { path: { ...path, database: name } });
  });

  test("is accepted under a base path, which is not signed", async () => {
    const { url } = await server.replica({}, { basePath: "/lake" });
    expect((await client({}, undefined, `${url}/lake`).call("getCaller")).name).toBe("admin");
  });

  const shifted = (minutes) => ({ now: () => new Date(Date.now() + minutes * 60_000) });

  test("is accepted from a clock that is a little off", async () => {
    for (const minutes of [-13, 13]) expect((await client(shifted(minutes)).call("getCaller")).name).toBe("admin");
  });

  const edit = (field, change) => (sent) => Object.assign(sent, { [field]: change(sent[field]) });
  const dropHeaders = (names) => (sent) => names.map((name) => sent.headers.delete(name));
  test.each([
    ["a wrong secret", { secretAccessKey: "wrong" }, undefined, /not signed with this key/],
    ["an unknown key", { accessKeyId: "LWK0" }, undefined, /unknown/],
    ["an old time", shifted(-17), undefined, /15 minutes/],
    ["a future time", shifted(17), undefined, /15 minutes/],
    ["no time", {}, dropHeaders(["date", "x-dlf-date", "x-acs-date"]), /date/],
    ["another body", {}, edit("body", () => '{"name":"other"}'), /body/],
    ["no body hash", {}, dropHeaders(["content-md5", "x-acs-content-sha256"]), /changed/],
    ["another path", {}, edit("url", (url) => url.replace("/default/", "/other/")), /changed/],
    ["another query", {}, edit("url", (url) => `${url}?a=b`), /changed/],
    ["a garbled header", {}, ({ headers }) => headers.append("authorization", "x y"), /form/],
  ])("is refused with %s, in words that Java shows", async (_, options, alter, cause) => {
    const { status, message } = await create(client(options, alter)).catch((error) => error);
    expect({ status, message }).toEqual({ status: 401, message: expect.stringMatching(cause) });
    expect(message.replaceAll(/\W/g, "")).not.toMatch(/token|secret|credential|signature|accesskey|authorization|sas/i);
  });

  test("cannot have a body added to a request that was signed without one", async () => {
    const { host, pathname } = new URL(`${server.url}/admin/v1/users/admin/tokens`);
    const unsigned = { operationId: "createToken", method: "POST", host, path: pathname, query: new URLSearchParams() };
    const headers = await signer()({ ...unsigned, body: "" });
    const send = async (body) => (await fetch(server.url + pathname, { method: "POST", headers, body })).status;
    expect([await send(undefined), await send("{}")]).toEqual([200, 401]);
  });

  test.each([{ accessKeyId: "LWK0" }, { secretAccessKey: "wrong" }])("with %j is refused unread", async (options) => {
    const { host, pathname } = new URL(`${server.url}/v1/default/databases`);
    const unsigned = {
      operationId: "createDatabase",
      method: "POST",
      host,
      path: pathname,
      query: new URLSearchParams(),
    };
    const headers = { ...(await signer(options)({ ...unsigned, body: "{}" })), "content-length": 2 ** 24 };
    const request = httpRequest(server.url + pathname, { method: "POST", headers });
    request.flushHeaders();
    const [response] = await once(request, "response");
    request.on("error", () => {}).destroy();
    expect(response.statusCode).toBe(401);
  });
});

test("a revoked key ends on every replica at once, and its secret is neither listed nor stored in clear", async () => {
  const { secretAccessKey, ...shown } = await newKey();
  const { url } = await server.replica();
  const client = createClient({ uri: url, auth: dlf({ ...shown, secretAccessKey, region: "r" }) });
  await client.call("getCaller");
  expect((await server.admin.call("listAccessKeys", { path: { name: "admin" } })).accessKeys).toContainEqual(shown);
  expect(JSON.stringify([await server.services.db.select().from(accessKeys), server.logs])).not.toContain(
    secretAccessKey,
  );

  await server.admin.call("revokeAccessKey", { path: { name: "admin", accessKeyId: shown.accessKeyId } });
  await expect(client.call("getCaller")).rejects.toMatchObject({ status: 401 });
});
