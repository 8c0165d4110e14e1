import { writeFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { Dice } from "../paimon/schema/random/dice.ts";
import { useServer } from "../support/server.ts";
import { NO_IDS, paimonTable, writerOf } from "./paimon-table.ts";
import { readerOf, withIds } from "./reader.ts";

const server = useServer();
const LOOK_AGAIN_MS = 11_000;
const idsOf = ({ live }) => live.flatMap(({ rows }) => rows.map(({ id }) => Number(id))).sort((a, b) => a - b);

async function opened(schema = {}) {
  const table = await paimonTable(server, schema);
  return { table, reader: readerOf(server, table) };
}

describe("an append table", () => {
  test("without a commit has its columns and no snapshot", async () => {
    const { reader } = await opened();
    const metadata = await reader.load();
    expect(metadata.schemas[0].fields.map(({ name, type }) => `${name} ${type}`)).toEqual([
      "id long",
      "name string",
      "dt string",
    ]);
    expect(metadata).toMatchObject({ snapshots: [], refs: {} });
  });

  test("sends a client's new files to a location that cannot be written", async () => {
    const { properties } = await (await opened()).reader.load();
    for (const key of ["write.data.path", "write.metadata.path"]) expect(properties[key]).toMatch(/read-only:\/\//);
  });

  test("is read through added and renamed columns, from files with and without ids", async () => {
    const { table, reader } = await opened({ partitionKeys: ["dt"] });
    await table.append([{ id: 1n, name: "java", dt: "a" }]);
    await table.append([{ id: 2n, name: "python", dt: null }], { idOf: NO_IDS });
    await table.alter(
      { action: "renameColumn", fieldNames: ["name"], newName: "label" },
      { action: "addColumn", fieldNames: ["n"], dataType: "INT" },
    );
    await table.append([{ id: 3n, label: "later", dt: "b", n: 7 }], { idOf: NO_IDS });
    expect(await reader.rows()).toEqual([
      { id: 1n, label: "java", dt: "a", n: null },
      { id: 2n, label: "python", dt: null, n: null },
      { id: 3n, label: "later", dt: "b", n: 7 },
    ]);
    const { manifests, all } = await reader.files(await reader.load());
    expect(all.map(({ partition }) => partition.dt)).toEqual(["a", null, "b"]);
    expect(manifests[0].partitions).toMatchObject([
      { contains_null: true, lower_bound: Buffer.from("a"), upper_bound: Buffer.from("b") },
    ]);
  });

  test("has bounds from the footers, in Iceberg's encodings, and none for floating point", async () => {
    const types = ["INT", "STRING", "DECIMAL(18, 2)", "TIMESTAMP(3)", "DOUBLE"];
    const { table, reader } = await opened({ fields: types.map((type, id) => ({ id, name: `c${id}`, type })) });
    await table.append([
      { c0: -2, c1: "a", c2: 99_999_999_999_999_999n, c3: new Date(1), c4: 1 },
      { c0: 258, c1: "b", c2: -1n, c3: new Date(2), c4: Number.NaN },
      {},
    ]);
    const [file] = (await reader.files(await reader.load())).all;
    const hex = (bounds) => bounds.map(({ value }) => value.toString("hex"));
    expect(hex(file.lower_bounds)).toEqual(["feffffff", "61", "ff", "e803000000000000"]);
    expect(hex(file.upper_bounds)).toEqual(["02010000", "62", "016345785d89ffff", "d007000000000000"]);
    expect(file.null_value_counts.map(({ value }) => value)).toEqual([1n, 1n, 1n, 1n, 1n]);
  });

  test("loses the rows that its deletion vectors delete, and an unchanged vector is converted once", async () => {
    const { table, reader } = await opened({ options: { "deletion-vectors.enabled": "true" } });
    const [first, second] = [await table.append(withIds(1, 2, 3)), await table.append(withIds(4, 5))];
    const deleteFiles = async () =>
      (await reader.files(await reader.load())).all.filter(({ content }) => content === 1);
    await table.commit({ vectors: [[first, [0, 2]]] });
    expect(await reader.ids()).toEqual([2, 4, 5]);
    const before = await deleteFiles();
    await table.commit({
      vectors: [
        [first, [0, 2]],
        [second, [1]],
      ],
    });
    expect(await reader.ids()).toEqual([2, 4]);
    expect(await deleteFiles()).toEqual([...before, expect.objectContaining({ record_count: 1n })]);
    expect([await reader.ids(2), await reader.ids(3)]).toEqual([
      [1, 2, 3, 4, 5],
      [2, 4, 5],
    ]);
  });

  test.each([1, 2, 3, 4])("has every surviving snapshot's rows, whenever it is loaded (seed %i)", async (seed) => {
    const dice = new Dice(seed);
    const { table, reader } = await opened({ partitionKeys: ["dt"] });
    const states = new Map();
    let next = 0;
    const newFile = (more) => table.file([{ id: BigInt(next++), dt: dice.pick(["a", "b", "c"]) }], more);
    for (let step = 0; step < 25; step++) {
      const { live, snapshot } = table.state;
      if (snapshot?.id > 2 && dice.chance(10)) {
        await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: snapshot.id - 2 } } });
        for (const id of [snapshot.id, snapshot.id - 1]) states.delete(id);
        table.state = states.get(snapshot.id - 2);
      } else {
        const remove = live.filter(() => dice.chance(15));
        const moved = remove.filter(() => dice.chance(30)).map((file) => ({ ...file, level: file.level + 1 }));
        const add = [...moved, await newFile(), await newFile({ created: 0 })];
        const state = await table.commit({ add, remove, merge: dice.chance(20) });
        states.set(state.snapshot.id, state);
      }
      if (dice.chance(40)) expect(await reader.ids()).toEqual(idsOf(table.state));
    }
    const metadata = await reader.load();
    expect(metadata["snapshot-log"]).toHaveLength(states.size);
    for (const [id, state] of states) expect(await reader.ids(id, metadata)).toEqual(idsOf(state));
  });

  test("adds all its files in each snapshot, so that a read of changes from the start is not empty", async () => {
    const { table, reader } = await opened();
    await table.commit({ add: await Promise.all([1, 2, 3].map((id) => table.file(withIds(id)))) });
    await table.append(withIds(4));
    const metadata = await reader.load();
    const added = (await reader.files(metadata)).manifests.map((one) => [
      Number(one.added_snapshot_id),
      one.added_files_count,
    ]);
    expect(added).toEqual([[metadata["current-snapshot-id"], 4]]);
    await table.append(withIds(5));
    const next = await reader.load();
    const owners = (await reader.files(next)).manifests.map((one) => Number(one.added_snapshot_id));
    expect(owners).toEqual([next["current-snapshot-id"], next["current-snapshot-id"]]);
    expect(reader.snapshotOf(next).summary.operation).toBe("append");
  });

  test("is empty after a commit that drops its files without listing them", async () => {
    const { table, reader } = await opened();
    await table.append(withIds(1));
    expect(await reader.ids()).toEqual([1]);
    table.state = { manifests: [], live: [], indexManifest: null };
    await table.append(withIds(2));
    expect([await reader.ids(), await reader.ids(1)]).toEqual([[2], [1]]);
  });

  test("gives a snapshot that reuses an id after a rollback an Iceberg id of its own", async () => {
    const { table, reader } = await opened();
    await table.append(withIds(1));
    const first = table.state;
    await table.append(withIds(2));
    const before = (await reader.load())["current-snapshot-id"];
    await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 1 } } });
    table.state = first;
    await table.append(withIds(3));
    expect((await reader.load()).snapshots.map((one) => one["snapshot-id"])).not.toContain(before);
    expect(await reader.ids()).toEqual([1, 3]);
  });
});

describe("tags and branches", () => {
  test("an expired snapshot goes, and stays readable by its tag, outside the log", async () => {
    const { table, reader } = await opened();
    for (const id of [1, 2, 3]) await table.append(withIds(id));
    expect(await reader.history()).toEqual([1, 2, 3]);
    await table.files.write("tag/tag-first", await table.files.read("snapshot/snapshot-1"));
    await table.files.delete("snapshot/snapshot-1", "snapshot/snapshot-2");
    server.advance(LOOK_AGAIN_MS);
    expect(await reader.history()).toEqual([1, 3]);
    expect(await reader.ids("first")).toEqual([1]);
    expect((await reader.load())["snapshot-log"]).toHaveLength(1);
  });

  test("commits that were counted, and expired before they were derived, do not stop a load", async () => {
    const { table, reader } = await opened();
    await table.append(withIds(1));
    await reader.load();
    await table.append(withIds(2));
    const { deltaManifestList } = table.state.snapshot;
    await table.append(withIds(3));
    await table.call("getIcebergStatus");
    await table.files.delete("snapshot/snapshot-1", "snapshot/snapshot-2", `manifest/${deltaManifestList}`);
    expect(await reader.ids()).toEqual([1, 2, 3]);
  });

  test("DuckDB's log begins with a snapshot that cannot be opened, once it lacks the table's first", async () => {
    const { table } = await opened();
    const duckdb = readerOf(server, table, server.admin, { "user-agent": "duckdb/v1.5.5" });
    for (const id of [1, 2]) await table.append(withIds(id));
    expect((await duckdb.load()).snapshots).toHaveLength(2);
    await table.files.delete("snapshot/snapshot-1");
    server.advance(LOOK_AGAIN_MS);
    const metadata = await duckdb.load();
    expect(metadata["snapshot-log"]).toEqual([{ "snapshot-id": 0, "timestamp-ms": 0 }, expect.anything()]);
    expect(metadata.snapshots[0]).toMatchObject({
      "snapshot-id": 0,
      "manifest-list": expect.stringContaining("no-snapshot"),
    });
    expect(await duckdb.ids()).toEqual([1, 2]);
  });

  test("a branch is a ref while it has the table's columns, and always a table of its own", async () => {
    const { table, reader } = await opened();
    await table.append(withIds(1));
    await table.call("createTag", { body: { tagName: "start" } });
    await table.call("createBranch", { body: { branch: "trial", fromTag: "start" } });
    const branch = writerOf(server, await table.onBranch("trial"), table.state);
    await branch.append(withIds(2));
    await table.append(withIds(3));
    expect([await reader.ids(), await reader.ids("trial")]).toEqual([
      [1, 3],
      [1, 2],
    ]);

    await branch.alter({ action: "addColumn", fieldNames: ["theirs"], dataType: "INT" });
    await table.alter({ action: "addColumn", fieldNames: ["ours"], dataType: "INT" });
    await branch.append([{ id: 4n, theirs: 1 }]);
    expect(Object.keys((await reader.load()).refs).sort()).toEqual(["main", "start"]);
    expect((await readerOf(server, branch).rows()).at(-1)).toEqual({ id: 4n, name: null, dt: null, theirs: 1 });
  });

  test("a damaged tag is left out, and the table is served", async () => {
    const { table, reader } = await opened();
    await table.append(withIds(1));
    await table.files.write("tag/tag-cut", "{");
    const lost = { ...table.state.snapshot, commitIdentifier: 1, baseManifestList: "gone" };
    await table.files.write("tag/tag-lost", JSON.stringify(lost));
    expect(Object.keys((await reader.load()).refs)).toEqual(["main"]);
  });
});

describe("cost", () => {
  const calls = [];
  const counting = Object.fromEntries(
    Object.entries(diskStore()).map(([name, call]) => [name, (...args) => calls.push(name) && call(...args)]),
  );
  const counted = useServer({ storage: undefined, disk: counting });
  async function callsOf(work) {
    calls.length = 0;
    await work();
    return [...calls];
  }

  async function withFiles(count) {
    const table = await paimonTable(counted);
    const first = await table.file(withIds(0));
    const content = await diskStore().read(`${table.root}/${first.path}`, MAX_READ_BYTES);
    const definition = await table.call("getTable");
    const add = Array.from({ length: count }, (_, created) =>
      table.describe(definition, first.rows, first.size, { created }),
    );
    for (const { path } of add) await writeFile(`${table.root.slice("file://".length)}/${path}`, content);
    await table.commit({ add });
    return { table, reader: readerOf(counted, table) };
  }

  test("an unchanged table is loaded without storage, and one that nobody loads gets no files", async () => {
    const { table, reader } = await withFiles(3);
    expect((await diskStore().list(table.root)).directories).not.toContain("iceberg");
    await reader.load();
    expect(await callsOf(reader.load)).toEqual([]);
  });

  test("after a small commit, a load makes as many calls for 4,000 files as for 2,000, on any replica", async () => {
    const costs = [];
    for (const count of [2_000, 4_000]) {
      const { table, reader } = await withFiles(count);
      await reader.load();
      await table.commit({ add: [await table.file(withIds(1))], remove: [table.state.live[1_500]] });
      const other = readerOf(counted, table, (await counted.replica()).admin);
      const made = await callsOf(other.load);
      expect(made.filter((name) => name === "readRange")).toHaveLength(1);
      expect(other.snapshotOf(await other.load()).summary["total-data-files"]).toBe(String(count));
      costs.push(made.length);
    }
    expect(costs[1]).toBe(costs[0]);
  });

  test("a footer is read once, also when the snapshots between two loads have expired", async () => {
    const { table, reader } = await withFiles(50);
    await reader.load();
    for (const id of [1, 2]) await table.append(withIds(id));
    await table.files.delete("snapshot/snapshot-1", "snapshot/snapshot-2");
    expect((await callsOf(reader.load)).filter((name) => name === "readRange")).toHaveLength(2);
  });

  test("a long first load that is cut off goes on from where it was saved", async () => {
    const { table } = await withFiles(2_500);
    let footers = 0;
    async function readRange(...args) {
      if (++footers === 500) counted.advance(LOOK_AGAIN_MS);
      return footers > 1_500 ? undefined : counting.readRange(...args);
    }
    const failing = await counted.replica({ disk: { ...counting, readRange } });
    expect((await readerOf(counted, table, failing.admin).send()).status).toBe(503);
    const reader = readerOf(counted, table);
    expect((await callsOf(reader.load)).filter((name) => name === "readRange")).toHaveLength(1_500);
    expect(new Set((await reader.files(await reader.load())).all.map(({ file_path }) => file_path)).size).toBe(2_500);
  });
});

test("replicas that derive at once all serve the head", async () => {
  const { table } = await opened();
  const replicas = [server, await server.replica(), await server.replica()];
  for (const id of [1, 2, 3]) {
    await table.append(withIds(id));
    const seen = await Promise.all(replicas.map(({ admin }) => readerOf(server, table, admin).ids()));
    expect(seen).toEqual(replicas.map(() => idsOf(table.state)));
  }
});
