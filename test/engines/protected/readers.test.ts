import { beforeAll, describe, expect, test } from "vitest";
import { inNewCatalog } from "../../support/catalogs.ts";
import { lines, nameOf, ON_MINIO, type Query, useClients } from "./readers/clients.ts";
import { newOrders, readerOf } from "./readers/orders.ts";
import { admin, currentCopies, ENGINES, newMinioCatalog, turnCopiesOn } from "./scene.ts";

const clients = useClients();

const FIRST = `(1, 'ssn-1', '4111', 'red', 'Oslo', 1), (2, 'ssn-2', '4222', 'blue', 'Oslo', 1),
  (3, 'ssn-3', '4333', 'red', 'Rome', 2), (4, 'ssn-4', '4444', 'red', NULL, 30), (5, 'ssn-5', '4555', 'red', 'Lima', NULL),
  (6, 'ssn-6', '4666', 'blue', 'Kyiv', 40), (7, 'ssn-7', '4777', 'red', 'Bern', 2)`;

/** What the red team sees after the full refresh, and after one partition has grown, one is new and one has gone. */
const KEPT = ["1,41,red,Oslo,1", "4,44,red,,30", "5,45,red,Lima,", "3,43,red,Rome,2"];
const FULL = [...KEPT, "7,47,red,Bern,2"].sort();
const INCREMENTAL = [...KEPT, "8,48,red,Rome,2", "9,49,red,Accra,500"].sort();

const OPTIONS_OFF = { "query-auth.enabled": "false", "data-token.enabled": "false" };

/** Each query, and the ids that it gives of those that there are. */
const FILTERS: [Query["where"], number[]][] = [
  [
    ["city", "=", "Rome"],
    [3, 8],
  ],
  [
    ["week", ">", 2],
    [4, 9],
  ],
  [["city", "IS NULL"], [4]],
  [["week", "IS NULL"], [5]],
];

/** One column of a system table. */
const SYSTEM_READERS = {
  Spark: (table, name, column) => clients.sql("spark", table, `SELECT ${column} FROM \`orders$${name}\``),
  Flink: (table, name, column) => clients.sql("flink", table, `SELECT ${column} FROM \`orders$${name}\``),
  Rust: (table, name, column) => clients.rust(table, `SELECT ${column} FROM ${table.path.database}."orders$${name}"`),
  "pypaimon 2.1": (table, name, column) =>
    clients.pypaimon("2.1", "system_table", table.at({ table: `orders$${name}` }), column),
};

async function stage(catalog) {
  const table = await newOrders(catalog);
  const [red, nobody] = [await readerOf(table, "red"), await readerOf(table, "green")];
  const write = (statement) => clients.sql("spark", table, statement);
  await write(`INSERT INTO ${nameOf(table)} VALUES ${FIRST}`);
  await turnCopiesOn(table, "spark");
  await currentCopies(table);
  const first = (await red.call("getLatestSnapshot")).snapshot.snapshot;
  async function change() {
    await write(
      `INSERT INTO ${nameOf(table)} VALUES (8, 'ssn-8', '4888', 'red', 'Rome', 2), (9, 'ssn-9', '4999', 'red', 'Accra', 500)`,
    );
    await write(`DELETE FROM ${nameOf(table)} WHERE city = 'Bern'`);
    await currentCopies(table);
  }
  return { red, nobody, first, change };
}

describe("on MinIO", () => {
  let scene: Awaited<ReturnType<typeof stage>>;
  beforeAll(async () => {
    scene = await stage(await newMinioCatalog({ type: "sts" }));
  });

  test.concurrent.each(ON_MINIO)("%s reads the filtered, masked rows, whatever options it sets", async (client) => {
    expect(await clients.read(client, scene.red, { options: OPTIONS_OFF })).toEqual(FULL);
  });

  test.concurrent.each(["Spark", "Flink", "pypaimon 2.1"])("%s travels to a time", async (client) => {
    const options = { "scan.timestamp-millis": String(scene.first.timeMillis) };
    expect(await clients.read(client, scene.red, { options })).toEqual(FULL);
  });

  describe("after an incremental refresh", () => {
    beforeAll(() => scene.change());

    test.concurrent.each(ON_MINIO)("%s reads, filters, counts and travels", async (client) => {
      const read = (query) => clients.read(client, scene.red, query);
      expect(await read({})).toEqual(INCREMENTAL);
      const two = await read({ limit: 2 });
      expect(INCREMENTAL.filter((line) => two.includes(line))).toHaveLength(2);
      expect(two).toHaveLength(2);
      expect(await clients.read(client, scene.nobody)).toEqual([]);
      if (client === "preview") return;
      for (const [where, ids] of FILTERS) {
        const wanted = INCREMENTAL.filter((line) => ids.includes(Number.parseInt(line, 10)));
        expect(await read({ where }), where.join(" ")).toEqual(wanted);
      }
      expect(await read({ count: true })).toEqual(["6"]);
      expect(await clients.read(client, scene.nobody, { count: true })).toEqual(["0"]);
      // It ignores the option, on every table.
      if (client !== "pypaimon 1.4") expect(await read({ snapshot: scene.first.id })).toEqual(FULL);
    });

    test.concurrent.each(Object.keys(SYSTEM_READERS))("%s reads the copy's own system tables", async (client) => {
      const total = async (table, name, column) => {
        const values = await SYSTEM_READERS[client](table, name, column);
        return values.reduce((sum, [value]) => sum + Number(value), 0);
      };
      expect(await total(scene.red, "files", "record_count")).toBe(6);
      expect(await total(scene.red, "partitions", "record_count")).toBe(6);
      expect(await total(scene.red, "manifests", "num_added_files")).toBe(
        await total(scene.red, "partitions", "file_count"),
      );
      const counts = lines(await SYSTEM_READERS[client](scene.red, "snapshots", "total_record_count"));
      expect([counts[0], counts.includes("6")]).toEqual(["5", true]);
      expect(await total(scene.nobody, "files", "record_count")).toBe(0);
    });

    test.concurrent.each(ENGINES)("%s shows the copy's own partitions", async (engine) => {
      const shown = async (table) => lines(await clients.sql(engine, table, "SHOW PARTITIONS orders"));
      const none = engine === "spark" ? "null" : "__DEFAULT_PARTITION__";
      const specs = [
        ["Accra", 500],
        ["Lima", none],
        ["Oslo", 1],
        ["Rome", 2],
        [none, 30],
      ];
      expect(await shown(scene.red)).toEqual(specs.map(([city, week]) => `city=${city}/week=${week}`));
      expect(await shown(scene.nobody)).toEqual([]);
    });
  });
});

test.concurrent("the clients that use Arrow read where a table's keys may list the bucket, though a copy's may not", async () => {
  const table = await newOrders(await newMinioCatalog({ type: "sts", allowBucketListing: true }));
  const red = await readerOf(table, "red");
  await clients.sql("spark", table, `INSERT INTO orders VALUES ${FIRST}`);
  await turnCopiesOn(table, "spark");
  await currentCopies(table);
  for (const client of ["pypaimon 2.1", "pypaimon 1.4", "Daft", "PyIceberg"]) {
    expect(await clients.read(client, red), client).toEqual(FULL);
  }
});

// It fetches no keys for S3, and finds no null partition of any table.
test.concurrent("pypaimon 1.3 reads, filters and counts on disk", async () => {
  const table = await newOrders(await inNewCatalog(admin));
  const [blue, nobody] = [await readerOf(table, "blue"), await readerOf(table, "green")];
  await clients.sql("spark", table, `INSERT INTO orders VALUES ${FIRST}`);
  await turnCopiesOn(table, "spark");
  await currentCopies(table);
  const read = (query) => clients.read("pypaimon 1.3", blue, query);
  expect(await read({ options: OPTIONS_OFF })).toEqual(["2,42,blue,Oslo,1", "6,46,blue,Kyiv,40"]);
  await clients.sql("spark", table, "INSERT INTO orders VALUES (8, 'ssn-8', '4888', 'blue', 'Rome', 3)");
  await currentCopies(table);
  expect(await read({ where: ["week", ">", 2] })).toEqual(["6,46,blue,Kyiv,40", "8,48,blue,Rome,3"]);
  expect(await read({ where: ["city", "=", "Oslo"] })).toEqual(["2,42,blue,Oslo,1"]);
  expect(await read({ count: true })).toEqual(["3"]);
  expect(await clients.read("pypaimon 1.3", nobody)).toEqual([]);
});
