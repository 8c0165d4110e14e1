import { expect, onTestFinished, test } from "vitest";
import { audit } from "../../src/catalog/core/audit.ts";
import { flushRefusals } from "../../src/catalog/core/refusals.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { auditEntries } from "../../src/db/schema/audit.ts";
import { postgresUrl } from "../support/database.ts";
import { startServer, useServer } from "../support/server.ts";
import { newDatabase, uniqueName } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer();
const list = (query = {}, { admin } = server) => admin.call("listAuditEntries", { query });
const names = ({ entries }) => entries.map(({ resourceName }) => resourceName);

function entry(operation, resourceName, more = {}) {
  const time = server.services.now();
  return { time, actor: "admin", operation, outcome: "changed", resourceName, requestId: "r", detail: "{}", ...more };
}

test("a change, an issued token and a refusal each say who, what, when and in which request", async () => {
  const { cursor } = await list();
  const before = server.services.now();
  const user = await newUser(server);
  const { database } = (await newDatabase(server.admin)).path;
  const refused = await user.api.raw("DELETE", `/v1/default/databases/${database}`);
  await server.admin.as("wrong").fail("listDatabases");

  const { entries } = await list({ cursor: cursor ?? undefined });
  const onDatabase = { catalog: "default", resourceType: "DATABASE", resourceName: database };
  expect(entries).toMatchObject([
    { actor: "admin", operation: "createUser", outcome: "changed", resourceName: user.name },
    { actor: "admin", operation: "createToken", outcome: "issued", detail: { id: user.tokenId } },
    { actor: "admin", operation: "createDatabase", outcome: "changed", ...onDatabase },
    { actor: user.name, outcome: "refused", requestId: refused.headers.get("x-request-id"), ...onDatabase },
    { actor: null, operation: "listDatabases", catalog: "default", detail: { path: "/v1/default/databases" } },
  ]);
  for (const { time } of entries) expect(time).toBeGreaterThanOrEqual(before);
});

test("each filter keeps its own entries, in either order, a page at a time", async () => {
  const operation = uniqueName("op");
  const time = server.services.now();
  await server.services.db
    .insert(auditEntries)
    .values([
      entry(operation, "a", { time, actor: "ada" }),
      entry(operation, "b", { time: time + 1, outcome: "issued" }),
      entry("other", "x", { time: time + 1 }),
      entry(operation, "c", { time: time + 2, catalog: "lake" }),
    ]);
  const found = async (query) => names(await list({ operation, ...query })).join("");
  const filters = [{ actor: "ada" }, { outcome: "issued" }, { catalog: "lake" }, { resource: "b" }];
  expect(await Promise.all(filters.map(found))).toEqual(["a", "b", "c", "b"]);
  expect([await found({ since: time + 1 }), await found({ until: time + 1 })]).toEqual(["bc", "a"]);
  for (const [order, first, second] of [
    ["asc", "ab", "c"],
    ["desc", "cb", "a"],
  ]) {
    const page = await list({ operation, order, maxResults: 2 });
    expect([names(page).join(""), await found({ order, cursor: page.cursor })]).toEqual([first, second]);
  }
});

test.each(["x", "-1", "999999999"])("the cursor %j is refused", async (cursor) => {
  expect((await server.admin.fail("listAuditEntries", { query: { cursor } })).status).toBe(400);
});

test.runIf(postgresUrl)("an entry that commits after a later one was read is still delivered", async () => {
  const operation = uniqueName("op");
  const { db } = server.services;
  const cursor = await db.transaction(async (tx) => {
    await audit(tx, entry(operation, "slow"));
    await audit(db, entry(operation, "quick"));
    const page = await list({ operation });
    expect(names(page)).toEqual(["quick"]);
    return page.cursor;
  });
  expect(names(await list({ operation, cursor }))).toEqual(["slow"]);
});

test("followers on two replicas get every committed entry once, in the same order, while writers race", async () => {
  const operation = uniqueName("op");
  const replicas = [server, await server.replica()];
  const committed = [];
  let writing = true;

  async function write(writer) {
    for (let turn = 0; turn < 25; turn++) {
      const name = `${writer}/${turn}`;
      const undone = turn % 7 === 3;
      const transaction = server.services.db.transaction(async (tx) => {
        await audit(tx, entry(operation, name));
        await server.services.sleep((writer * 5 + turn * 3) % 11);
        if (undone) tx.rollback();
      });
      if (undone) await expect(transaction).rejects.toThrow();
      else committed.push(await transaction.then(() => name));
    }
  }
  async function follow(replica) {
    const seen = [];
    let cursor: string | undefined;
    for (let drained = false; !drained; ) {
      const finished = !writing;
      const page = await list({ operation, cursor, maxResults: 20 }, replica);
      seen.push(...names(page));
      cursor = page.cursor ?? undefined;
      drained = finished && page.entries.length === 0;
    }
    return seen;
  }

  const following = Promise.all(replicas.map(follow));
  await Promise.all([0, 1, 2, 3, 4, 5].map(write)).finally(() => {
    writing = false;
  });
  const [first, second] = await following;
  expect(first.toSorted()).toEqual(committed.toSorted());
  expect(second).toEqual(first);
});

test("a refusal's entry is small, whatever the request held", async () => {
  await server.admin.as("wrong").raw("POST", `/v1/${"c".repeat(3_000)}/databases/${"d".repeat(3_000)}`, "{}");
  const [anonymous] = (await list({ operation: "alterDatabase", order: "desc" })).entries;
  expect(anonymous.catalog).toMatch(/^c+$/);
  expect(JSON.stringify(anonymous).length).toBeLessThan(2_000);
});

test("a flood is counted in full but written in part, and leaves room for a user's refusal", async () => {
  let time = server.services.now();
  const replica = await server.replica({ now: () => time });
  const user = await newUser(replica);
  const { cursor } = await list();
  const flood = (size) => Promise.all(Array.from({ length: size }, () => replica.admin.as("wrong").fail("getCaller")));
  for (let round = 0; round < 5; round++) await flood(50);
  await user.api.fail("listUsers");
  time += 60_000;
  await sweep(replica.services);

  const { entries } = await list({ cursor });
  expect(entries.filter(({ operation }) => operation === "getCaller")).toHaveLength(200);
  expect(entries.slice(200)).toMatchObject([
    { actor: user.name, operation: "listUsers" },
    { actor: null, operation: "countRefusals", detail: { count: 50 } },
  ]);
  await flood(1);
  await flushRefusals(replica.services);
  expect((await list({ cursor: entries.at(-1).cursor })).entries).toMatchObject([{ operation: "getCaller" }]);
});

test("the log is cut by rows, where refusals push out only their own kind, and by age", async () => {
  const small = await startServer({ auditRows: 20, auditDays: 2 });
  onTestFinished(small.close);
  const add = (count, prefix, more) =>
    small.services.db
      .insert(auditEntries)
      .values(Array.from({ length: count }, (_, n) => entry("op", prefix + n, more)));
  await add(20, "change", {});
  await add(3, "user", { outcome: "refused" });
  await add(5_100, "stranger", { outcome: "refused", actor: "" });
  await sweep(small.services);
  const changes = Array.from({ length: 16 }, (_, n) => `change${n + 4}`);
  const kept = await list({}, small);
  expect(names(kept)).toEqual([...changes, "user1", "user2", "stranger5098", "stranger5099"]);

  // A replica's own clock does not count.
  small.advance(100 * 24 * 3_600_000);
  const age = (hours) => small.services.db.update(auditEntries).set({ time: Date.now() - hours * 3_600_000 });
  await age(47);
  await sweep(small.services);
  expect(names(await list({}, small))).toEqual(names(kept));
  await age(49);
  await sweep(small.services);
  expect(names(await list({}, small))).toEqual([]);
  await small.admin.call("createUser", { body: { name: "later" } });
  expect(names(await list({ cursor: kept.cursor }, small))).toEqual(["later"]);
});
