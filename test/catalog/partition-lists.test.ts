import { describe, expect, it, vi } from "vitest";
import { compound, leaf } from "../paimon/predicate/nodes.ts";
import { day, newFormatTable, report } from "../support/partitions.ts";
import { useServer } from "../support/server.ts";
import { added, newTable } from "../support/tables.ts";

const server = useServer();
const outline = ({ partitions, nextPageToken }) => [partitions.map(({ spec }) => spec.dt), nextPageToken];
const filtered = async (table, filter, more = {}) =>
  outline(await table.call("listPartitionsByFilter", { body: { filter: filter && JSON.stringify(filter), ...more } }));

describe("a list of partitions", () => {
  it("descends, and continues after the last name", async () => {
    const table = await newFormatTable(server);
    await table.add(["2", "10", "a_", "B"]);
    const page = async (pageToken) =>
      outline(await table.call("listPartitions", { query: { maxResults: 2, pageToken } }));
    expect(await page(undefined)).toEqual([["a_", "B"], "dt=B"]);
    expect(await page("dt=B")).toEqual([["2", "10"], "dt=10"]);
    expect(await page("dt=10")).toEqual([[], null]);
  });

  it("matches patterns against escaped names, and answers raw values", async () => {
    const table = await newFormatTable(server);
    await table.add(["a/b", "a_c", "abc", "n\0'"]);
    expect(await table.days({ partitionNamePattern: "dt=a_%" })).toEqual(["a_c"]);
    expect(await table.days({ partitionNamePattern: "dt=a\\%2Fb" })).toEqual(["a/b"]);
    expect(await table.days({ partitionNamePattern: "dt=n%" })).toEqual(["n\0'"]);
    expect(await table.days({ partitionNamePattern: "dt=a" })).toEqual([]);
    expect((await table.fail("listPartitions", { query: { partitionNamePattern: "dt=%c" } })).code).toBe(400);
  });

  it("by names ignores key order and repeats, and omits what is missing", async () => {
    const table = await newTable(server, { partitionKeys: ["dt", "id"] });
    await table.commit([added({ dt: "a", id: "1" }), added({ dt: "b", id: "1" })]);
    const specs = [
      { id: "1", dt: "a" },
      { dt: "a", id: "1" },
      { dt: "a", id: "2" },
    ];
    expect(outline(await table.call("listPartitionsByNames", { body: { specs } }))).toEqual([["a"], null]);
    expect((await table.fail("listPartitionsByNames", { body: { specs: [day("a")] } })).message).toContain(
      'lacks the key "id"',
    );
  });

  it("by filter compares by the column's type, within a pattern and in pages", async () => {
    const table = await newTable(server, {
      fields: [
        { id: 0, name: "v", type: "INT" },
        { id: 1, name: "dt", type: "INT" },
      ],
      partitionKeys: ["dt"],
    });
    await table.commit(["1", "9", "10", "11", "12", "20"].map((dt) => added(day(dt))));
    const range = compound("AND", leaf("dt", "GREATER_THAN", 9), leaf("dt", "NOT_EQUAL", 11));
    expect(await filtered(table, range, { maxResults: 2 })).toEqual([["20", "12"], "dt=12"]);
    expect(await filtered(table, range, { maxResults: 2, pageToken: "dt=12" })).toEqual([["10"], null]);
    expect(await filtered(table, range, { maxResults: 0, partitionNamePattern: "dt=1%" })).toEqual([
      ["12", "10"],
      null,
    ]);
    for (const vague of [null, leaf("unknown", "EQUAL", 1)]) expect((await filtered(table, vague))[0]).toHaveLength(6);
  });
});

describe("very many partitions", () => {
  const values = Array.from({ length: 12_000 }, (_, n) => String(n).padStart(5, "0"));

  it("take no more statements than one does, for each 2,000", async () => {
    const statements = async (some) => {
      const table = await newFormatTable(server);
      const built = vi.spyOn(server.platform.db.dialect, "sqlToQuery");
      const partitionOptions = some.map((dt) => ({ path: `s3://bucket/${table.id}/${dt}` }));
      await table.add(some, { partitionOptions, ...report(true, ...some.map((dt) => [dt, 1, 1, 1, 1])) });
      await table.call("markPartitionsDone", { body: { specs: some.map(day) } });
      expect((await table.drop(some)).dropped).toHaveLength(some.length);
      const count = built.mock.calls.length;
      built.mockRestore();
      return count;
    };
    const forOne = await statements(["a"]);
    expect(forOne).toBeGreaterThan(0);
    expect(await statements(values.slice(0, 2_000))).toBeLessThanOrEqual(forOne);
    // Reading the rows to add and to drop, writing them, and publishing that they are done.
    expect(await statements(values.slice(0, 4_000))).toBeLessThanOrEqual(forOne + 4);
  });

  it("are filtered a stretch at a time, a shorter one for a long filter", async () => {
    const table = await newFormatTable(server);
    await table.add(values);
    const rare = leaf("dt", "EQUAL", "00007");
    expect(await filtered(table, rare)).toEqual([[], "dt=02000"]);
    expect(await filtered(table, rare, { pageToken: "dt=02000" })).toEqual([["00007"], null]);
    expect(await filtered(table, leaf("dt", "IN", "11999", "x".repeat(1_000_000)))).toEqual([["11999"], "dt=11900"]);
    expect(await table.days({ maxResults: 5_000 })).toHaveLength(1_000);
  });
});
