import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readinessOf } from "../../src/catalog/readiness.ts";
import { sqlState } from "../../src/db/database.ts";
import type { Connection } from "../../src/runtime/database/connection.ts";
import { openInMemory } from "../../src/runtime/database/embedded/open.ts";

const onCrash = vi.fn();
let connection: Connection;
beforeAll(async () => {
  connection = await openInMemory({ log: console, onCrash });
  await connection.db.execute(sql`create table t (n integer primary key)`);
});
afterAll(() => connection.close());

const numbers = async (db = connection.db) => (await db.execute(sql`select n from t order by n`)).map(({ n }) => n);
const insert = (db, n) => db.execute(sql`insert into t values (${n})`);

test("the event loop turns while a statement runs", async () => {
  const ticks: number[] = [];
  const timer = setInterval(() => ticks.push(Date.now()), 1);
  const clock = sql`(extract(epoch from clock_timestamp()) * 1000)::float8`;
  const [{ began, ended }] = await connection.db.execute(sql`select ${clock} as began,
    (select count(*) from generate_series(1, 500000)), ${clock} as ended`);
  clearInterval(timer);
  expect(ticks.some((time) => time > began && time < ended)).toBe(true);
});

test("no statement enters another caller's transaction", async () => {
  const { db } = connection;
  let outside: Promise<unknown[]> | undefined;
  let leaked = db;
  const undone = db.transaction(async (tx) => {
    leaked = tx;
    await insert(tx, 1);
    outside = Promise.all([numbers(), insert(db, 2), db.transaction((next) => insert(next, 3))]);
    expect(await numbers(tx)).toEqual([1]);
    throw new Error("undone");
  });
  await expect(undone).rejects.toThrow("undone");
  expect((await outside)?.[0]).not.toContain(1);
  await expect(insert(leaked, 4)).rejects.toMatchObject({ cause: { message: expect.stringContaining("has ended") } });
  expect(await numbers()).toEqual([2, 3]);
});

test("a nested transaction fails alone, and its error keeps the SQLSTATE", async () => {
  await connection.db.transaction(async (tx) => {
    await insert(tx, 10);
    const nested = tx.transaction(async (inner) => {
      await insert(inner, 11);
      await inner.transaction((innermost) => insert(innermost, 10));
    });
    expect(await nested.catch(sqlState)).toBe("23505");
  });
  expect((await numbers()).filter((n) => n >= 10)).toEqual([10]);
});

test("a named statement is prepared once, and again after it has failed", async () => {
  const { db } = connection;
  const query = db
    .select({ n: sql`12 / ${sql.placeholder("by")}::int` })
    .from(sql`(select) as nothing`)
    .prepare("divide");
  const runs = () => db.execute(sql`select generic_plans + custom_plans as runs from pg_prepared_statements`);
  for (const by of [1, 2, 3]) expect(await query.execute({ by })).toEqual([{ n: 12 / by }]);
  expect(await runs()).toEqual([{ runs: 3 }]);
  expect(await query.execute({ by: 0 }).catch(sqlState)).toBe("22012");
  expect(await query.execute({ by: 4 })).toEqual([{ n: 3 }]);
  expect(await runs()).toEqual([{ runs: 1 }]);
});

test("a large value goes in and comes out whole", async () => {
  const text = "ä😀\n".repeat(500_000);
  const [row] = await connection.db.execute(sql`select ${text}::text as text`);
  expect(row.text === text).toBe(true);
});

test("a busy database is ready until it has been stuck for minutes", async () => {
  let now = 0;
  const replica = { ...connection, now: () => now, sleep: async () => {}, defer: setImmediate };
  await connection.db.transaction(async () => {
    expect(await readinessOf(replica)).toBe("ready");
    now += 60_000;
    expect(await readinessOf(replica)).toBe("ready");
    now += 61_000;
    expect(await readinessOf(replica)).toBe("database busy");
  });
});

test("when Postgres ends, the crash is reported once, and waiting and later statements fail", async () => {
  const { db, writesFinished } = connection;
  await db.execute(sql`set exit_on_error = on`);
  const sent = [db.execute(sql`select 1 / 0`).execute(), numbers()];
  expect((await Promise.allSettled(sent)).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  await expect(numbers()).rejects.toMatchObject({ cause: { message: expect.stringContaining("has stopped") } });
  expect(onCrash).toHaveBeenCalledOnce();
  expect(writesFinished()).not.toBe(writesFinished());
  const replica = { ...connection, now: Date.now, sleep: () => new Promise(() => {}), defer: setImmediate };
  expect(await readinessOf(replica)).toBe("database unreachable");
});
