import { describe, expect, it } from "vitest";
import { onTable, userWith } from "../support/catalogs.ts";
import { day, figuresOf, newFormatTable, report, withPartitions } from "../support/partitions.ts";
import { useServer } from "../support/server.ts";
import { added, newTable, snapshot } from "../support/tables.ts";

const server = useServer();
const paimonTable = async (more = {}) => withPartitions(await newTable(server, { partitionKeys: ["dt"], ...more }));
const marking = (...values) => ({ body: { specs: values.map(day) } });

describe("a Paimon table's partitions", () => {
  it("follow its commits, on each branch", async () => {
    const table = await paimonTable();
    await table.call("createBranch", { body: { branch: "b" } });
    const branch = withPartitions(await table.onBranch("b"));
    await table.commit([added(day("a"), 2), added(day("b"))]);
    await table.commit([added(day("a"), 1, 2_000), added(day("b"), -1)]);
    await branch.commit([added(day("c"))]);
    expect(await table.list()).toMatchObject([{ spec: day("a"), totalBuckets: 1, done: false, createdBy: "admin" }]);
    expect(figuresOf(await table.find("a"))).toEqual([30, 300, 3, 2_000]);
    expect(await branch.days()).toEqual(["c"]);
  });

  it("start empty when added, and take no statistics but those of commits", async () => {
    const table = await paimonTable();
    await table.commit([added(day("a"))]);
    const reply = await table.add(["a", "b"], report(true, ["a", 9, 9, 9, 9], ["b", 9, 9, 9, 9]));
    expect(reply).toEqual({ created: [day("b")], existed: [day("a")] });
    expect((await table.list()).map(figuresOf)).toEqual([
      [0, 0, 0, 0],
      [10, 100, 1, 1_000],
    ]);
    await table.commit([added(day("b"), 2)]);
    expect(figuresOf(await table.find("b"))).toEqual([20, 200, 2, 1_000]);
    expect((await table.addFails(["c"], { partitionOptions: [{ path: "s3://b/c" }] })).message).toContain(
      "format table",
    );
  });

  it("can be dropped only while they are empty", async () => {
    const table = await paimonTable();
    await table.commit([added(day("a"))]);
    await table.add(["b"]);
    expect(await table.dropFails(["b", "a"])).toMatchObject({ code: 400, resourceName: "dt=a" });
    expect(await table.days()).toEqual(["b", "a"]);
    await table.drop(["b"]);
    expect(await table.days()).toEqual(["a"]);
  });

  it("stay done through later commits", async () => {
    const table = await paimonTable();
    await table.commit([added(day("a")), added(day("b"))]);
    await table.call("markPartitionsDone", marking("a", "gone"));
    await table.commit([added(day("a"))]);
    expect((await table.list()).map(({ spec, done }) => [spec.dt, done])).toEqual([
      ["b", false],
      ["a", true],
    ]);
  });

  it("are found by any client's spelling", async () => {
    const table = await paimonTable({
      fields: [
        { id: 0, name: "id", type: "INT" },
        { id: 1, name: "dt", type: "DATE" },
      ],
    });
    await table.commit([added(day("10"))]);
    expect((await table.find("1970-01-11")).spec).toEqual(day("10"));
    expect((await table.add(["1970-01-11"])).existed).toEqual([day("1970-01-11")]);
  });

  it("are neither listed nor dropped when the manifests cannot be read", async () => {
    const table = await paimonTable();
    await table.add(["a"]);
    const head = snapshot(1, { commitIdentifier: 1 });
    await table.files.write(`manifest/${head.baseManifestList}`, "junk");
    await table.files.write("snapshot/snapshot-1", JSON.stringify(head));
    expect(await table.fail("listPartitions")).toMatchObject({
      status: 503,
      message: expect.stringContaining("not known"),
    });
    expect((await table.latest()).fileCount).toBe(-1);
    expect((await table.dropFails(["a"])).message).toContain("may hold data");
  });

  it("lose no commit to partitions that are added and dropped meanwhile", async () => {
    const table = await paimonTable();
    const elsewhere = withPartitions(table.via(await server.replica()));
    const values = ["a", "b", "c", "d"];
    const write = async () => {
      for (const dt of values) await table.commit([added(day(dt))]);
    };
    const meddle = async () => {
      for (const dt of values) {
        await elsewhere.add([dt]);
        await elsewhere.drop([dt]).catch((error) => expect(error.message).toContain("holds data"));
      }
    };
    await Promise.all([write(), meddle()]);
    expect((await table.list()).map(figuresOf)).toEqual(values.map(() => [10, 100, 1, 1_000]));
  });
});

describe("a format table's partitions", () => {
  it("are registered once, with unknown statistics", async () => {
    const table = await newFormatTable(server);
    expect(await table.add(["a", "a", "b"])).toEqual({ created: [day("a"), day("b")], existed: [day("a")] });
    const partition = await table.find("a");
    expect([...figuresOf(partition), partition.totalBuckets, partition.options]).toEqual([
      -1,
      -1,
      -1,
      -1,
      -1,
      undefined,
    ]);
  });

  it("are all refused if, in strict mode, one exists, repeats or is missing", async () => {
    const table = await newFormatTable(server);
    await table.add(["a"]);
    const strict = { ignoreIfExists: false, ignoreIfNotExists: false };
    expect(await table.addFails(["b", "a"], strict)).toMatchObject({
      code: 409,
      resourceType: "PARTITION",
      resourceName: "dt=a",
    });
    expect((await table.addFails(["b", "b"], strict)).code).toBe(409);
    expect(await table.dropFails(["a", "b"], strict)).toMatchObject({
      code: 404,
      resourceType: "PARTITION",
      resourceName: "dt=b",
    });
    expect(await table.drop(["a", "b"])).toEqual({ dropped: [day("a")], missing: [day("b")] });
    expect(await table.days()).toEqual([]);
  });

  it.each([[{}], [{ dt: "b", id: "1" }], [{ dt: "" }], [{ dt: "x".repeat(3_000) }]])(
    "refuse bad spec %#",
    async (spec) => {
      const table = await newFormatTable(server);
      expect((await table.fail("createPartitions", { body: { partitionSpecs: [day("a"), spec] } })).code).toBe(400);
      expect(await table.days()).toEqual([]);
    },
  );

  it("add up reports exactly, replace them, and keep what a report does not know", async () => {
    const table = await newFormatTable(server);
    const reported = async (...given) => {
      await table.add(["a"], report(...given));
      return figuresOf(await table.find("a"));
    };
    expect(await reported(false, ["a", -1, 2n ** 53n, 1, 50])).toEqual([-1, 2n ** 53n, 1, 50]);
    expect(await reported(false, ["a", 5, 1, 1, 40], ["a", 1, -1, 1, -1])).toEqual([6, 2n ** 53n + 1n, 3, 50]);
    expect(await reported(false, ["a", 0, 2n ** 63n - 1n, 0, 60])).toEqual([6, 2n ** 63n - 1n, 3, 60]);
    expect(await reported(true, ["a", -1, 0, 0, 10])).toEqual([6, 0, 0, 10]);
    expect(await reported(true, ["a", 1, 1, 1, 1], ["unregistered", 1, 1, 1, 1])).toEqual([6, 0, 0, 10]);
    expect(await table.list()).toMatchObject([{ totalBuckets: -1 }]);
  });

  it("count every report of writers that race in opposite orders on two replicas", async () => {
    const table = await newFormatTable(server);
    const elsewhere = withPartitions(table.via(await server.replica()));
    const values = Array.from({ length: 30 }, (_, n) => `p${n}`);
    const write = (writer, order) => writer.add(order, report(false, ...order.map((dt) => [dt, 1, 1, 1, 1])));
    const replies = await Promise.all(
      [0, 1, 2].flatMap(() => [write(table, values), write(elsewhere, values.toReversed())]),
    );
    expect(replies.flatMap(({ created }) => created)).toHaveLength(30);
    expect((await table.list()).map(figuresOf)).toEqual(values.map(() => [6, 6, 6, 1]));
  });

  it("are changed with UPDATE or ALTER, each change audited", async () => {
    const table = await newFormatTable(server);
    const as = async (access) => withPartitions(await userWith(table, onTable(table, access)));
    const [reader, writer, editor] = [await as("SELECT"), await as("UPDATE"), await as("ALTER")];
    await writer.add(["a", "b"]);
    await writer.call("markPartitionsDone", marking("a"));
    await editor.drop(["b"]);
    expect(await reader.days()).toEqual(["a"]);
    const refusals = [reader.addFails(["c"]), reader.dropFails(["a"]), reader.fail("markPartitionsDone", marking("a"))];
    expect((await Promise.all(refusals)).map(({ code }) => code)).toEqual([403, 403, 403]);
    expect((await (await userWith(table)).fail("listPartitions")).code).toBe(403);

    const query = { resource: `${table.path.database}.${table.path.table}`, outcome: "changed" };
    const operations = async () =>
      (await table.call("listAuditEntries", { query })).entries.map(({ operation }) => operation);
    await expect
      .poll(operations, { timeout: 20_000 })
      .toEqual(expect.arrayContaining(["createPartitions", "markPartitionsDone", "dropPartitions"]));
  });
});

describe("a table whose partitions the catalog does not keep", () => {
  it("makes Java look at its directories, if it is a format table", async () => {
    const table = await newFormatTable(server, { "metastore.partitioned-table": "false" });
    const calls = [
      table.fail("listPartitions"),
      table.fail("listPartitionsByNames", marking("a")),
      table.addFails(["a"]),
    ];
    for (const error of await Promise.all(calls)) expect(error).toMatchObject({ status: 400, code: 501 });
  });

  it("lists none if it is of a foreign format, so that sys.partitions still works", async () => {
    const table = await paimonTable({ options: { type: "iceberg-table" } });
    expect(await table.list()).toEqual([]);
    expect((await table.addFails(["a"])).code).toBe(400);
  });

  it("is one partition with an empty spec, if it is unpartitioned and holds files", async () => {
    const table = withPartitions(await newTable(server));
    expect(await table.list()).toEqual([]);
    await table.commit([added({})]);
    const page = await table.call("listPartitions", { query: { maxResults: 1 } });
    expect(page.partitions.map((partition) => [partition.spec, ...figuresOf(partition)])).toEqual([
      [{}, 10, 100, 1, 1_000],
    ]);
    expect(page.nextPageToken).toBeNull();
    expect(await table.call("listPartitionsByNames", { body: { specs: [{}] } })).toEqual(page);
    expect((await table.fail("createPartitions", { body: { partitionSpecs: [{}] } })).message).toContain(
      "not partitioned",
    );
  });
});
