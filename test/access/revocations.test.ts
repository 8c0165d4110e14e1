import { EventEmitter, once } from "node:events";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { serverState } from "../../src/db/schema/server.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { KINDS } from "./credentials.ts";
import { grant, statusOf } from "./grants.ts";
import { ENGINE_DRIVERS } from "./walk/engines.ts";
import { RULES } from "./walk/rules.ts";

const server = useServer({ engineDrivers: ENGINE_DRIVERS });
const other = { url: "" };
beforeAll(async () => void Object.assign(other, await server.replica()));

async function statementsOf(work) {
  const logged = vi.spyOn(server.platform.db.session.logger, "logQuery");
  await work();
  const count = logged.mock.calls.length;
  logged.mockRestore();
  return count;
}

/** A table and a user who may read it. */
async function readable() {
  const [table, user] = [await newTable(server), await newUser(server)];
  await grant(table, "TABLE", "SELECT", user);
  return { user, path: table.path };
}

describe.each(KINDS)("$kind", ({ kind, issue }) => {
  test("revoking one's own costs other callers no statement, on any replica", async () => {
    const { user, path } = await readable();
    const revoker = await newUser(server);
    const held = await issue(server.admin, user.name);
    const read = () => statementsOf(() => held.at(server).call("getTable", { path }));
    const readElsewhere = () => statementsOf(() => held.at(other).call("getTable", { path }));
    expect(Math.min(await read(), await readElsewhere())).toBeGreaterThan(3);
    for (const warm of [read, readElsewhere]) await warm();

    for (let round = 0; round < 20; round++) {
      const own = await issue(revoker.api, revoker.name);
      await revoker.api.call(`revoke${kind}`, { path: own.path });
      expect([await read(), await readElsewhere()]).toEqual([1, 1]);
    }
  });

  test("each revocation holds from the next request on, whichever statement that begins with", async () => {
    const { user, path } = await readable();
    const requests = [["getCaller"], ["getTable", { path }], ["commitTable", { path, body: {} }]];
    for (const request of requests) {
      const [revoked, kept] = [await issue(user.api, user.name), await issue(user.api, user.name)];
      for (const { at } of [revoked, kept, revoked]) await at(other).call("getTable", { path });
      await user.api.call(`revoke${kind}`, { path: revoked.path });
      expect(await statusOf(revoked.at(other).call(...request))).toBe(401);
      expect(await statusOf(kept.at(other).call("getTable", { path }))).toBe(200);
    }
  });
});

test("a replica that was idle while many users revoked refuses each of their tokens", async () => {
  const users = [];
  for (let count = 0; count < 20; count++) users.push(await newUser(server));
  const statuses = () => Promise.all(users.map(({ api }) => statusOf(api.via(other).call("getCaller"))));
  const revoke = ({ api, name, tokenId }) => api.call("revokeToken", { path: { name, tokenId } });
  expect(await statuses()).toEqual(Array(20).fill(200));

  for (const user of users.slice(0, 10)) await revoke(user);
  expect(await statuses()).toEqual([...Array(10).fill(401), ...Array(10).fill(200)]);
  for (const user of users.slice(10)) await revoke(user);
  expect(await statuses()).toEqual(Array(20).fill(401));
});

test("a revocation that overtakes the check of a key keeps that key from being cached", async () => {
  const user = await newUser(server);
  const signals = new EventEmitter();
  const replica = await server.replica();
  const { open } = replica.services.secrets;
  vi.spyOn(replica.services.secrets, "open").mockImplementationOnce(async (sealed) => {
    signals.emit("checking");
    await once(signals, "revoked");
    return open(sealed);
  });
  const key = await KINDS[1].issue(user.api, user.name);

  const early = statusOf(key.at(replica).call("getCaller"));
  await once(signals, "checking");
  await user.api.call("revokeAccessKey", { path: key.path });
  expect(await statusOf(key.at(replica).call("getCaller"))).toBe(401);
  signals.emit("revoked");
  expect(await early).toBe(200);
  expect(await statusOf(key.at(replica).call("getCaller"))).toBe(401);
});

test("no request of a user without grants begins an epoch, whether it succeeds or not", async () => {
  const epoch = async () => (await server.platform.db.select().from(serverState))[0].epoch;
  const scenes = new Map();
  const stranger = await newUser(server);
  for (const [operation, rules] of Object.entries(RULES)) {
    for (const rule of [rules].flat()) {
      // The user of a stage may have revoked their token in an earlier request.
      if (!scenes.has(rule.on) || scenes.get(rule.on).user) scenes.set(rule.on, await rule.on(server));
      const scene = scenes.get(rule.on);
      const [path, query, body] = [rule.path, rule.query, rule.body].map((part) =>
        typeof part === "function" ? part(scene) : part,
      );
      const before = await epoch();
      for (const { token } of [stranger, scene.user ?? []].flat()) {
        await statusOf(scene.admin.as(token).call(operation, { path, query, body }));
      }
      expect(await epoch(), operation).toBe(before);
    }
  }
});
