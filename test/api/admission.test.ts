import { EventEmitter, once } from "node:events";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { oidcSettings } from "../../src/access/oidc-settings.ts";
import { canonicalRequest, chainedHmac, sha256Hex } from "../../src/access/signatures/canonical.ts";
import { createApp } from "../../src/api/app.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newDatabase, newTable, uniqueName } from "../support/tables.ts";
import { eventually, onServerRequest, startUpload } from "../support/uploads.ts";
import { newUser } from "../support/users.ts";

const server = useServer();
const DATABASES = "/v1/default/databases";
const MIB = 2 ** 20;
const LIMIT = 32 * MIB;
const SPACES = Buffer.alloc(LIMIT, " ");
const SHED = { status: 503, retryAfter: "1" };

const all = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));
const named = (name = uniqueName("d")) => `{"name":"${name}"}`;
const statuses = (answers) => answers.map(({ status }) => status);

let users: Awaited<ReturnType<typeof newUser>>[];
let key: { accessKeyId: string; secretAccessKey: string };
beforeAll(async () => {
  users = await all(4, () => newUser(server));
  key = await server.admin.call("createAccessKey", { path: { name: "admin" }, body: {} });
});

/** A replica whose clock moves only when the test moves it. */
async function replica(appOptions = {}, changes = {}) {
  let now = Date.now();
  const sleep = (milliseconds) => setTimeout(Math.min(milliseconds, 50), undefined, { ref: false });
  const started = await server.replica({ now: () => now, sleep, ...changes }, appOptions);
  const upload = (token, length?) =>
    startUpload(started.url + DATABASES, {
      authorization: `Bearer ${token}`,
      ...(length ? { "content-length": length } : { "transfer-encoding": "chunked" }),
    });
  return {
    ...started,
    upload,
    advance(milliseconds) {
      now += milliseconds;
    },
    /** Declares a length, sends only so much, and keeps the connection open. */
    async stall(token, length, sent = 1) {
      const stalled = await upload(token, length);
      await stalled.send(SPACES.subarray(0, sent));
      return stalled;
    },
    async create(length, token = ADMIN_TOKEN) {
      const whole = await upload(token, length);
      return whole.end(Buffer.concat([Buffer.from(named()), SPACES], length));
    },
    statusFor: async (token) => (await started.admin.as(token).raw("GET", DATABASES)).status,
  };
}

describe("large bodies", () => {
  it("take no room by being declared", async () => {
    const { stall, create } = await replica();
    const stalled = await all(8, (at) => stall(users[at % 4].token, LIMIT));
    expect((await create(2 * MIB)).status).toBe(200);
    expect(stalled.some(({ isAnswered }) => isAnswered())).toBe(false);
  });

  it("that a few users send and hold open give way to one of the full size", async () => {
    const { stall, create, advance } = await replica();
    const held = [];
    for (const [at, mib] of [32, 24, 12, 6].entries())
      held.push(await stall(users[at].token, mib * MIB, mib * MIB - 1));
    advance(2_000);
    expect((await create(LIMIT)).status).toBe(200);
    expect(await held[0].answer).toMatchObject(SHED);
    expect(await held[3].end(" ")).toMatchObject({ status: 400 });
  });

  it("that arrive together, and do not fit together, all finish", async () => {
    const { create } = await replica({}, { sleep: (milliseconds) => setTimeout(milliseconds) });
    expect(statuses(await all(3, () => create(21 * MIB)))).toEqual([200, 200, 200]);
  });

  it("are refused at the limit when no length is declared", async () => {
    const chunked = await (await replica()).upload(ADMIN_TOKEN);
    await chunked.send(SPACES);
    expect(await chunked.end(" ")).toMatchObject({ status: 413, body: { message: expect.stringContaining("32 MiB") } });
  });
});

describe("an upload", () => {
  const TIMED_OUT = { status: 408, body: { message: expect.stringContaining("30 seconds") } };

  it("times out when it stops, however much came before, and is not applied", async () => {
    const { upload, advance } = await replica();
    const name = uniqueName("d");
    const stopped = await upload(ADMIN_TOKEN, 2 * MIB);
    await stopped.send(named(name).padEnd(MIB));
    advance(30_001);
    expect(await stopped.answer).toMatchObject(TIMED_OUT);
    expect((await server.admin.raw("GET", `${DATABASES}/${name}`)).status).toBe(404);
  });

  it("times out when it trickles, while one on a slow link takes an hour", async () => {
    const { stall, advance } = await replica();
    const [steps, step] = [150, 25 * 1024];
    const [trickle, slow] = await all(2, () => stall(ADMIN_TOKEN, undefined));
    for (let done = 0; done < steps; done++) {
      advance(24_000);
      await slow.send(SPACES.subarray(0, step));
      if (done < 4) await trickle.send(" ");
    }
    expect(await trickle.answer).toMatchObject(TIMED_OUT);
    expect((await slow.end(named())).status).toBe(200);
  });

  it("times out at the console's sign-in too", async () => {
    const client = { oidcAudience: "console", oidcClientId: "console", oidcClientSecret: "secret" };
    const oidc = oidcSettings({ oidcIssuer: server.url, ...client });
    const { url, advance } = await replica({ console: { read: async () => undefined } }, { oidc });
    const stalled = await startUpload(`${url}/console/token`, { "content-length": 100 });
    await stalled.send("c");
    advance(30_001);
    expect(await stalled.answer).toMatchObject({ status: 408, body: { error: "invalid_request" } });
  });

  it("is read, and timed, from a Web stream where the runtime has nothing else", async () => {
    const { services, advance } = await replica();
    const app = createApp(services, { contract: "" });
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const post = (body) => app.request(DATABASES, { method: "POST", headers, body, duplex: "half" });
    expect((await post(named().padEnd(2 * MIB))).status).toBe(200);
    expect((await post(new ReadableStream({ pull: () => advance(30_001) }, { highWaterMark: 0 }))).status).toBe(408);
  });
});

describe("requests in flight", () => {
  it("are all one user's to fill with stalled uploads, and the others are still served", async () => {
    const { stall, statusFor, create } = await replica({ maxInFlight: 8 });
    const [hog, ...others] = users;
    const stalled = await all(8, () => stall(hog.token, 100));
    expect(stalled.some(({ isAnswered }) => isAnswered())).toBe(false);
    const { token } = await server.admin.call("createToken", { path: { name: hog.name }, body: {} });
    expect([await statusFor(hog.token), await statusFor(token)]).toEqual([503, 503]);
    for (const other of others) expect(await statusFor(other.token)).toBe(200);
    expect((await create(MIB)).status).toBe(200);

    await stalled[0].hangUp();
    await eventually(async () => expect(await statusFor(hog.token)).toBe(200));
  });

  it("that are queued on one stuck table leave room for others", async () => {
    const gate = new EventEmitter();
    const opened = once(gate, "open");
    const { disk } = server.platform;
    const table = await newTable(server);
    const stuck = { ...disk, create: (...given) => opened.then(() => disk.create(...given)) };
    const busy = await replica({ maxInFlight: 4 }, { disk: stuck });
    const path = `${DATABASES}/${table.path.database}/tables/${table.path.table}`;
    const alter = (at) => JSON.stringify({ changes: [{ action: "setOption", key: "k", value: `${at}` }] });
    await busy.statusFor(ADMIN_TOKEN);
    const replies = Array.from({ length: 5 }, (_, at) => busy.admin.raw("POST", path, alter(at)));
    expect((await Promise.race(replies)).status).toBe(503);
    expect(await busy.statusFor(users[0].token)).toBe(200);
    gate.emit("open");
    expect(statuses(await Promise.all(replies)).sort()).toEqual([200, 200, 200, 200, 503]);
  });

  it("include replies that are not being read, until their connection closes", async () => {
    const { url, statusFor } = await replica({ maxInFlight: 24 });
    const { path } = await newDatabase(server.admin);
    await server.admin.call("alterDatabase", { path, body: { updates: { wide: "x".repeat(MIB) } } });
    await statusFor(ADMIN_TOKEN);
    const responses = [];
    onServerRequest(({ response }) => responses.push(response));
    const deaf = connect(Number(new URL(url).port), "127.0.0.1").pause();
    onTestFinished(() => void deaf.destroy());
    const get = `GET ${DATABASES}/${path.database} HTTP/1.1\r\nhost: h\r\nauthorization: Bearer ${ADMIN_TOKEN}\r\n\r\n`;
    deaf.write(get.repeat(24));
    await eventually(() => expect(responses.filter(({ writableEnded }) => writableEnded)).toHaveLength(24));

    const unsent = responses.filter(({ writableLength }) => writableLength > 0);
    expect(unsent[0].socket.timeout).toBe(60_000);
    const hold = () => startUpload(url + DATABASES, { authorization: `Bearer ${ADMIN_TOKEN}`, "content-length": 9 });
    await all(24 - unsent.length, hold);
    expect([await statusFor(ADMIN_TOKEN), await statusFor(users[0].token)]).toEqual([503, 200]);

    deaf.destroy();
    await eventually(() => expect(unsent[0].destroyed).toBe(true));
    await all(unsent.length - 1, hold);
    expect(await statusFor(ADMIN_TOKEN)).toBe(200);
  });
});

describe("a signed request", () => {
  const LAS = "/?Action=CreateSchema&Version=2024-04-30";
  const schema = (length = 0) => JSON.stringify({ SchemaName: uniqueName("d") }).padEnd(length);

  function lasHeaders({ hash, declares = true, secret = key.secretAccessKey, id = key.accessKeyId, at = new Date() }) {
    const stamp = at.toISOString().replace(/[-:]|\.\d+/g, "");
    const scope = `${stamp.slice(0, 8)}/cn-beijing/las/request`;
    const request = { method: "POST", rawPath: "/", rawQuery: LAS.slice(2), header: () => stamp };
    const text = ["HMAC-SHA256", stamp, scope, sha256Hex(canonicalRequest(request, "x-date", hash))].join("\n");
    const signature = chainedHmac(secret, [...scope.split("/"), text]);
    const authorization = `HMAC-SHA256 Credential=${id}/${scope}, SignedHeaders=x-date, Signature=${signature}`;
    return {
      authorization,
      "x-date": stamp,
      "content-type": "application/json",
      ...(declares && { "x-content-sha256": hash }),
    };
  }

  async function createSchema(url, length, declares) {
    const body = schema(length);
    const headers = lasHeaders({ hash: sha256Hex(body), declares });
    return (await (await startUpload(url + LAS, { ...headers, "content-length": body.length })).end(body)).status;
  }

  it("is refused without its body whenever that can be done", async () => {
    const hash = sha256Hex("");
    const stamp = new Date().toISOString().replace(/\.\d+/, "");
    const scope = `${key.accessKeyId}/${stamp.slice(0, 10).replaceAll("-", "")}/r/DlfNext/aliyun_v4_request`;
    const dates = { date: new Date().toUTCString(), "x-acs-date": stamp, "x-dlf-date": stamp, "content-md5": "0" };
    const forged = (authorization) => ({ ...dates, authorization });
    const v4Tail = "SignedHeaders=x-acs-date,Signature=0";
    const DLF = "/api/metastore/catalogs/databases";
    for (const [path, headers, status] of [
      [LAS, lasHeaders({ hash, secret: "wrong" }), 401],
      [LAS, lasHeaders({ hash, declares: false, id: "unknown" }), 401],
      [LAS, lasHeaders({ hash, declares: false, at: new Date(0) }), 400],
      [DLF, forged(`ACS3-HMAC-SHA256 Credential=${key.accessKeyId},${v4Tail}`), 400],
      [DLF, forged(`acs ${key.accessKeyId}:0`), 400],
      [DATABASES, forged(`acs ${key.accessKeyId}:0`), 401],
      [DATABASES, forged(`DLF4-HMAC-SHA256 Credential=${scope},Signature=0`), 401],
      [DATABASES, forged(`ACS4-HMAC-SHA256 Credential=${scope},${v4Tail}`), 401],
      [DATABASES, forged("Bearer wrong"), 401],
      ["/iceberg/v1/default/namespaces", forged("Bearer wrong"), 401],
      ["/iceberg/v1/oauth/tokens", {}, 400],
    ]) {
      const { answer } = await startUpload(server.url + path, { ...headers, "content-length": LIMIT });
      expect([headers, (await answer).status]).toEqual([headers, status]);
    }
  });

  it("that cannot be checked without its body takes nothing from the key's owner", async () => {
    const { url, create, advance } = await replica({ maxInFlight: 2 });
    const headers = lasHeaders({ hash: "", declares: false, secret: "wrong" });
    const forgeries = [];
    for (const sent of [LIMIT - 1, 1, 1, 1, 1]) {
      forgeries.push(await startUpload(url + LAS, { ...headers, "content-length": LIMIT }));
      await forgeries.at(-1).send(SPACES.subarray(0, sent));
    }
    expect((await create(10 * MIB)).status).toBe(200);
    expect(await createSchema(url, MIB, true)).toBe(200);
    expect(forgeries.some(({ isAnswered }) => isAnswered())).toBe(false);
    advance(2_000);
    expect(await createSchema(url, MIB, false)).toBe(200);
  });

  it("is served, like a known bearer, while guesses from its address fill the strangers' places", async () => {
    const gate = new EventEmitter();
    const opened = once(gate, "open");
    const { url, services, statusFor } = await replica({ maxInFlight: 2 });
    expect([await createSchema(url, 0, true), await statusFor(users[0].token)]).toEqual([200, 200]);
    // A key that the replica has not seen is opened before its signature is checked, which holds these guesses up.
    const { open } = services.secrets;
    services.secrets.open = (sealed) => opened.then(() => open(sealed));
    const unseen = await server.admin.call("createAccessKey", { path: { name: users[1].name }, body: {} });
    const headers = lasHeaders({ hash: "", id: unseen.accessKeyId });
    const guesses = Array.from({ length: 3 }, () => fetch(url + LAS, { method: "POST", headers }));
    expect((await Promise.race(guesses)).status).toBe(503);
    expect([await createSchema(url, 0, true), await statusFor(users[0].token)]).toEqual([200, 200]);
    gate.emit("open");
    expect(statuses(await Promise.all(guesses)).sort()).toEqual([401, 401, 503]);
  });
});
