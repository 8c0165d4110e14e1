import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { kindAt } from "../../src/storage/file-limits.ts";
import { readFile } from "../../src/storage/read-file.ts";
import { FileTooLarge } from "../../src/storage/store.ts";

const MIB = 2 ** 20;

/** Its files are named by their size in MiB. */
function storeOfSizes(statesLength = true) {
  const store = {
    reading: [],
    atOnce: [],
    async read(location, limit) {
      const size = Number(location) * MIB;
      if (size > limit) throw new FileTooLarge(location, limit, statesLength ? size : limit + 1);
      store.reading.push(Number(location));
      store.atOnce.push([...store.reading]);
      await setImmediate();
      store.reading.splice(store.reading.indexOf(Number(location)), 1);
      return new Uint8Array(1);
    },
  };
  return store;
}

test("large files are read 64 MiB at a time, and a huge one holds up no modest one", async () => {
  const [even, mixed] = [storeOfSizes(), storeOfSizes()];
  await Promise.all(Array.from({ length: 16 }, () => readFile(even, "20", "schema")));
  expect(Math.max(...even.atOnce.map((sizes) => sizes.length))).toBe(3);
  await Promise.all(["200", "200", "1"].map((size) => readFile(mixed, size, "schema")));
  expect(mixed.atOnce.map((sizes) => sizes.filter((size) => size === 200).length)).toEqual([1, 1, 1]);
  expect(mixed.atOnce[1]).toEqual([200, 1]);
});

test("the limit holds to the byte where storage does not state a file's length", async () => {
  const store = storeOfSizes(false);
  expect(await readFile(store, "128", "tag")).toBeDefined();
  await expect(readFile(store, String(128 + 1 / MIB), "tag")).rejects.toThrow(`larger than ${128 * MIB} bytes`);
});

test.each([
  ["snapshot/LATEST", "hint"],
  ["branch/branch-consumer/snapshot/snapshot-1", "snapshot"],
  ["branch/branch-b/consumer/consumer-tag-1", "consumer"],
  ["tag/tag-LATEST", "tag"],
  ["manifest/manifest-list-1", "manifestList"],
  ["manifest/index-manifest-1", "manifest"],
  [".lakeward-change", "mark"],
  ["index/index-1", "other"],
])("%s has the limit of the kind %s", (path, kind) => {
  expect(kindAt(path)).toBe(kind);
});
