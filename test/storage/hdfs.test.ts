// What a gateway or a broken cluster answers. The real cluster is in test/engines/hdfs.

import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { sendHttp } from "../../src/runtime/send-http.ts";
import { openStorage, summarizeStorage } from "../../src/storage/providers.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { bytes, readText } from "./store-contract.ts";

const FILE = "hdfs://lake/t/file";
const SIMPLE = { type: "simple", user: "lakeward" };
const BEARER = { type: "bearer", token: "s3cr3t" };
const BASIC = { type: "basic", user: "zoë", password: "pa:ss wörd" };

/** `answer(url)` gives `[status, body, headers]`, or nothing for a server that hangs. */
async function listen(answer) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, origin);
    const content = Buffer.concat(await request.toArray()).toString();
    seen.push({ url, op: url.searchParams.get("op"), authorization: request.headers.authorization, content });
    const [status, body = "", headers] = answer(url) ?? [];
    if (status) response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { origin, seen, close };
}

const settings = (endpoints, credentials = SIMPLE) => ({ type: "hdfs", cluster: "lake", endpoints, credentials });
const open = (endpoints, credentials = SIMPLE, more = {}) =>
  openStorage(settings(endpoints, credentials), { now: Date.now, sendHttp, ...more });

const thrown = (status, exception, message) => [status, { RemoteException: { exception, message } }];
const MISSING = thrown(404, "FileNotFoundException", "File does not exist");
const STANDBY = thrown(403, "StandbyException", "Operation category READ is not supported in state standby");
const redirect = (location) => [307, "", { location }];

/** A NameNode on which /t is an empty directory, and which leaves content to `dataNode`. */
const nameNode = (dataNode) => (url) => {
  const op = url.searchParams.get("op");
  if (op === "OPEN" || op === "CREATE") return redirect(`${dataNode}${url.pathname}${url.search}`);
  if (op !== "GETFILESTATUS") return [200, { boolean: true }];
  return url.pathname.endsWith("/t") ? [200, { FileStatus: { type: "DIRECTORY", permission: "755" } }] : MISSING;
};
const dataNode = (url) => (url.searchParams.get("op") === "OPEN" ? [200, "content"] : [201]);

test("a file over its limit is refused, and the limit does not cut an error short", async () => {
  const { store } = open([(await listen(nameNode((await listen(dataNode)).origin))).origin]);
  expect(await store.read(FILE, 7)).toHaveLength(7);
  await expect(store.read(FILE, 6)).rejects.toMatchObject({ location: FILE, limit: 6, size: 7 });
  expect(await open([(await listen(() => MISSING)).origin]).store.read(FILE, 1)).toBeUndefined();
});

describe("a gateway", () => {
  test.each([
    [BASIC, `Basic ${Buffer.from("zoë:pa:ss wörd").toString("base64")}`],
    [BEARER, "Bearer s3cr3t"],
    [{ type: "bearer", token: "Bearer s3cr3t\r\n" }, "Bearer s3cr3t"],
  ])("gets %j, also when it redirects to itself as Knox does", async (credentials, authorization) => {
    const data = "/gateway/lake/webhdfs/data/v1/webhdfs/v1/t/file";
    const knox = await listen((url) => (url.pathname === data ? [200, "content"] : redirect(`${data}?_=sealed`)));
    const { store } = open([`${knox.origin}/gateway/lake/webhdfs/v1/`], credentials);

    expect(await readText(store, FILE)).toBe("content");
    expect(knox.seen.map(({ url, authorization }) => [url.pathname + url.search, authorization])).toEqual([
      ["/gateway/lake/webhdfs/v1/t/file?op=OPEN", authorization],
      [`${data}?_=sealed`, authorization],
    ]);
  });

  test.each([BASIC, BEARER])("is alone in getting $type credentials: a redirect elsewhere has none", async (given) => {
    const elsewhere = await listen(dataNode);
    const { store } = open([(await listen(nameNode(elsewhere.origin))).origin], given);
    expect([await store.create(FILE, bytes("new")), await readText(store, FILE)]).toEqual([true, "content"]);
    expect(elsewhere.seen).toMatchObject([
      { op: "CREATE", authorization: undefined, content: "new" },
      { op: "OPEN", authorization: undefined },
    ]);
  });

  test("is not followed to a sign-in page, to what is not WebHDFS, or through a second redirect", async () => {
    const last = await listen(dataNode);
    const middle = await listen(nameNode(last.origin));
    for (const [answer, message] of [
      [() => [302, "", { location: `${last.origin}/webhdfs/v1/t/file` }], "does not accept the sign-in"],
      [() => redirect(`${last.origin}/login`), "not WebHDFS"],
      [nameNode(middle.origin), "answered HTTP 307"],
    ]) {
      await expect(open([(await listen(answer)).origin], BEARER).store.read(FILE, MAX_READ_BYTES)).rejects.toThrow(
        message,
      );
    }
    expect(last.seen).toEqual([]);
  });

  test("on HTTPS is not followed to plain HTTP", async () => {
    const plain = await listen(dataNode);
    const location = `${plain.origin}/webhdfs/v1/t/file?op=OPEN&delegation=abc`;
    const send = async (request) => (request.url.protocol === "https:" ? { status: 307, location } : sendHttp(request));
    const { store } = open([plain.origin.replace("http", "https")], BEARER, { sendHttp: send });
    await expect(store.read(FILE, MAX_READ_BYTES)).rejects.toThrow(
      `redirects to ${plain.origin}, which is not encrypted.`,
    );
    expect(plain.seen).toEqual([]);
  });

  test.each([
    ["Negotiate", /demands Kerberos.*put a gateway such as Apache Knox before it/],
    ['Basic realm="knox"', /HTTP 401; it does not accept the sign-in/],
  ])("that challenges with %s fails the probe, with the cause", async (challenge, message) => {
    const { origin } = await listen(() => [401, "<html>", { "www-authenticate": challenge }]);
    await expect(open([origin], BEARER).probe("hdfs://lake/t")).rejects.toThrow(message);
  });

  test("that answers 404 in its own words has not said that a file is missing", async () => {
    const { store } = open([(await listen(() => [404, "<html>No such topology"])).origin]);
    for (const call of [store.read, store.exists, store.list]) await expect(call(FILE)).rejects.toThrow("HTTP 404");
  });
});

describe("failover", () => {
  test("passes over a NameNode that is down, hangs or stands by, and stays with the active one", async () => {
    const [down, hanging, standby] = [await listen(() => {}), await listen(() => {}), await listen(() => STANDBY)];
    const active = await listen(nameNode((await listen(dataNode)).origin));
    await down.close();
    const endpoints = [down, hanging, standby, active].map(({ origin }) => origin);
    const { store } = open(endpoints, SIMPLE, { deadlineMs: 4_000 });

    expect([await readText(store, FILE), await readText(store, FILE)]).toEqual(["content", "content"]);
    expect([hanging, standby, active].map(({ seen }) => seen.length)).toEqual([1, 1, 2]);
  });

  test("passes over a NameNode that answers 404 as it stops, though the probe takes that for a wrong address", async () => {
    const stopping = await listen(() => [404, "<html>Not Found"]);
    const active = await listen(nameNode((await listen(dataNode)).origin));
    const { store, probe } = open([stopping.origin, active.origin]);
    expect(await readText(store, FILE)).toBe("content");
    await expect(probe("hdfs://lake/t")).rejects.toThrow(`${stopping.origin} answered HTTP 404`);
  });

  test("waits while no NameNode is active", async () => {
    const active = nameNode((await listen(dataNode)).origin);
    const late = await listen((url) => (late.seen.length <= 4 ? STANDBY : active(url)));
    const { store } = open([(await listen(() => STANDBY)).origin, late.origin]);
    expect(await readText(store, FILE)).toBe("content");
  });

  test("that does not end fails the write as not applied, and names every NameNode", async () => {
    const endpoints = [(await listen(() => STANDBY)).origin, (await listen(() => STANDBY)).origin];
    const error = await open(endpoints, SIMPLE, { deadlineMs: 1_000 })
      .store.create(FILE, bytes(""))
      .catch((error) => error);
    expect(error).toMatchObject({ applied: "no", message: expect.stringMatching(endpoints.join(".*")) });
  });

  test("a rename that gets no answer has an unknown outcome, and is not sent again", async () => {
    const answer = nameNode((await listen(dataNode)).origin);
    const { origin, seen } = await listen((url) => (url.searchParams.get("op") === "RENAME" ? undefined : answer(url)));
    const { store } = open([origin], SIMPLE, { deadlineMs: 2_000 });
    await expect(store.create(FILE, bytes(""))).rejects.toMatchObject({ applied: "unknown" });
    expect(seen.filter(({ op }) => op === "RENAME")).toHaveLength(1);
  });

  test("the NameNode is asked for another DataNode than one that is down", async () => {
    const [dead, live] = [await listen(dataNode), await listen(dataNode)];
    await dead.close();
    const { origin } = await listen((url) =>
      nameNode((url.searchParams.has("excludedatanodes") ? live : dead).origin)(url),
    );
    expect(await readText(open([origin]).store, FILE)).toBe("content");
  });
});

test("a cluster that has ACLs turned off gets directories with their parent's mode", async () => {
  const off = thrown(403, "AclException", "The ACL operation has been rejected. Support for ACLs has been disabled");
  const { origin, seen } = await listen((url) => (/ACL/.test(url.search) ? off : nameNode("")(url)));
  await open([origin]).store.makeDirectory("hdfs://lake/t/new");
  expect(seen.find(({ op }) => op === "MKDIRS").url.searchParams.get("permission")).toBe("755");
});

test.each([
  [settings(["namenode:9870"]), "endpoint number 1 must be the HTTP address"],
  [settings(["http://a", "hdfs://b:8020"]), "endpoint number 2 must be the HTTP address"],
  [settings(["http://me:s3cr3t@a"]), /^The storage's endpoint number 1 may hold only a host, a port and a path\.$/],
  [settings(["http://a"], { type: "bearer", token: "a\nb" }), "one word"],
  [settings(["http://a"], { ...BASIC, user: "a:b" }), "no colon"],
  [{ ...settings(["http://a"]), cluster: "lake/warehouse" }, "without a path"],
])("the settings %j are refused", (given, message) => {
  expect(() => openStorage(given, { now: Date.now, sendHttp })).toThrow(message);
});

test("a runtime that has only fetch refuses HDFS", () => {
  expect(() => openStorage(settings(["http://a"]), { now: Date.now })).toThrow("A Worker cannot reach HDFS");
});

test("the summary has no secret", () => {
  const summaries = [BASIC, BEARER].map((given) => summarizeStorage(settings(["http://a"], given)).credentials);
  expect(summaries).toEqual([{ type: "basic", user: "zoë" }, { type: "bearer" }]);
});
