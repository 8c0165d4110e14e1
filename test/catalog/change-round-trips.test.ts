import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { recoverTables } from "../../src/catalog/changes/recovery-sweep.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { StorageError } from "../../src/storage/store.ts";
import { failure } from "../storage/fake-s3.ts";
import { branchAt, commits, forward, rollBack } from "../support/history.ts";
import { countedTable, upTo } from "../support/long-history.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newTable } from "../support/tables.ts";
import { endLeases } from "../support/time.ts";

const server = useServer({ storage: undefined });

const widest = (waves) => Math.max(...waves.map((wave) => wave.length));

it("makes each small change in a few round trips", async () => {
  const { main, count } = await countedTable(server);
  const identifier = { database: main.path.database, object: "other" };
  const requests = [
    ["createTable", { body: { identifier, schema: { fields: FIELDS } } }, 2],
    ["alterTable", { body: { changes: [{ action: "setOption", key: "a", value: "b" }] } }, 4],
    ["createTag", { body: { tagName: "v" } }, 5],
    ["createBranch", { body: { branch: "tagged", fromTag: "v" } }, 11],
    ["createBranch", { body: { branch: "empty" } }, 8],
    ["listTags", {}, 2],
    ["listSchemas", {}, 3],
    ["listConsumers", {}, 2],
    ["dropBranch", { path: { branch: "tagged" } }, 11],
    ["deleteTag", { path: { tag: "v" } }, 5],
    ["dropTable", {}, 4],
  ];
  const counted = [];
  for (const [operation, request] of requests)
    counted.push([operation, request, (await count(() => main.call(operation, request))).roundTrips]);
  expect(counted).toEqual(requests);
});

it("fast-forwards, lists, rolls back and renames 360 snapshots, many at a time", async () => {
  const { main, count, grow, snapshotIds, text } = await countedTable(server);
  await grow("main", 40);
  await grow("b", 360);
  const forwarded = await count(() => forward(main, "b"));
  expect(forwarded.roundTrips).toBeLessThanOrEqual(56);
  expect(widest(forwarded.waves)).toBeLessThanOrEqual(65);
  const onBranch = upTo(360).map((id) => text(`branch/branch-b/snapshot/snapshot-${id}`));
  expect(snapshotIds("main").map((id) => text(`snapshot/snapshot-${id}`))).toEqual(onBranch);
  expect([text("snapshot/EARLIEST"), text("snapshot/LATEST")]).toEqual(["1", "360"]);

  const listed = await count(() => main.call("listSnapshots"));
  expect(listed.result.snapshots.map(({ id }) => id)).toEqual(upTo(360).reverse());
  expect(listed.roundTrips).toBeLessThanOrEqual(10);

  for (const id of [300, 2]) {
    expect((await count(() => rollBack(main, id))).roundTrips).toBeLessThanOrEqual(17);
    expect(snapshotIds("main")).toEqual(upTo(id));
  }

  const renamed = await count(() => main.call("renameBranch", { path: { branch: "b" }, body: { toBranch: "c" } }));
  expect(renamed.roundTrips).toBeLessThanOrEqual(30);
  expect([snapshotIds("b"), snapshotIds("c")]).toEqual([[], upTo(360)]);
});

it("rolls back among 3,000 tags, though that takes longer than a hold lasts", async () => {
  const sleepers = new Set();
  let elapsed = 0;
  let lastWave: number | undefined;
  const sleep = (milliseconds) => new Promise((wake) => sleepers.add({ until: elapsed + milliseconds, wake }));
  const { main, count, grow, put, text, names, services } = await countedTable(server, { platform: { sleep } });
  await grow("main", 3);
  for (const number of upTo(3_000)) put(`tag/tag-t${number}`, text(`snapshot/snapshot-${1 + (number % 3)}`));

  /** Each round trip takes 50 ms by the database's clock too, and the sweep clears a hold as soon as it has expired. */
  async function passTime() {
    elapsed += 50;
    // The time that this machine really took is given back.
    const [before, now] = [lastWave ?? Date.now(), Date.now()];
    lastWave = now;
    const aged = { leaseUntil: sql`${tables.leaseUntil} - 50 + ${now - before}` };
    await services.db.update(tables).set(aged).where(eq(tables.id, main.id));
    for (const sleeper of sleepers) if (sleeper.until <= elapsed && sleepers.delete(sleeper)) sleeper.wake();
    await recoverTables(services);
  }
  const { result, roundTrips, waves } = await count(() => rollBack(main, 2), passTime);
  expect(result.deletedTags).toHaveLength(1_001);
  expect(names("tag").filter((name) => /^tag-t\d/.test(name))).toHaveLength(2_000);
  expect(roundTrips).toBeLessThanOrEqual(70);
  expect(widest(waves)).toBeLessThanOrEqual(65);
});

it("pins a branch of an earlier release without a round trip for each tag", async () => {
  const { main, count, grow, put, text, names, fake, keyOf, services } = await countedTable(server);
  for (const branch of ["main", "b"]) await grow(branch, 100);
  for (const id of upTo(100)) put(`tag/tag-t${id}`, text(`snapshot/snapshot-${id}`));
  const [pin] = names("tag").filter((name) => name.includes("-pin-"));
  for (const folder of ["tag", "branch/branch-b/tag"]) fake.objects.delete(keyOf(`${folder}/${pin}`));
  await services.db.update(tables).set({ pinsDue: true }).where(eq(tables.id, main.id));
  const { roundTrips } = await count(() => main.call("deleteTag", { path: { tag: "b" } }));
  expect(names("tag")).toContain(pin);
  expect(roundTrips).toBeLessThanOrEqual(64);
});

describe("snapshots that are copied together", () => {
  async function branched(more = {}) {
    const table = await countedTable(server);
    await table.grow("main", 7);
    await table.grow("b", 12, more);
    return table;
  }

  /** Makes the fast-forward, and gives each state of main in which an engine would have found a gap or no head. */
  async function faultsSeen({ main, count, fake, snapshotIds, text }, afterCall = () => {}) {
    const faults = [];
    fake.intercept = (request, serve) => {
      const reply = serve();
      afterCall(request);
      const [ids, hinted] = [snapshotIds("main"), Number(text("snapshot/LATEST") ?? 0)];
      const head = hinted > 0 && !ids.includes(hinted + 1) ? hinted : ids.at(-1);
      if (head && !upTo(head, Math.min(ids[0], head)).every((id) => ids.includes(id))) faults.push({ ids, hinted });
      return reply;
    };
    await count(() => forward(main, "b"));
    return faults;
  }

  it("never show an engine a gap, or a head that has no file", async () => {
    const table = await branched();
    expect(await faultsSeen(table)).toEqual([]);
    expect(table.snapshotIds("main")).toEqual(upTo(12));
  });

  it("show none either if the first of them has expired meanwhile", async () => {
    const table = await branched();
    const expire = ({ method, path }) =>
      method === "PUT" &&
      path === table.keyOf("schema/schema-0") &&
      table.fake.objects.delete(table.keyOf("branch/branch-b/snapshot/snapshot-1"));
    expect(await faultsSeen(table, expire)).toEqual([]);
    expect([table.snapshotIds("main"), table.text("snapshot/EARLIEST")]).toEqual([upTo(12, 2), "2"]);
  });

  it("are copied whole, and four at a time, if they are large", async () => {
    const { main, count, text } = await branched({ properties: { note: "x".repeat(70_000) } });
    const { waves } = await count(() => forward(main, "b"));
    expect(widest(waves.filter(([call]) => call.startsWith("PUT")))).toBe(4);
    expect(text("snapshot/snapshot-5")).toBe(text("branch/branch-b/snapshot/snapshot-5"));
  });

  it("are finished by the next request after one was refused", async () => {
    const { main, fake, keyOf, snapshotIds } = await branched();
    fake.intercept = ({ method, path }, serve) =>
      method === "PUT" && path === keyOf("snapshot/snapshot-9") ? failure(403, "AccessDenied") : serve();
    expect((await main.fail("forwardBranch", { path: { branch: "b" }, body: {} })).status).toBe(500);
    fake.intercept = (_, serve) => serve();
    expect((await main.latest()).snapshot.id).toBe(12);
    expect(snapshotIds("main")).toEqual(upTo(12));
  });
});

it("gives a disk four writes at a time", async () => {
  const main = await newTable(server);
  await main.commit();
  await commits(await branchAt(main, main, "b", 1), 8);
  const disk = diskStore();
  const writing = { now: 0, most: 0 };
  const write = (...put) => {
    writing.most = Math.max(writing.most, ++writing.now);
    return disk.write(...put).finally(() => writing.now--);
  };
  await forward(main.via(await server.replica({ disk: { ...disk, write } })), "b");
  expect(writing.most).toBe(4);
});

it.each([
  ["all are refused: 503, and the change is given up", ["no", "no"], 503, "released"],
  ["one lands and one is refused: 500, and anyone may go on", ["no", "lands"], 500, "yielded"],
  ["one is refused and one may yet land: 500, and the lease stays", ["no", "unknown"], 500, "kept"],
])("of a change's first writes, %s", async (_, fates, status, lease) => {
  const table = await newTable(server);
  await table.alter({ action: "setOption", key: "a", value: "b" });
  const disk = diskStore();
  const write = async (location, content) => {
    const fate = fates[Number(location.at(-1))];
    if (fate !== "no") await disk.exists(location);
    if (fate !== "lands") throw new StorageError("It failed.", fate);
    await disk.write(location, content);
  };
  const faulty = table.via(await server.replica({ disk: { ...disk, write } }));
  expect((await faulty.fail("createBranch", { body: { branch: "b" } })).status).toBe(status);
  const [{ leaseUntil }] = await server.services.db.select().from(tables).where(eq(tables.id, table.id));
  expect(leaseUntil === null ? "released" : leaseUntil === 0 ? "yielded" : "kept").toBe(lease);

  await endLeases(server);
  expect((await table.call("listBranches")).branches).toEqual(status === 500 ? ["b"] : []);
});
