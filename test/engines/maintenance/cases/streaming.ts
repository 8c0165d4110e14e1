import { test } from "vitest";
import { startStream } from "../stream.ts";
import { ENGINES, endOf, eventually, jobsOf, KEYED, snapshotsOf } from "../tables.ts";
import { DONE, newTable, rowsOf, SHORT_HISTORY, turnOn, withOptions } from "./scene.ts";

test.concurrent("a Flink streaming writer runs throughout, with no restart and each row once", async ({ expect }) => {
  const writeOnly = { "write-only": "true", ...SHORT_HISTORY };
  const layouts = Object.entries({ disk: KEYED, MinIO: {} });
  // All at once, or they would wait for the other tests' writes.
  const [compactsItself, ...maintained] = await Promise.all([
    // Its writer lets enough files gather for a compaction to be due.
    newTable("disk", withOptions(KEYED, { "num-sorted-run.compaction-trigger": "15" }), []),
    ...ENGINES.flatMap((engine) =>
      layouts.map(async ([store, layout]) => ({
        engine,
        table: await newTable(store, withOptions(layout, writeOnly), []),
      })),
    ),
  ]);
  const tables = [compactsItself, ...maintained.map(({ table }) => table)];
  const stream = await startStream(tables);
  try {
    await turnOn(compactsItself, "flink", "compact");
    for (const { table, engine } of maintained) await turnOn(table, engine, "compact", "expireSnapshots");
    await eventually(async () => {
      await compactsItself.call("getTableHealth");
      const request = {
        query: { database: compactsItself.path.database },
        body: { tasks: ["compact"], engine: "flink" },
      };
      const { tasks } = await compactsItself.call("previewMaintenance", request);
      expect(tasks).toMatchObject([{ leftAlone: expect.stringContaining("Another job compacts it") }]);
    });
    for (const { table } of maintained) {
      for (const task of ["compact", "expireSnapshots"]) expect(await endOf(table, task)).toMatchObject(DONE);
    }
    for (const table of tables) {
      const [{ id }] = await snapshotsOf(table);
      await eventually(async () =>
        expect((await snapshotsOf(table))[0]).toMatchObject({
          commitKind: "APPEND",
          id: expect.toSatisfy((newest) => newest > id),
        }),
      );
    }
    expect(await stream.status()).toBe("RUNNING");
  } finally {
    await stream.stop();
  }

  expect(await jobsOf(compactsItself)).toEqual([]);
  expect((await snapshotsOf(compactsItself)).map(({ commitKind }) => commitKind)).toContain("COMPACT");
  for (const table of tables) {
    await turnOn(table, "flink");
    const ids = (await rowsOf(table)).map(([id]) => id);
    expect(ids.length).toBeGreaterThan(100);
    expect(ids).toEqual([...ids.keys()]);
  }
});
