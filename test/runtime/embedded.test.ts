import fs from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyImage } from "../../scripts/database-image.ts";
import { openEmbedded } from "../../src/runtime/database/embedded/open.ts";
import { onThisThread } from "../support/database.ts";
import { scratchDirectory } from "../support/scratch.ts";

const log = { error: vi.fn() };

test("every commit syncs the write-ahead log, and a read syncs nothing", async () => {
  const directory = scratchDirectory();
  const { db, close } = await onThisThread({ directory, image: await emptyImage() });
  onTestFinished(close);
  await db.execute(sql`create table t (n integer)`);

  const synced: number[] = [];
  const { fsyncSync } = fs;
  const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    synced.push(fs.fstatSync(descriptor).ino);
    fsyncSync(descriptor);
  });
  onTestFinished(() => spy.mockRestore());
  for (let n = 0; n < 50; n++) await db.execute(sql`insert into t values (${n})`);
  await db.execute(sql`select * from t`);

  const wal = join(directory, "database/pg_wal");
  const segments = fs.readdirSync(wal).map((name) => fs.statSync(join(wal, name)).ino);
  expect(synced.filter((inode) => segments.includes(inode))).toHaveLength(50);
});

test("the count of finished writes has moved when a write's sender learns of its end, and reads leave it", async () => {
  const { db, close, writesFinished } = await onThisThread({ image: await emptyImage() });
  const moves = async (work) => {
    const before = writesFinished();
    const hasMoved = () => writesFinished() > before;
    return work().then(hasMoved, hasMoved);
  };
  const run = (text: string) => moves(() => db.execute(sql.raw(text)));

  for (const write of [
    "create table t (n serial primary key, updated_at integer)",
    "insert into t values (1)",
    "insert into t values (1)",
    "with gone as (delete from t returning n) select * from gone",
    "select setval('t_n_seq', 7)",
  ])
    expect(await run(write), write).toBe(true);
  expect(await moves(() => db.transaction((tx) => tx.execute(sql`insert into t values (2)`)))).toBe(true);
  for (const read of [
    "select updated_at from t",
    "with a as (select n from t) select * from a",
    "(select 1) union (select 2)",
  ])
    expect(await run(read), read).toBe(false);

  await close();
  expect(writesFinished()).not.toBe(writesFinished());
});

test("a prepared statement stops reading a whole table soon after the table has grown", async () => {
  const { db, close } = await onThisThread({ image: await emptyImage() });
  onTestFinished(close);
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  await db.transaction(async (tx) => {
    await tx.execute(sql`create table t (n integer primary key)`);
    await tx.execute(sql`insert into t values (0)`);
    await tx.execute(sql`analyze t`);
    const find = tx
      .select({ n: sql`n` })
      .from(sql`t`)
      .where(sql`n = ${sql.placeholder("n")}`)
      .prepare("find");
    const scans = async () => (await tx.execute(sql`select pg_stat_get_xact_numscans('t'::regclass) as n`))[0].n;
    const scansOfOneFind = async () => -(await scans()) + (await find.execute({ n: 0 }).then(scans));
    for (let run = 0; run < 10; run++) expect(await scansOfOneFind()).toBe(1);
    await tx.execute(sql`insert into t select generate_series(1, 5000)`);
    clock.mockReturnValue(performance.now() + 2_000);
    expect(await scansOfOneFind()).toBe(0);
  });
});

const vacuumAfterBytes = 16 * 2 ** 20;

test.each([
  ["on its thread", (directory) => openEmbedded(directory, { log, vacuumAfterBytes })],
  [
    "without a turn of the event loop",
    async (directory) => onThisThread({ directory, image: await emptyImage(), vacuumAfterBytes }),
  ],
])("a long stream of updates %s does not grow the table or the log", async (_, open) => {
  const directory = scratchDirectory();
  const { db, close } = await open(directory);
  onTestFinished(close);
  await db.execute(sql`create table t (value text storage external)`);
  await db.execute(sql`insert into t values ('')`);
  for (let n = 0; n < 100; n++) await db.execute(sql`update t set value = repeat(${n % 10}, 1000000)`);

  const megabytes = (part: string) =>
    fs
      .readdirSync(join(directory, part), { recursive: true, encoding: "utf8" })
      .reduce((sum, name) => sum + fs.statSync(join(directory, part, name)).size / 2 ** 20, 0);
  expect(megabytes("database/base")).toBeLessThan(45);
  expect(megabytes("database/pg_wal")).toBeLessThan(45);
  expect(log.error).not.toHaveBeenCalled();
});

test("a first start that was cut short is begun again, and what is then written is kept", async () => {
  const directory = scratchDirectory();
  fs.mkdirSync(join(directory, "database"));
  fs.writeFileSync(join(directory, "database/PG_VERSION"), "19\n");
  fs.writeFileSync(join(directory, "database.unfinished"), "");
  const first = await openEmbedded(directory, { log });
  await first.db.execute(sql`create table t as select 7 as n`);
  await first.close();

  const second = await openEmbedded(directory, { log });
  onTestFinished(second.close);
  expect(await second.db.select({ n: sql`n` }).from(sql`t`)).toEqual([{ n: 7 }]);
});

test("a damaged database is refused and left as it is", async () => {
  const directory = scratchDirectory();
  fs.mkdirSync(join(directory, "database/base"), { recursive: true });
  await expect(openEmbedded(directory, { log })).rejects.toThrow("PG_VERSION is missing");
  expect(fs.readdirSync(join(directory, "database"))).toEqual(["base"]);
});

test("a failed sync fails its commit and all that follow, and the next start has every earlier commit", async () => {
  const directory = scratchDirectory();
  const onCrash = vi.fn();
  const first = await onThisThread({ directory, image: await emptyImage() }, onCrash);
  await first.db.execute(sql`create table t as select 1 as n`);
  const spy = vi.spyOn(fs, "fsyncSync").mockImplementation(() => {
    throw Object.assign(new Error("full"), { code: "ENOSPC" });
  });
  await expect(first.db.execute(sql`insert into t values (2)`).finally(() => spy.mockRestore())).rejects.toThrow();
  await expect(first.db.execute(sql`insert into t values (3)`)).rejects.toThrow();
  expect(onCrash.mock.calls).toEqual([
    [expect.objectContaining({ message: expect.stringContaining("No space left") })],
  ]);
  expect(first.writesFinished()).not.toBe(first.writesFinished());
  await first.close();

  const second = await openEmbedded(directory, { log });
  onTestFinished(second.close);
  expect(await second.db.select({ n: sql`n` }).from(sql`t`).where(sql`n <> 2`)).toEqual([{ n: 1 }]);
});

test("a database that Postgres cannot start is refused with Postgres's reason", async () => {
  const directory = scratchDirectory();
  fs.mkdirSync(join(directory, "database"));
  fs.writeFileSync(join(directory, "database/PG_VERSION"), "12\n");
  fs.writeFileSync(join(directory, "database/postgresql.conf"), "");
  await expect(openEmbedded(directory, { log })).rejects.toThrow("database files are incompatible with server");
});
