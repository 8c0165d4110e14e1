import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { grant } from "../../access/grants.ts";
import type { Api } from "../../support/api.ts";
import { uniqueName } from "../../support/tables.ts";
import { ENGINE_URLS } from "../maintenance/tables.ts";
import { lines, nameOf, ON_MINIO, openIn, useClients } from "./readers/clients.ts";
import { newOrders, readerOf } from "./readers/orders.ts";
import { queryInSpark, streamInSpark } from "./readers/spark-connect.ts";
import { admin, currentCopies, ENGINES, newMinioCatalog, turnCopiesOn } from "./scene.ts";

const clients = useClients();

const NO_CHANGELOG = "This is a protected copy, which has no changelog";
const READ_ONLY = "This is a protected copy, which is read-only";
const ROW = "(1, 'ssn-1', '4111', 'red', 'Oslo', 1)";

async function copiedOrders() {
  const table = await newOrders(await newMinioCatalog({ type: "sts" }));
  const reader = await readerOf(table, "red");
  await clients.sql("spark", table, `INSERT INTO orders VALUES ${ROW}`);
  await turnCopiesOn(table, "spark");
  await currentCopies(table);
  return { table, reader };
}

describe.concurrent("what a copy does not have", () => {
  let table: Api;
  let reader: Awaited<ReturnType<typeof readerOf>>;
  let between: string;
  beforeAll(async () => {
    ({ table, reader } = await copiedOrders());
    await grant(table, "TABLE", "UPDATE", reader.user);
    await grant(table, "DATABASE", "CREATETABLE", reader.user);
    await table.call("createTag", { body: { tagName: "v1" } });
    await table.call("createBranch", { body: { branch: "b", fromTag: "v1" } });
    const { id } = (await reader.call("getLatestSnapshot")).snapshot.snapshot;
    between = `${id - 1},${id}`;
  });

  test("Flink refuses to stream it", async () => {
    const session = await openIn("flink", reader);
    await session.run("SET 'execution.runtime-mode' = 'streaming'");
    await expect(session.run("SELECT * FROM orders").finally(session.close)).rejects.toThrow(NO_CHANGELOG);
  });

  test("Spark refuses to stream it, though it streams the table for its owner", async () => {
    await expect(streamInSpark(reader)).rejects.toThrow(NO_CHANGELOG);
    await streamInSpark(table);
  });

  test("an incremental read fails", async () => {
    const query = `SELECT * FROM ${nameOf(reader)} WITH ('incremental-between' = '${between}')`;
    await expect(queryInSpark(reader, query)).rejects.toThrow(NO_CHANGELOG);
    const options = { "incremental-between": between };
    const failure = await clients.read("Flink", reader, { options }).catch((error) => error);
    expect(failure.says(new RegExp(NO_CHANGELOG))).toBe(true);
  });

  test("a write fails before it has begun, also with UPDATE", async () => {
    for (const engine of ENGINES) {
      for (const statement of ["INSERT INTO orders VALUES (2, '42', 'red', 'Oslo', 1)", "TRUNCATE TABLE orders"]) {
        await expect(clients.sql(engine, reader, statement)).rejects.toThrow(READ_ONLY);
      }
    }
    const row = { id: 2, card: "42", team: "red", city: "Oslo", week: 1 };
    for (const release of ["2.1", "1.4"]) {
      await expect(clients.pypaimon(release, "write", reader, row)).rejects.toThrow(READ_ONLY);
    }
  });

  test.each(ENGINES)("%s reads no branch and no tag", async (engine) => {
    await expect(clients.sql(engine, reader, "SELECT * FROM `orders$branch_b`")).rejects.toThrow("no branches, tags");
    const tagged = clients.read(engine === "spark" ? "Spark" : "Flink", reader, { options: { "scan.tag-name": "v1" } });
    await expect(tagged).rejects.toThrow("Tag 'v1' doesn't exist");
  });

  test("the options that refuse these leave other statements alone", async () => {
    for (const engine of ENGINES) {
      const described = await clients.sql(engine, reader, "DESCRIBE orders");
      expect(described.slice(0, 5).map(([name]) => name)).toEqual(["id", "card", "team", "city", "week"]);
      await clients.sql(engine, reader, `CREATE TABLE by_${engine} AS SELECT * FROM orders`);
    }
    await clients.sql("spark", reader, "CREATE TABLE alike LIKE orders");
    await clients.sql("spark", reader, "INSERT INTO alike SELECT * FROM by_flink UNION ALL SELECT * FROM by_spark");
    expect(lines(await clients.sql("spark", reader, "SELECT * FROM alike"))).toEqual(Array(2).fill("1,41,red,Oslo,1"));
  });
});

/** Registers Spark once more, at an address that then stops answering. */
async function deadEngine() {
  const { hostname, port } = new URL(ENGINE_URLS.spark);
  const relay = createServer((socket) => pipeline(socket, connect(Number(port), hostname), socket, () => {}));
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const body = { kind: "spark", url: `sc://127.0.0.1:${relay.address().port}`, catalogUri: admin.url };
  const { name } = await admin.call("saveEngine", { path: { name: uniqueName("dead") }, body });
  relay.close();
  return name;
}

describe.concurrent("a copy that cannot be served", () => {
  const readers = {};
  beforeAll(async () => {
    const { table, reader } = await copiedOrders();
    await turnCopiesOn(table, await deadEngine(), 1);
    await clients.sql("spark", table, `INSERT INTO orders VALUES ${ROW}`);
    await vi.waitFor(() => reader.fail("getLatestSnapshot"), { timeout: 60_000 });
    Object.assign(readers, { "lags the table": reader, "is being made": await readerOf(table, "blue") });
  });

  test.each(ON_MINIO)("%s shows why, and when to try again", async (client) => {
    await Promise.all(
      Object.entries(readers).map(([why, reader]) =>
        expect(clients.read(client, reader)).rejects.toThrow(new RegExp(`orders ${why}.* Try again in`)),
      ),
    );
  });
});
