import { eq } from "drizzle-orm";
import { PgPreparedQuery } from "drizzle-orm/pg-core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { tables } from "../../src/db/schema/tables.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { grant, revoke, statusOf } from "../access/grants.ts";
import { postgresUrl } from "../support/database.ts";
import { countedTable } from "../support/long-history.ts";
import { countedCatalog } from "../support/round-trips.ts";
import { useServer } from "../support/server.ts";
import { added, newTable, snapshot } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer();

/** Until the current test ends. `before` may hold a statement back. */
function watchStatements(before = async () => {}) {
  const sent = [];
  const { queryWithCache } = PgPreparedQuery.prototype;
  const spy = vi.spyOn(PgPreparedQuery.prototype, "queryWithCache").mockImplementation(async function (...args) {
    const [text, [json]] = args;
    const kind = /^with "(recorded|finalised)"/.exec(text)?.[1];
    const statement = { kind, commits: kind && JSON.parse(json).length };
    sent.push(statement);
    await before(statement);
    return queryWithCache.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  return sent;
}

/**
 * Sends the commits so that all but the first share each statement: the first one's are held back until the others have
 * had to wait, on a replica that never tires of waiting.
 */
async function together(prepare) {
  const arrivals = { count: 0 };
  const sleep = (milliseconds) => (milliseconds < 100 ? Promise.resolve() : new Promise(() => {}));
  const newId = () => {
    arrivals.count++;
    return crypto.randomUUID();
  };
  const replica = await server.replica({ sleep, newId });
  const commits = await prepare(replica.admin);
  arrivals.count = 0;
  // A commit takes one id for its request, and one for its lease.
  const allWaiting = () => vi.waitUntil(() => arrivals.count >= 2 * commits.length, { timeout: 30_000 });
  const sent = watchStatements(({ kind }) => kind === "recorded" && allWaiting());
  const sending = [commits[0].table.send(commits[0].body)];
  await vi.waitUntil(() => sent.some(({ kind }) => kind === "recorded"), { timeout: 30_000 });
  sending.push(...commits.slice(1).map(({ table, body }) => table.send(body)));
  const sizes = (wanted) => sent.filter(({ kind }) => kind === wanted).map(({ commits }) => commits);
  return { commits, sending, sizes };
}

async function ready(api, files = 1, schema = {}, spec = {}) {
  const table = await newTable(server, schema, api);
  await table.commit([added(spec)]);
  return { table, body: await table.nextCommit([added(spec, files)]) };
}

describe("commits to different tables that arrive together", () => {
  it("share statements, and each gets its own head, statistics, partitions, audit entry and undo", async () => {
    const { commits, sending, sizes } = await together((api) =>
      Promise.all(
        Array.from({ length: 8 }, (_, at) =>
          at % 2 ? ready(api, at + 1, { partitionKeys: ["dt"] }, { dt: "same" }) : ready(api, at + 1),
        ),
      ),
    );
    expect(await Promise.all(sending)).toEqual(Array(8).fill(true));
    expect(sizes("recorded")).toEqual([1, 7]);
    expect(sizes("finalised").reduce((sum, size) => sum + size)).toBe(8);

    for (const [at, { table, body }] of commits.entries()) {
      const filesByPartition = async () =>
        (await table.call("listPartitions")).partitions.map((each) => each.fileCount);
      expect(await table.via(server).call("getLatestSnapshot")).toEqual({ snapshot: await table.latest() });
      expect(await table.latest()).toMatchObject({ snapshot: body.snapshot, fileCount: at + 2 });
      if (at % 2) expect(await filesByPartition()).toEqual([at + 2]);
      await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 1 } } });
      expect((await table.latest()).fileCount).toBe(1);
      if (at % 2) expect(await filesByPartition()).toEqual([1]);
      const resource = `${table.path.database}.${table.path.table}`;
      const { entries } = await server.admin.call("listAuditEntries", {
        query: { resource, operation: "commitTable" },
      });
      expect(entries).toHaveLength(2);
    }
  });

  it("land though one of them fails the statement, having been refused before", async () => {
    const { sending } = await together(async (api) => {
      const [first, second, third] = await Promise.all([ready(api), ready(api), ready(api)]);
      const early = await second.table.nextCommit([], { id: 3 });
      early.baseSnapshotUuid = second.body.snapshot.uuid;
      expect([await second.table.send(early), await second.table.send(second.body)]).toEqual([false, true]);
      return [first, { table: second.table, body: early }, third];
    });
    expect(await Promise.all(sending)).toEqual([true, false, true]);
  });

  it.runIf(postgresUrl)("do not wait for the one whose row another transaction has locked", async () => {
    const lock = {};
    const { sending } = await together(async (api) => {
      const commits = await Promise.all([ready(api), ready(api), ready(api)]);
      await new Promise((locked) => {
        lock.ended = server.services.db.transaction(async (tx) => {
          await tx.select().from(tables).where(eq(tables.id, commits[1].table.id)).for("update");
          await new Promise((release) => locked(Object.assign(lock, { release }) && undefined));
        });
      });
      return commits;
    });
    expect([await sending[0], await sending[2]]).toEqual([true, true]);
    lock.release();
    expect([await lock.ended, await sending[1]]).toEqual([undefined, true]);
  });
});

it.runIf(postgresUrl)(
  "a cached read shows a change whose transaction was running when it was last confirmed",
  async () => {
    const table = await newTable(server);
    const location = async () => (await table.call("getTable")).path;
    const before = await location();
    await server.services.db.transaction(async (tx) => {
      await tx
        .update(tables)
        .set({ location: `${before}-moved` })
        .where(eq(tables.id, table.id));
      // A later transaction ends first, so that the highest finished id stays the same when this one ends.
      await newTable(server);
      expect([await location(), await location(), await location()]).toEqual([before, before, before]);
    });
    expect(await location()).toBe(`${before}-moved`);
  },
);

describe.skipIf(postgresUrl)("the embedded database's only client", () => {
  it("asks nothing for a read and two statements for a commit, whatever is committed to other tables", async () => {
    const [table, other] = [await newTable(server), await newTable(server)];
    for (const each of [table, other, table, other]) await each.commit();
    await table.call("getTable");
    const sent = watchStatements();
    await other.commit();
    const { snapshot } = await table.commit();
    expect([(await table.latest()).snapshot, (await table.call("getTable")).id]).toEqual([snapshot, table.id]);
    expect(sent.map(({ kind }) => kind)).toEqual(["recorded", "finalised", "recorded", "finalised"]);
  });

  it("honours an alter, a revocation and a drop in the very next request", async () => {
    const table = await newTable(server);
    const user = await newUser(server);
    await grant(table, "DATABASE_ALL", "SELECT", user);
    const read = () => table.as(user.token).call("getTable");
    await read().then(read);
    await table.alter({ action: "updateComment", comment: "new" });
    expect((await read().then(read)).schema.comment).toBe("new");
    await revoke(table, "DATABASE_ALL", "SELECT", user);
    expect(await statusOf(read())).toBe(403);
    await table.commit();
    await table.call("dropTable");
    expect(await statusOf(table.call("getTable"))).toBe(404);
  });
});

describe("a commit on an object store", () => {
  async function written() {
    const counted = await countedCatalog(server);
    const table = await newTable(server, {}, counted.api);
    for (const _ of [1, 2]) await table.commit();
    return { ...counted, table };
  }

  it.each([0, 1_500, 5_000, 60_000])("takes two round trips, %i ms after the last", async (pause) => {
    const { table, count, clock } = await written();
    clock.time += pause;
    const { result: body } = await count(async () => {
      const next = await table.nextCommit();
      // As long as the writer takes for its manifest lists.
      await table.call("getSnapshot", { path: { version: "1" } });
      return next;
    });
    const { result, waves } = await count(() => table.send(body));
    expect([result, waves.map((wave) => wave.filter((call) => call.startsWith("PUT")))]).toEqual([
      true,
      [[expect.stringMatching(/^PUT .*snapshot-3$/)], [expect.stringMatching(/^PUT .*LATEST$/)]],
    ]);
  });

  it("takes two in a long run of commits that ask for no head, and goes on checking", async () => {
    const { table, count } = await written();
    const calls = [];
    let body = await table.nextCommit();
    for (let id = 4; id < 40; id++) {
      const { result, waves } = await count(() => table.send(body));
      expect([result, waves.length]).toEqual([true, 2]);
      calls.push(...waves.flat());
      body = {
        ...body,
        baseSnapshotUuid: body.snapshot.uuid,
        snapshot: { ...body.snapshot, id, uuid: crypto.randomUUID() },
      };
    }
    expect(calls.filter((call) => call.startsWith("GET"))).toHaveLength(36);
  });

  it.each([
    [9, "1"],
    [4, "4"],
  ])("is taken back if a writer went on to %i and expired its id since the last check", async (newest, earliest) => {
    const { main, count, put, keyOf, text, fake, snapshotIds } = await countedTable(server);
    await main.commit();
    const body = await main.nextCommit();
    put(`snapshot/snapshot-${newest}`, stringifyJson(snapshot(newest)));
    put("snapshot/LATEST", String(newest));
    put("snapshot/EARLIEST", earliest);
    for (const id of [1, 2]) fake.objects.delete(keyOf(`snapshot/snapshot-${id}`));
    const { result, waves } = await count(() => main.fail("commitTable", { body }));
    expect(waves[0]).toContainEqual(expect.stringMatching(/^PUT .*snapshot-3$/));
    expect([result.status, snapshotIds("main"), text("snapshot/LATEST")]).toEqual([500, [newest], String(newest)]);
    expect((await main.latest()).snapshot.id).toBe(newest);
  });

  it("stays if another writer may have built on it, and expired only the head before it", async () => {
    const { main, put, keyOf, fake, snapshotIds } = await countedTable(server);
    await main.commit();
    const body = await main.nextCommit();
    put("snapshot/snapshot-4", stringifyJson(snapshot(4)));
    put("snapshot/EARLIEST", "3");
    for (const id of [1, 2]) fake.objects.delete(keyOf(`snapshot/snapshot-${id}`));
    expect([await main.send(body), snapshotIds("main")]).toEqual([true, [3, 4]]);
  });

  it("writes nothing where the head has been missing for two seconds", async () => {
    const { table, count, clock, fake } = await written();
    const body = await table.nextCommit();
    for (const key of [...fake.objects.keys()].filter((key) => key.endsWith("snapshot-2"))) fake.objects.delete(key);
    clock.time += 2_000;
    const { result, waves } = await count(() => table.fail("commitTable", { body }));
    expect([result.status, waves.flat().filter((call) => call.startsWith("PUT"))]).toEqual([503, []]);
  });
});
