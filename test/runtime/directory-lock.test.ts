import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lockDirectory } from "../../src/runtime/database/directory-lock.ts";
import { scratchDirectory } from "../support/scratch.ts";

test.each([
  ["a short path", "data"],
  ["a path too long for a socket", "é".repeat(100)],
])("a directory with %s has one holder at a time", async (_, name) => {
  const directory = join(scratchDirectory(), name);
  const first = await lockDirectory(directory);
  expect(first).toBeDefined();
  expect(await lockDirectory(directory)).toBeUndefined();

  const neighbour = await lockDirectory(`${directory}2`);
  expect(neighbour).toBeDefined();
  await neighbour?.release();

  await first?.release();
  const second = await lockDirectory(directory);
  expect(second).toBeDefined();
  await second?.release();
});

test("of many contenders at once, exactly one wins", async () => {
  const directories = Array.from({ length: 5 }, scratchDirectory);
  await Promise.all(
    directories.map(async (directory) => {
      const locks = await Promise.all(Array.from({ length: 4 }, () => lockDirectory(directory)));
      const won = locks.filter((lock) => lock !== undefined);
      await Promise.all(won.map((lock) => lock.release()));
      expect(won).toHaveLength(1);
    }),
  );
});

test("a claim that nobody listens on, as in a copied directory, is cleared", async () => {
  const directory = scratchDirectory();
  await (await lockDirectory(directory))?.release();
  writeFileSync(join(directory, "lock", "0123456789abcdef.held"), "");
  const lock = await lockDirectory(directory);
  expect(lock).toBeDefined();
  await lock?.release();
  expect(readdirSync(join(directory, "lock"))).toEqual([]);
});
