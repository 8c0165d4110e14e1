import { expect, test } from "vitest";
import { manifestReader } from "../../src/catalog/statistics/read.ts";
import { listManifests } from "../../src/paimon/manifest/entries.ts";
import { writerOf } from "../iceberg/paimon-table.ts";
import { row, settle, sourceTable, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

test("a refresh keeps the large manifests that it takes nothing from, and merges the small ones", async () => {
  const table = await sourceTable(server);
  await table.append([row(1)]);
  const reader = await table.reader();
  await table.filter(reader, "id < 100");
  await table.turnOn();

  /** The engine reports that many files for each partition. Returns the copy's manifests. */
  async function refresh(counts) {
    engine.instead = async (copy) => {
      await copy.at({ table: "source" }).call("authTableQuery", { body: {} });
      const [writer, definition] = [writerOf(server, copy), await copy.call("getTable")];
      const files = ([dt, length]) => Array.from({ length }, () => writer.describe(definition, [row(1, dt)], 10));
      await writer.commit({ add: Object.entries(counts).flatMap(files), commitKind: "OVERWRITE" });
    };
    await settle(server);
    const { path: root } = await reader.table.call("getTable");
    const { snapshot } = (await reader.table.call("getLatestSnapshot")).snapshot;
    return listManifests(snapshot, manifestReader({ store: server.storeOf(root), root }), server.services.readAvro);
  }
  const sizes = (manifests) => manifests.map(({ entryCount }) => Number(entryCount));

  const first = await refresh({ a: 4_000, b: 1_000, c: 5 });
  expect(sizes(first)).toEqual([4_000, 1_005]);
  await table.append([row(2, "c")]);
  const second = await refresh({ c: 2 });
  expect([sizes(second), second[0]]).toEqual([[4_000, 1_000, 2], first[0]]);
  for (const dt of ["d", "e"]) {
    await table.append([row(3, dt)]);
    await refresh({ [dt]: 3 });
  }
  await table.append([row(4, "a")]);
  expect(sizes(await refresh({ a: 1 }))).toEqual([1_000, 8, 1]);
  expect((await reader.table.call("getLatestSnapshot")).snapshot).toMatchObject({
    fileCount: 1_009,
    recordCount: 1_009,
  });
}, 60_000);
