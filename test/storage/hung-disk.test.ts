import fs from "node:fs";
import { Worker } from "node:worker_threads";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BUSY_READS, isReaderHeldUp, smallRead } from "../../src/runtime/disk/small-reads.ts";
import { SPARE_THREADS } from "../../src/runtime/disk/spare-process.ts";
import { ThreadShares } from "../../src/runtime/disk/thread-shares.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { build } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { bytes, readText } from "./store-contract.ts";

const range = (length) => Array.from({ length }, (_, at) => at);

/** In this process, listing the directory does not return until `recover` is called. */
function hang(directory) {
  const { readdir } = fs.promises;
  const disk = { calls: 0, recover: () => {} };
  const recovered = new Promise<void>((resolve) => {
    disk.recover = resolve;
  });
  const spy = vi.spyOn(fs.promises, "readdir").mockImplementation(async (path, options) => {
    if (path === directory) {
      disk.calls++;
      await recovered;
    }
    return readdir(path, options);
  });
  onTestFinished(() => {
    disk.recover();
    spy.mockRestore();
  });
  return disk;
}

test("hung calls leave a thread of Node's pool, nothing starts late, and other tables go on", async () => {
  await build();
  const path = scratchDirectory();
  const [root, store, impatient] = [`file://${path}`, diskStore(), diskStore(50)];
  const disk = hang(`${path}/hung`);
  const calls = Promise.allSettled([
    ...range(20).map(() => impatient.list(`${root}/hung`)),
    impatient.create(`${root}/late`, bytes("")),
  ]);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
  for (const { reason } of await calls)
    expect(reason).toMatchObject({ applied: "no", message: expect.stringContaining("did not answer within 50 ms") });

  // The abandoned calls still hold their threads, so all of this is done by the spare process.
  expect(await store.create(`${root}/other/1`, bytes("first"))).toBe(true);
  expect(await store.create(`${root}/other/1`, bytes("second"))).toBe(false);
  await store.write(`${root}/other/LATEST`, bytes("1"));
  expect(await readText(store, `${root}/other/1`)).toBe("first");
  expect(await store.read(`${root}/other/2`, 1)).toBeUndefined();
  expect((await store.listSizes(`${root}/other`)).files.get("LATEST")).toBe(1);
  await expect(store.write(`${root}/other/1/below`, bytes(""))).rejects.toMatchObject({ isBadLocation: true });
  expect(await store.deleteTree(`${root}/other`)).toBe(true);
  expect(disk.calls).toBe(3);

  disk.recover();
  await store.write(`${root}/hung/file`, bytes(""));
  expect((await store.list(`${root}/hung`)).files).toEqual(["file"]);
  expect(fs.readdirSync(path)).toEqual(["hung"]);
});

describe("the worker for small reads", () => {
  async function filesOnDisk() {
    await build();
    const path = scratchDirectory();
    fs.writeFileSync(`${path}/small`, "text");
    fs.writeFileSync(`${path}/large`, "x".repeat(20_000));
    await Promise.all(range(2 * BUSY_READS).map(() => smallRead(`${path}/small`)));
    await vi.waitUntil(() => smallRead(`${path}/small`), { timeout: 30_000 });
    return { path, root: `file://${path}`, store: diskStore() };
  }

  test("answers for small and absent files, and leaves the rest to the pool", async () => {
    const { path, root, store } = await filesOnDisk();
    const answer = (name, limit) => expect.poll(() => smallRead(`${path}/${name}`, limit), { timeout: 30_000 });
    await answer("small", 4).toEqual(bytes("text"));
    await answer("absent", 4).toBe(false);
    await answer(".").toBe(false);
    expect(await smallRead(`${path}/small`, 3)).toBeUndefined();
    expect(await smallRead(`${path}/large`, 30_000)).toBeUndefined();
    expect(await store.read(`${root}/large`, 30_000)).toHaveLength(20_000);
  });

  test("holds up no read while it hangs, and is used again afterwards", async () => {
    const { path, root, store } = await filesOnDisk();
    const { postMessage } = Worker.prototype;
    const held = [];
    const spy = vi.spyOn(Worker.prototype, "postMessage").mockImplementation(function (message) {
      held.push(() => postMessage.call(this, message));
    });
    onTestFinished(() => spy.mockRestore());

    const first = readText(store, `${root}/small`);
    await vi.waitUntil(() => held.length > 0, { interval: 1 });
    expect(await Promise.all([first, store.exists(`${root}/small`)])).toEqual(["text", true]);
    expect([await store.exists(`${root}/absent`), held.length, isReaderHeldUp()]).toEqual([false, 1, true]);

    spy.mockRestore();
    held[0]();
    await expect.poll(() => smallRead(`${path}/small`), { timeout: 30_000 }).toBe(true);
  });
});

describe("the spare process's threads", () => {
  const FOLDERS = ["", "/snapshot", "/schema", "/manifest", "/tag", "/consumer", "/branch/branch-b/snapshot"];

  /** Calls every folder of the tables again and again, and gives the calls that started. None returns. */
  function flood(shares, tables) {
    const started = [];
    for (const _ of range(5)) {
      for (const directory of tables.flatMap((table) => FOLDERS.map((folder) => table + folder))) {
        if (!shares.admits(directory)) continue;
        shares.take(directory);
        started.push(directory);
      }
    }
    return started;
  }
  const tablesIn = (root, databases, tables) =>
    range(databases).flatMap((database) => range(tables).map((table) => `${root}/d${database}.db/t${table}`));

  test.each([
    ["one table", tablesIn("/lake", 1, 1), "/lake/d0.db/healthy"],
    ["30 tables of its database", tablesIn("/lake", 1, 30), "/lake/d0.db/healthy"],
    ["a database of 600 tables", tablesIn("/lake", 1, 600), "/lake/healthy.db/t"],
    ["a mount of 600 tables", tablesIn("/mnt/a", 20, 30), "/mnt/b/d.db/t"],
    ["three mounts", ["a", "b", "c"].flatMap((mount) => tablesIn(`/mnt/${mount}`, 1, 200)), "/mnt/d/d.db/t"],
  ])("serve a table despite hung calls in %s, and all once those return", (_, hung, healthy) => {
    const shares = new ThreadShares(SPARE_THREADS);
    const started = flood(shares, hung);
    expect(started.length).toBeLessThan(SPARE_THREADS);
    expect(shares.admits(`${hung[0]}/snapshot`)).toBe(false);
    expect(shares.admits(`${healthy}/snapshot`)).toBe(true);

    for (const directory of started) shares.release(directory);
    expect(shares.isIdle).toBe(true);
    expect(flood(shares, hung)).toHaveLength(started.length);
  });
});
