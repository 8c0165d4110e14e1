import { expect, test, vi } from "vitest";
import { bucketsOf, keyOf, useDownloads, valuesIn, wholeBucket } from "./readers/bucket.ts";
import { nameOf } from "./readers/clients.ts";
import { newOrders, readerOf } from "./readers/orders.ts";
import { currentCopies, ENGINES, newMinioCatalog, turnCopiesOn } from "./scene.ts";
import { runSql } from "./sql.ts";

const DELETED = { row: 7_310_577_365_311_121n, partition: "deleted-city", partitionRow: 8_462_643_383_279_502n };
const KEPT = { sibling: 1_234_567_890_123n, untouched: "untouched-city" };

const download = useDownloads();

test.concurrent.each(ENGINES)(
  "rows deleted at the source leave every byte of a copy that %s refreshes",
  async (engine) => {
    const table = await newOrders(await newMinioCatalog({ type: "sts" }));
    const reader = await readerOf(table, "red");
    const rows = [
      [DELETED.row, "Oslo"],
      [KEPT.sibling, "Oslo"],
      [DELETED.partitionRow, DELETED.partition],
      [1, KEPT.untouched],
    ].map(([id, city]) => `(${id}, 'ssn', '4111', 'red', '${city}', 1)`);
    await runSql("spark", table, `INSERT INTO ${nameOf(table)} VALUES ${rows.join(", ")}`);
    await turnCopiesOn(table, engine);
    await currentCopies(table);
    const directory = `${keyOf((await reader.call("getTable")).path)}/`;
    const objects = async () => [...(await download(wholeBucket, await wholeBucket.list(directory)))];
    const holding = async (values) =>
      (await objects()).filter(([, bytes]) => valuesIn(bytes, values).length > 0).map(([key]) => key);

    await bucketsOf(reader);
    const before = (await holding(DELETED)).join();
    for (const kind of [".parquet", "/manifest/", "/iceberg/", `city=${DELETED.partition}`])
      expect(before).toContain(kind);

    await runSql("spark", table, `DELETE FROM ${nameOf(table)} WHERE id IN (${DELETED.row}, ${DELETED.partitionRow})`);
    await currentCopies(table);
    // An Iceberg reader derives the new snapshot from the old one, and then nobody reads.
    await bucketsOf(reader);
    await turnCopiesOn(table, engine, 60);
    await vi.waitFor(async () => expect(await holding(DELETED)).toEqual([]), { timeout: 300_000, interval: 5_000 });

    expect(valuesIn(Buffer.concat((await objects()).map(([, bytes]) => bytes)), KEPT)).toEqual(Object.keys(KEPT));
    expect(await runSql("spark", reader, `SELECT count(*) FROM ${nameOf(table)}`)).toEqual([["2"]]);
  },
);
