import { sql } from "drizzle-orm";
import { describe, expect, it, onTestFinished } from "vitest";
import { maintainAuditLog } from "../../src/catalog/audit/retention.ts";
import { measureBacklog } from "../../src/catalog/backlog.ts";
import { pruneDeliveries } from "../../src/catalog/webhooks/expire.ts";
import { pushEvents } from "../../src/catalog/webhooks/push.ts";
import { signatureHeaders } from "../../src/catalog/webhooks/signing.ts";
import { deliveries, webhooks } from "../../src/db/schema/webhooks.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { backUp, restored } from "../support/copies.ts";
import { commits } from "../support/history.ts";
import { startServer, useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { briefly, follow, newReceiver, newWebhook, push, signatureOf, skipWaits } from "./support.ts";

const server = useServer();

const SECRET = `whsec_${Buffer.alloc(24, "key").toString("base64")}`;
const snapshotsOf = (events, table = undefined) =>
  events.filter(({ data }) => !table || data.objectId === table.id).map(({ data }) => data.snapshotId);

async function scene(answer = undefined, on = server) {
  const table = await newTable(on);
  const receiver = await newReceiver(answer);
  return { table, receiver, hook: await newWebhook(on, receiver) };
}

describe("a delivery", () => {
  it("is the feed's event, signed, and is sent once", async () => {
    const table = await newTable(server, {}, server.admin, "订单");
    const receiver = await newReceiver();
    const hook = await newWebhook(server, receiver, { token: "for-the-receiver" });
    const next = await follow(server.admin);
    await table.commit();
    await push(server);
    await push(server);
    const [request] = receiver.requests;
    expect(receiver.taken).toEqual(await next());
    expect(request.headers).toMatchObject({
      "content-type": "application/cloudevents+json; charset=utf-8",
      authorization: "Bearer for-the-receiver",
      "webhook-id": request.event.id,
      "webhook-signature": signatureOf(hook.secret, request),
    });
    expect(await hook.deliveries()).toMatchObject([
      { number: 1, state: "delivered", attempts: 1, event: request.event, log: [{ status: 204 }] },
    ]);
    expect(await hook.read()).toMatchObject({ state: "active", pending: 0, hasToken: true });
  });

  it("is signed with the time of its attempt, in seconds", () => {
    const headers = signatureHeaders(SECRET, "id", 1_700_000_000_999, "{}");
    expect(headers["webhook-timestamp"]).toBe("1700000000");
    expect(headers["webhook-signature"]).toBe(signatureOf(SECRET, { headers, body: "{}" }));
  });

  it("follows no redirect", async () => {
    const elsewhere = await newReceiver();
    const { table, hook } = await scene(() => [307, { location: elsewhere.url }]);
    await table.commit();
    await push(server);
    expect(elsewhere.requests).toEqual([]);
    expect(await hook.read()).toMatchObject({ state: "failing", problem: expect.stringMatching(/307.*not followed/) });
  });

  it("passes the filter, under either name of a rename", async () => {
    const admin = await inNewCatalog(server.admin);
    const { catalog } = admin.path;
    const receiver = await newReceiver();
    const filter = { catalog, databases: ["whole"], tables: ["sales.fact_*", "sales.one"], types: ["table.*"] };
    await newWebhook(server, receiver, { filter });
    await newTable(server, {}, await newDatabase(server.admin, "whole"), "in_another_catalog");
    await newTable(server, {}, await newDatabase(admin, "whole"), "any");
    const sales = await newDatabase(admin, "sales");
    for (const name of ["fact_a", "one", "one_more"]) await newTable(server, {}, sales, name);
    const [source, destination] = ["one_more", "fact_b"].map((object) => ({ database: "sales", object }));
    await sales.call("renameTable", { body: { source, destination } });
    await push(server);
    expect(briefly(receiver.taken).sort()).toEqual([
      "table.created sales.fact_a",
      "table.created sales.one",
      "table.created whole.any",
      "table.renamed sales.one_more",
    ]);
  });
});

describe("a receiver that fails", () => {
  it("gets a table's events in order, after waits that double, while other tables' pass", async () => {
    const other = await newTable(server);
    const { table, receiver, hook } = await scene();
    receiver.answer = ({ data }) => (data.objectId === table.id && data.snapshotId === 2 ? 500 : 200);
    await commits(table, 3);
    await commits(other, 3);
    const waits = [];
    for (let tries = 0; tries < 3; tries++) {
      await skipWaits(server);
      await push(server);
      const [{ retryAt, log }] = await hook.deliveries("failing");
      waits.push(retryAt - log[0].time);
    }
    expect(waits.map((wait, at) => wait >= 1_000 * 2 ** at - 5)).toEqual([true, true, true]);
    expect([snapshotsOf(receiver.taken, table), snapshotsOf(receiver.taken, other)]).toEqual([[1], [1, 2, 3]]);
    expect(await hook.read()).toMatchObject({ state: "failing", problem: "The receiver answered 500.", pending: 2 });

    receiver.answer = () => 200;
    await hook.call("resumeWebhook");
    await push(server);
    expect(snapshotsOf(receiver.taken, table)).toEqual([1, 2, 3]);
    expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(6);
  });

  it("is not tried for every table, and gets all once it is back", async () => {
    const receiver = await newReceiver(() => 502);
    const hook = await newWebhook(server, receiver);
    for (let made = 0; made < 20; made++) await newDatabase(server.admin);
    await push(server);
    expect(receiver.requests).toHaveLength(8);
    receiver.answer = () => 200;
    await server.services.db.update(webhooks).set({ busyUntil: 0 });
    await push(server);
    expect([receiver.taken.length, (await hook.read()).pending]).toEqual([20, 0]);
  });

  it("is left alone for as long as it asks", async () => {
    const { table, receiver, hook } = await scene(() => [429, { "retry-after": "600" }]);
    await table.commit();
    await push(server);
    await newDatabase(server.admin);
    await push(server);
    expect(receiver.requests).toHaveLength(1);
    expect((await hook.deliveries("failing"))[0].retryAt).toBeGreaterThan(Date.now() + 300_000);
  });

  it("stops the webhook by answering 410, and loses nothing", async () => {
    const { table, receiver, hook } = await scene(() => 410);
    await commits(table, 2);
    await push(server);
    await skipWaits(server);
    await push(server);
    expect([receiver.requests.length, (await hook.read()).state]).toEqual([1, "stopped"]);
    const moved = await newReceiver();
    await hook.call("saveWebhook", { body: { url: moved.url } });
    await push(server);
    expect(snapshotsOf(moved.taken)).toEqual([1, 2]);
  });

  it("holds up no other webhook by hanging, and no shutdown", async () => {
    const { table, receiver: hanging, hook } = await scene(() => new Promise(() => {}));
    const receiver = await newReceiver();
    await newWebhook(server, receiver);
    const stopping = new AbortController();
    await table.commit();
    const turns = await pushEvents(server.services, stopping.signal);
    await Promise.race(turns);
    await table.commit();
    await push(server);
    expect(snapshotsOf(receiver.taken)).toEqual([1, 2]);
    await expect.poll(() => hanging.requests, { timeout: 30_000 }).toHaveLength(1);
    stopping.abort();
    await Promise.all(turns);
    hanging.answer = () => 200;
    await push(server);
    expect([snapshotsOf(hanging.taken), (await hook.read()).state]).toEqual([[1, 2], "active"]);
  });

  it("holds up no other table by hanging on one's event", async () => {
    const other = await newTable(server);
    const { table, receiver } = await scene();
    receiver.answer = ({ data }) => (data.objectId === table.id ? new Promise(() => {}) : 200);
    const stopping = new AbortController();
    await table.commit();
    const turn = push(server, stopping.signal);
    await expect.poll(() => receiver.requests, { timeout: 30_000 }).toHaveLength(1);
    await commits(other, 2);
    await push(server);
    await expect.poll(() => snapshotsOf(receiver.taken), { timeout: 30_000 }).toEqual([1, 2]);
    stopping.abort();
    await turn;
    // Its attempt had not ended, or it would be in the log.
    expect(await server.services.db.$count(deliveries, sql`state = 'pending' and attempts = 0`)).toBe(1);
  });

  it("is told apart from one that cannot be reached, whose address is not repeated", async () => {
    const hook = await newWebhook(server, { url: "http://127.0.0.1:1/path?key=hunter2" });
    expect((await hook.call("testWebhook")).problem).toMatch(/^The receiver could not be reached/);
    await newDatabase(server.admin);
    await push(server);
    const { entries } = await server.admin.call("listAuditEntries", { query: { resource: hook.path.name } });
    expect(entries).toMatchObject([{ operation: "saveWebhook", detail: { origin: "http://127.0.0.1:1" } }]);
    expect(JSON.stringify([entries, server.logs, await hook.deliveries()])).not.toMatch(/hunter2|whsec_/);
  });
});

it("is sent for by one replica at a time, and a stalled one is replaced without harm to the order", async () => {
  const other = await server.replica();
  let answerLate = (_status) => {};
  const { table, receiver, hook } = await scene(() => new Promise((resolve) => (answerLate = resolve)));
  await commits(table, 3);
  const first = push(server);
  await expect.poll(() => receiver.requests, { timeout: 30_000 }).toHaveLength(1);
  receiver.answer = () => 200;
  await push(other);
  expect(receiver.requests).toHaveLength(1);
  await skipWaits(server);
  await push(other);
  answerLate(200);
  await first;
  expect(snapshotsOf(receiver.requests.map(({ event }) => event))).toEqual([1, 1, 2, 3]);
  expect((await hook.read()).pending).toBe(0);
});

describe("an administrator", () => {
  it("pauses, skips an event that is refused, and sends it again later", async () => {
    const { table, receiver, hook } = await scene(({ data }) => (data.snapshotId === 1 ? 400 : 200));
    await hook.call("pauseWebhook");
    await commits(table, 2);
    await push(server);
    expect([receiver.requests, await hook.read()]).toMatchObject([[], { state: "paused", pending: 2 }]);
    await hook.call("resumeWebhook");
    await push(server);
    await hook.onDelivery("skipDelivery", 1);
    await push(server);
    expect(snapshotsOf(receiver.taken)).toEqual([2]);
    await expect(hook.onDelivery("skipDelivery", 2)).rejects.toThrow(/delivered already/);

    receiver.answer = () => 200;
    expect(await hook.onDelivery("resendDelivery", 1)).toMatchObject({ number: 3, state: "pending" });
    await push(server);
    expect(receiver.taken[1].id).toBe(receiver.requests[0].event.id);
    expect((await hook.deliveries()).map(({ state }) => state)).toEqual(["delivered", "delivered", "skipped"]);
    expect((await hook.read()).pending).toBe(0);
  });

  it("replays from a time, also from before the webhook was made", async () => {
    const table = await newTable(server);
    await table.commit();
    server.advance(60_000);
    onTestFinished(() => server.advance(-60_000));
    const since = server.services.now();
    await commits(table, 2);
    const receiver = await newReceiver();
    const hook = await newWebhook(server, receiver, { filter: { databases: [table.path.database] } });
    await push(server);
    expect(receiver.taken).toEqual([]);
    expect(await hook.call("replayWebhook", { body: { since } })).toMatchObject({ complete: true });
    await push(server);
    expect(snapshotsOf(receiver.taken)).toEqual([2, 3]);
  });

  it("keeps the secret through a change, and the token only at the same origin", async () => {
    const [receiver, elsewhere] = [await newReceiver(), await newReceiver()];
    const hook = await newWebhook(server, receiver, { secret: SECRET, token: "t" });
    for (const url of [`${receiver.url}/2`, elsewhere.url]) {
      expect((await hook.call("saveWebhook", { body: { url } })).secret).toBeUndefined();
      expect(await hook.call("testWebhook")).toMatchObject({ status: 204 });
    }
    const [[near], [far]] = [receiver.requests, elsewhere.requests];
    expect([near.path, near.headers.authorization, far.headers.authorization]).toEqual([
      "/hook/2",
      "Bearer t",
      undefined,
    ]);
    expect([far.event.type, far.headers["webhook-signature"]]).toEqual(["webhook.test", signatureOf(SECRET, far)]);
  });

  it.each([
    [{ url: "ftp://127.0.0.1/hunter2" }, /must have the form http/],
    [{ url: "http://user:hunter2@127.0.0.1/" }, /user name or a password/],
    [{ secret: "whsec_hunter2" }, /24 to 64 bytes/],
    [{ token: "hunter2\r\nx: y" }, /printable ASCII/],
    [{ filter: { types: ["partition.finished"] } }, /partition\.done/],
    [{ filter: { tables: ["orders"] } }, /DATABASE\.NAME/],
    [{ filter: { tables: ["*.orders"] } }, /only at its end/],
    [{ filter: { catalog: "typo" } }, /typo/],
  ])("is told what is wrong with %j", async (wrong, cause) => {
    const body = { url: "http://127.0.0.1:1/", ...wrong };
    const { message } = await server.admin.fail("saveWebhook", { path: { name: "wrong" }, body });
    expect(message).toMatch(cause);
    expect(message).not.toContain("hunter2");
  });
});

describe("what waits", () => {
  it("outlasts the audit log, and is not sent by a restored database until that takes over", async () => {
    const own = await startServer({ auditRows: 2 });
    onTestFinished(own.close);
    const { table, receiver, hook } = await scene(() => 503, own);
    await commits(table, 6);
    await maintainAuditLog(own.services);
    await push(own);
    await maintainAuditLog(own.services);
    expect(snapshotsOf((await table.call("listEvents")).events)).toEqual([5, 6]);
    receiver.answer = () => 200;
    await skipWaits(own);
    await push(own);
    expect(snapshotsOf(receiver.taken)).toEqual([1, 2, 3, 4, 5, 6]);
    expect((await hook.call("replayWebhook", { body: { since: 0 } })).complete).toBe(false);

    const copy = await restored(own, await backUp(own));
    await push(copy);
    expect(receiver.taken).toHaveLength(6);
    expect(await hook.via(copy).call("getWebhook")).toMatchObject({ state: "stopped", pending: 4 });
    await copy.admin.call("takeOverWarehouse", { body: { force: true } });
    await push(copy);
    expect(snapshotsOf(receiver.taken.slice(6), table)).toEqual([undefined, 5, 6]);
  });

  it("is given up after 7 days or a million newer events, which is counted until a replay", async () => {
    const { db } = server.services;
    const { table, receiver, hook } = await scene(() => 500);
    await commits(table, 3);
    await push(server);
    const age = (days) =>
      db
        .update(deliveries)
        .set({ queuedAt: sql`queued_at - ${days * 86_400_000}` })
        .where(sql`number = 1`);
    const counts = async () => {
      await pruneDeliveries(server.services);
      const { pending, expired } = await hook.read();
      return [pending, expired];
    };
    await age(6);
    await db.update(webhooks).set({ queued: 1_000_000 });
    expect(await counts()).toEqual([3, 0]);
    await age(2);
    expect(await counts()).toEqual([2, 1]);
    await db.update(webhooks).set({ queued: 1_000_002 });
    expect(await counts()).toEqual([1, 2]);
    expect((await measureBacklog(server.services)).webhooks).toMatchObject({ pending: 1, expired: 2 });

    receiver.answer = () => 200;
    await hook.call("replayWebhook", { body: { since: (await hook.read()).expiredSince } });
    await skipWaits(server);
    await push(server);
    expect(snapshotsOf(receiver.taken, table).filter(Boolean)).toEqual([3, 1, 2, 3]);
    expect(await counts()).toEqual([0, 0]);
  });
});
