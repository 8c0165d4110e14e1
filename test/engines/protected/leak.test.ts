import { beforeAll, describe, expect, test } from "vitest";
import { grant } from "../../access/grants.ts";
import type { Api } from "../../support/api.ts";
import { newUser } from "../../support/users.ts";
import { dlfClient, keyOf as newAccessKey } from "../../vendors/clients.ts";
import { bucketsOf, keyOf, useDownloads, valuesIn, wholeBucket } from "./readers/bucket.ts";
import { nameOf } from "./readers/clients.ts";
import { filter, hide, mask, newOrders } from "./readers/orders.ts";
import { callRoutes, isRead } from "./readers/routes.ts";
import { admin, currentCopies, newMinioCatalog, turnCopiesOn } from "./scene.ts";
import { runSql } from "./sql.ts";

/** No longer than the 16 characters that a manifest keeps of a column's bounds. */
const IN_FILES = {
  filteredRow: "planted-note",
  filteredNumber: 7_310_577_365_311_121n,
  filteredPartition: "planted-region",
  filteredTeam: "planted-team",
  maskedColumn: "planted-card",
  maskedPartition: "planted-city",
  hiddenColumn: "planted-ssn",
  hiddenNumber: 8_462_643_383_279_502n,
  hiddenPartition: "planted-vault",
  tagName: "planted-tag",
};
const PLANTED = { ...IN_FILES, hiveStatistic: "planted-maximum" };
const VISIBLE = { note: "visible-note", amount: 1_234_567_890_123n };

const KEYS = ["region", "city", "vault"];
const FIELDS = ["amount", "salary", "note", "team", "card", "ssn", ...KEYS].map((name, id) => ({
  id,
  name,
  type: id < 2 ? "BIGINT" : "STRING",
}));
const PARTITION = [IN_FILES.filteredPartition, `Os${IN_FILES.maskedPartition}`, IN_FILES.hiddenPartition];

function insert(table: Api) {
  const { hiddenNumber, maskedColumn, hiddenColumn, filteredNumber, filteredRow, filteredTeam } = IN_FILES;
  const row = (amount, note, team, region) => {
    const texts = [note, team, `41${maskedColumn}`, hiddenColumn, region, ...PARTITION.slice(1)];
    return `(${amount}, ${hiddenNumber}, ${texts.map((text) => `'${text}'`).join(", ")})`;
  };
  // The first two share a file.
  const others = ["north", PARTITION[0]].map((region) => row(filteredNumber, filteredRow, filteredTeam, region));
  return `INSERT INTO ${nameOf(table)} VALUES ${[row(VISIBLE.amount, VISIBLE.note, "red", "north"), ...others].join(", ")}`;
}

/** A reader with all that they can hold short of GRANT, and beside their copy one that has the planted rows. */
async function stage(engine: string, vending: object) {
  const table = await newOrders(await newMinioCatalog(vending), { fields: FIELDS, partitionKeys: KEYS });
  const [user, other] = [await newUser({ admin }), await newUser({ admin })];
  await filter(table, user, "team = 'red'");
  await mask(table, user, "card", "substring(card, 1, 2)");
  await mask(table, user, "city", "substring(city, 1, 2)");
  await hide(table, user, "ssn", "salary", "vault");
  await grant(table, "TABLE", "UPDATE", user);
  await grant(table, "DATABASE", "LIST", user);
  await filter(table, other, `team = '${IN_FILES.filteredTeam}'`);
  await grant(table, "TABLE", "SELECT", other);

  await runSql("spark", table, insert(table));
  await turnCopiesOn(table, engine);
  await currentCopies(table);
  await runSql("spark", table, insert(table), `ANALYZE TABLE ${nameOf(table)} COMPUTE STATISTICS FOR ALL COLUMNS`);
  await table.call("createTag", { body: { tagName: IN_FILES.tagName } });
  const ColumnStatisticsObjList = [
    { ColumnName: "ssn", ColumnStatisticsData: { StatisticsData: PLANTED.hiveStatistic } },
  ];
  await dlfClient(admin, await newAccessKey({ admin }, "admin")).call("UpdateTableColumnStatistics", {
    ...{ CatalogId: table.path.catalog, DatabaseName: table.path.database, TableName: table.path.table },
    ColumnStatisticsList: [{ ColumnStatisticsObjList }],
  });
  await currentCopies(table);
  return { table, user, reader: table.as(user.token), other: table.as(other.token) };
}

/** What requests can name: the table under each contract's words, and a partition that the reader must not know of. */
async function namesOf(table: Api, userName: string) {
  const { catalog, database, table: name } = table.path;
  const spec = Object.fromEntries(KEYS.map((key, at) => [key, PARTITION[at]]));
  return {
    ...{ prefix: catalog, catalog, warehouse: catalog, CatalogName: catalog, CatalogId: catalog },
    ...{ database, namespace: database, SchemaName: database, DatabaseName: database, Name: database },
    ...{ table: name, object: name, TableName: name, DataObjectName: name, TableNames: [name] },
    ...{ tableId: (await table.call("getTable")).id, id: (await table.call("listJobs")).jobs[0].id },
    ...{ name: userName, user: userName, principal: `user:${userName}` },
    ...{ entityType: "TABLE", entityName: nameOf(table), resourceType: "TABLE", branch: "main", tag: IN_FILES.tagName },
    ...{ specs: [spec], PartitionValues: PARTITION, PartitionValueList: [{ Values: PARTITION }] },
    ...{ Type: "Hive", ResourceType: "TABLE", DataObjectScope: "Table", Role: "Admin", OldRole: "Viewer" },
    PartitionNames: [KEYS.map((key) => `${key}=${spec[key]}`).join("/")],
  };
}

const download = useDownloads();
const directoryOf = async (caller: Api) => `${keyOf((await caller.call("getTable")).path)}/`;
const foundIn = (objects: Map<string, Buffer>, values) => valuesIn(Buffer.concat([...objects.values()]), values);

describe.concurrent.each([
  ["spark", { type: "sts" }],
  ["flink", { type: "sts", allowBucketListing: true }],
])("refreshed by %s, with the vending %j", (engine, vending) => {
  let scene: Awaited<ReturnType<typeof stage>>;
  beforeAll(async () => {
    scene = await stage(engine, vending);
  });
  const everyKey = () => wholeBucket.list(`${scene.table.path.catalog}/`);

  test("the reader's keys reach their copy alone, and no byte of it holds a planted value", async () => {
    const { table, reader, other } = scene;
    const [own, ...foreign] = await Promise.all([reader, table, other].map(directoryOf));
    await bucketsOf(other);
    for (const bucket of await bucketsOf(reader)) {
      const keys = await everyKey();
      const objects = await download(bucket, keys);
      expect([...objects.keys()].filter((key) => !key.startsWith(own))).toEqual([]);
      expect((await bucket.list(own)).filter((key) => !objects.has(key))).toEqual([]);
      for (const kind of [".parquet", "/manifest/", "/snapshot/", "/schema/", "/iceberg/"]) {
        expect([...objects.keys()].join()).toContain(kind);
      }
      expect(foundIn(objects, VISIBLE)).toEqual(Object.keys(VISIBLE));
      expect([...objects].filter(([, bytes]) => valuesIn(bytes, PLANTED).length > 0).map(([key]) => key)).toEqual([]);

      const above = [...own.matchAll(/\//g)].slice(0, -1).map(({ index }) => own.slice(0, index + 1));
      for (const prefix of ["", ...above, `${above.at(-1)}copy-`, ...foreign]) {
        expect(await bucket.list(prefix), prefix).toBeUndefined();
      }
      const files = [own, ...foreign].map((directory) =>
        keys.find((key) => key.startsWith(`${directory}schema/schema-`)),
      );
      for (const key of [...files, `${own}new`, `${own}consumer/consumer-1`, `${own}tag/tag-1`, ...above]) {
        expect([await bucket.put(key), await bucket.delete(key)], key).toEqual([undefined, undefined]);
      }
    }
  });

  test("the same search finds every planted value with the owner's keys", async () => {
    const [bucket] = await bucketsOf(scene.table);
    const objects = await download(bucket, await everyKey());
    const among = (part: string) => foundIn(new Map([...objects].filter(([key]) => key.includes(part))), IN_FILES);
    expect(among("")).toEqual(Object.keys(IN_FILES));
    expect(among(".parquet")).toEqual(Object.keys(IN_FILES).filter((name) => name !== "tagName"));
    expect(among("/manifest/")).toEqual(expect.arrayContaining(["hiddenColumn", "hiddenNumber", "hiddenPartition"]));
    expect(among("/statistics/")).toEqual(["filteredNumber", "hiddenNumber"]);
  });

  test("no route tells the reader a planted value, and each contract tells the owner some", async () => {
    const { table, reader, user } = scene;
    const names = await namesOf(table, user.name);
    const telling = (replies) => replies.filter(({ text }) => valuesIn(Buffer.from(text), PLANTED).length > 0);

    const ownerKey = await newAccessKey({ admin }, "admin");
    const toOwner = await callRoutes(table, ownerKey, names, (route) => isRead(route) && !route.isFile);
    const toldOwner = telling(toOwner).filter(({ isAnswer }) => isAnswer);
    expect(valuesIn(Buffer.from(JSON.stringify(toldOwner)), PLANTED)).toEqual(Object.keys(PLANTED));
    expect(toldOwner.map(({ operation }) => operation)).toEqual(
      expect.arrayContaining([
        ...["Paimon listPartitions", "Paimon listTags", "Paimon previewTable", "Paimon getProtectedCopies"],
        ...["Iceberg loadTable", "LAS ShowPartitions", "DLF ListPartitions", "DLF GetTableColumnStatistics"],
      ]),
    );

    const { id: copySnapshot } = (await reader.call("getLatestSnapshot")).snapshot.snapshot;
    const key = await newAccessKey({ admin }, user.name);
    const variants = [
      ...["LATEST", "EARLIEST", "0", "2", copySnapshot].map((version) => ({ version })),
      ...["branch_main", "files"].map((suffix) => ({ table: `${names.table}$${suffix}` })),
    ];
    const toReader = [];
    for (const variant of variants) {
      const takesIt = ({ path }) => path.includes(`{${Object.keys(variant)[0]}}`);
      toReader.push(
        ...(await callRoutes(reader, key, { ...names, ...variant }, (route) => isRead(route) && takesIt(route))),
      );
    }
    const specs = [{ region: "north", city: "Os" }];
    toReader.push(...(await callRoutes(reader, key, { ...names, specs }, ({ id }) => id === "listPartitionsByNames")));
    toReader.push(...(await callRoutes(reader, key, names)));
    expect(toReader.filter(({ text }) => text.includes("Invalid request"))).toEqual([]);
    expect(telling(toReader)).toEqual([]);
    expect(toReader.filter(({ isAnswer }) => isAnswer).map(({ operation }) => operation)).toEqual(
      expect.arrayContaining([
        ...["Paimon listPartitions", "Paimon getSnapshot", "Paimon previewTable", "Paimon listTableDetails"],
        ...["Iceberg loadTable", "LAS GetTableDetail", "DLF GetTable"],
      ]),
    );
  });
});
