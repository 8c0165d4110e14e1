import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { probeStore } from "../../src/storage/probe.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { bytes, readText, storeContract } from "./store-contract.ts";

function open() {
  const path = scratchDirectory();
  const seed = (location) => writeFileSync(location.slice("file://".length), "");
  return { store: diskStore(), root: `file://${path}`, path, seed };
}

describe("as a store", () => storeContract(open));

test("a write that is stalled past its deadline never appears", async () => {
  const { root, path } = open();
  const store = diskStore(5);
  for (const name of ["a", "b"]) mkdirSync(`${path}/${name}`);
  const outcomes = Promise.allSettled([store.create(`${root}/a/1`, bytes("")), store.write(`${root}/b/2`, bytes(""))]);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  for (const { reason } of await outcomes) {
    expect(reason).toMatchObject({ applied: "no", message: expect.stringContaining("did not answer within 5 ms") });
  }
  // The abandoned work goes on to make its temporary file, and must then remove the file.
  const isEmpty = (name) => readdirSync(`${path}/${name}`).length === 0;
  await expect.poll(() => isEmpty("a") && isEmpty("b"), { timeout: 30_000 }).toBe(true);
  await diskStore().write(`${root}/later/file`, bytes(""));
  await expect.poll(() => isEmpty("a") && isEmpty("b"), { timeout: 30_000 }).toBe(true);
});

test("the longest name that the file system takes works, and a longer one is refused cleanly", async () => {
  const { store, root, path } = open();
  expect(await store.create(`${root}/${"x".repeat(255)}`, bytes(""))).toBe(true);
  for (const put of [store.create, store.write]) {
    await expect(put(`${root}/${"é".repeat(128)}`, bytes(""))).rejects.toMatchObject({
      applied: "no",
      message: expect.stringContaining("too long for the file system"),
    });
  }
  expect(readdirSync(path)).toHaveLength(1);
});

test("a location below a file fails the probe with the cause", async () => {
  const { store, root } = open();
  await store.write(`${root}/file`, bytes(""));
  await expect(probeStore(store, `${root}/file/warehouse`)).rejects.toMatchObject({
    kind: "invalid",
    message: expect.stringContaining("a part of the path is a file"),
  });
});

test("files get the mode that an engine's own would", async () => {
  const { store, root, path } = open();
  writeFileSync(`${path}/theirs`, "");
  await store.create(`${root}/ours`, bytes(""));
  expect(statSync(`${path}/ours`).mode).toBe(statSync(`${path}/theirs`).mode);
});

test("deleting a tree removes links and never what they point to", async () => {
  const { store, root, path } = open();
  await store.write(`${root}/outside/file`, bytes("kept"));
  mkdirSync(`${path}/table`);
  symlinkSync(`${path}/outside`, `${path}/table/link`);
  symlinkSync(`${path}/outside`, `${path}/linked-table`);
  expect(await store.deleteTree(`${root}/table`)).toBe(true);
  expect(await store.deleteTree(`${root}/linked-table`)).toBe(true);
  expect(readdirSync(path)).toEqual(["outside"]);
  expect(await readText(store, `${root}/outside/file`)).toBe("kept");
});

test("resolving follows links, also to places that do not exist yet", async () => {
  const { store, root, path } = open();
  mkdirSync(`${path}/real`);
  symlinkSync("real", `${path}/link`);
  symlinkSync("link/future", `${path}/dangling`);
  symlinkSync("loop", `${path}/loop`);
  expect(await store.resolve(`${root}/link/a/b`)).toBe(`${root}/real/a/b`);
  expect(await store.resolve(`${root}/dangling/a`)).toBe(`${root}/real/future/a`);
  await expect(store.resolve(`${root}/loop/a`)).rejects.toThrow("loop");
});

test("neither a huge file nor a named pipe is read", async () => {
  const { store, root, path } = open();
  writeFileSync(`${path}/huge`, "");
  truncateSync(`${path}/huge`, MAX_READ_BYTES + 1);
  execFileSync("mkfifo", [`${path}/pipe`]);
  await expect(store.read(`${root}/huge`, MAX_READ_BYTES)).rejects.toThrow("larger than");
  expect(await store.read(`${root}/pipe`, MAX_READ_BYTES)).toBeUndefined();
});
