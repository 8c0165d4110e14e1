import { afterAll, beforeAll, describe, test } from "vitest";
import { openGate } from "../gate.ts";
import { ENGINES, eventually, fileCount, jobsOf, smallCommits, snapshotsOf } from "../tables.ts";
import { admin, newTable, pypaimon, rowsOf } from "./scene.ts";

let gate: Awaited<ReturnType<typeof openGate>>;
beforeAll(async () => {
  gate = await openGate(admin);
});
afterAll(() => gate?.close());

describe.concurrent.each(ENGINES)("in the middle of a compaction on %s", (engine) => {
  const COMMITS = smallCommits(6);
  const kindsOf = async (table) => (await snapshotsOf(table)).map(({ commitKind }) => commitKind);

  /** Makes the change while the engine's commit is on its way. Returns the table, once the job has ended. */
  async function interrupt(change) {
    const table = await newTable("disk", {}, COMMITS);
    const { id } = await table.call("getTable");
    const release = await gate.compactUntilCommit(table, engine);
    const [{ id: job }] = await jobsOf(table);
    await change(table).finally(release);
    const ended = await eventually(async () => {
      const found = await table.call("getJob", { path: { id: job } });
      return found.endedAt ? found : Promise.reject(new Error(`It has not ended: ${JSON.stringify(found)}`));
    });
    return { table, id, job: ended };
  }

  test("a table is dropped and another takes its name, and the job touches neither", async ({ expect }) => {
    const other = [[9, "other", "Oslo"]];
    const { table, id, job } = await interrupt(async (table) => {
      await table.call("dropTable");
      await pypaimon("create", table, {});
      await pypaimon("write", table, Array(6).fill(other));
    });
    expect(job).toMatchObject({ state: "cancelled", cause: expect.stringContaining("dropped") });
    expect([await fileCount(table), await rowsOf(table)]).toEqual([6, Array(6).fill(other).flat()]);
    await table.call("restoreFromTrash", { path: { id }, body: { name: "restored" } });
    expect(await rowsOf(table.at({ table: "restored" }))).toEqual(COMMITS.flat());
  });

  test("a table is renamed, and keeps its rows", async ({ expect }) => {
    const { table, job } = await interrupt((table) => {
      const [source, destination] = ["orders", "renamed"].map((object) => ({
        database: table.path.database,
        object,
      }));
      return table.call("renameTable", { body: { source, destination } });
    });
    expect(job).toMatchObject({ state: "cancelled", cause: expect.stringContaining("renamed") });
    expect(await rowsOf(table.at({ table: "renamed" }))).toEqual(COMMITS.flat());
  });

  test("a table is rolled back, and the job brings no row back", async ({ expect }) => {
    const { table, job } = await interrupt(async (table) => {
      await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 5 } } });
      await pypaimon("write", table, [[[9, "since", "Oslo"]]]);
    });
    expect(job).toMatchObject({ state: "cancelled", cause: expect.stringContaining("rolled back") });
    expect(await kindsOf(table)).not.toContain("COMPACT");
    expect(await rowsOf(table)).toEqual([...COMMITS.slice(0, 5).flat(), [9, "since", "Oslo"]]);
  });
});
