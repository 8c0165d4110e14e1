import { mkdirSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inNewCatalog, onTable, userWith } from "../support/catalogs.ts";
import { figuresOf, newFormatTable, report, withPartitions } from "../support/partitions.ts";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";

const server = useServer();
const outside = () => `file:${server.directory}/${uniqueName("outside")}`;
const options = (...partitionOptions) => ({ partitionOptions });
const at = (...paths) => options(...paths.map((path) => ({ path })));
const overwrite = (dt) => report(true, [dt, 1, 1, 1, 1]);
const append = (dt) => report(false, [dt, 1, 1, 1, 1]);

describe("partition options", () => {
  it("pair with specs by position, and are set only on a new partition", async () => {
    const table = await newFormatTable(server);
    await table.add(["a", "b", "c"], options({ owner: "x" }, {}, { constructor: "\0" }));
    await table.add(["a", "b"], options({ owner: "y" }, { owner: "y" }));
    expect((await table.list()).map((partition) => partition.options)).toEqual([
      { constructor: "\0" },
      undefined,
      { owner: "x" },
    ]);
  });

  it("must be as many as the specs, which must differ unless all are empty", async () => {
    const table = await newFormatTable(server);
    for (const given of [
      options(),
      options({}),
      options({}, null),
      options({ k: null }, {}),
      options({ k: "v" }, {}),
    ]) {
      expect((await table.addFails(["a", "a"], given)).code).toBe(400);
    }
    expect((await table.add(["a", "a"], options({}, {}))).created).toHaveLength(1);
  });

  it("set a file format, which an append must keep and an overwrite may change", async () => {
    const table = await newFormatTable(server, { "file.format": "CSV" });
    const format = (name) => options({ "file.format": name });
    expect((await table.addFails(["a"], format("avro"))).code).toBe(400);
    await table.add(["a"]);
    expect((await table.addFails(["a"], { ...format("orc"), ...append("a") })).message).toContain("file.format csv");
    await table.add(["a"], { ...format("csv"), ...append("a") });
    await table.add(["a"], { ...format("ORC"), ...overwrite("a") });
    expect((await table.addFails(["a"], { ...format("csv"), ...append("a") })).code).toBe(400);
    await table.add(["a"], append("a"));
    expect(await table.list()).toMatchObject([{ options: { "file.format": "orc" }, fileCount: 2 }]);
  });
});

describe("a custom location", () => {
  it("is stored in canonical form, kept when left out, and never moved", async () => {
    const table = await newFormatTable(server);
    await table.add(["a", "b"], options({ path: "S3://Bucket//x%20y/" }, {}));
    await table.add(["a"], overwrite("a"));
    await table.add(["a"], at("s3://bucket/x y"));
    for (const dt of ["a", "b"]) {
      expect(await table.addFails([dt], at(outside()))).toMatchObject({ code: 409, resourceType: "PARTITION" });
    }
    expect((await table.list()).map((partition) => partition.options)).toEqual([
      undefined,
      { path: "s3://bucket/x y" },
    ]);
  });

  it("takes its first statistics, but no later additions", async () => {
    const table = await newFormatTable(server);
    await table.add(["a"], { ...at(outside()), ...append("a") });
    expect((await table.addFails(["b", "a"], append("a"))).message).toContain("custom location");
    expect((await table.list()).map(figuresOf)).toEqual([[1, 1, 1, 1]]);
  });

  it.each([
    ["key=value", {}, "dt=a%2Fb"],
    ["value-only", { "format-table.partition-path-only-value": "true" }, "a%2Fb"],
  ])("is reset by naming the %s default directory, with replaced statistics", async (_name, layout, directory) => {
    const table = await newFormatTable(server, layout);
    const path = outside();
    await table.add(["a/b", "c"], options({ path, note: "kept" }, {}));
    const home = at(`${table.root.replace("file://", "file:")}/${directory}`);
    for (const statistics of [{}, append("a/b"), overwrite("c")]) {
      expect((await table.addFails(["a/b"], { ...home, ...statistics })).message).toContain("replaceStatistics=true");
    }
    expect((await table.addFails(["d"], at(path))).code).toBe(400);

    await table.add(["a/b"], { ...home, ...overwrite("a/b") });
    expect((await table.find("a/b")).options).toEqual({ note: "kept" });
    await table.add(["d"], at(path));
    await table.drop(["a/b"]);
    await table.add(["a/b"], { ...home, ...overwrite("a/b") });
    expect((await table.find("a/b")).options).toBeUndefined();
  });

  it("is refused, with its whole request, if it is malformed or overlaps another", async () => {
    const table = await newFormatTable(server);
    const neighbour = await newFormatTable(server);
    const [taken, free] = [outside(), outside()];
    await neighbour.add(["a"], at(`${taken}/a`));
    mkdirSync(taken.slice(5));
    symlinkSync(taken.slice(5), `${free.slice(5)}-link`);
    const malformed = ["", "/no/scheme", "s3://bucket", "s3://bucket/a/%2e%2e/b", "s3://user@bucket/a"];
    const ofTables = [table.root, `${table.root}/dt=other`, table.root.replace(/\/[^/]+$/, ""), `${neighbour.root}/x`];
    const ofPartitions = [taken, `${taken}/a`, `${taken}/a/b`, `${free}-link/a`, free, `${free}/b`];
    for (const path of [...malformed, ...ofTables, ...ofPartitions]) {
      expect((await table.addFails(["a", "b"], at(free, path))).code, path).toBe(400);
    }
    expect(await table.days()).toEqual([]);
    await table.add(["a", "b"], at(free, `${taken}/ab`));
  });

  it("goes to one of two tables that race for it, and is freed by a drop that deletes nothing", async () => {
    const tables = [await newFormatTable(server), await newFormatTable(server)];
    const [a, b] = [outside(), outside()];
    await server.storeOf(a).write(`file://${a.slice(5)}/data.csv`, new Uint8Array([1]));
    const rival = withPartitions(tables[1].via(await server.replica()));
    const outcomes = await Promise.allSettled([tables[0].add(["a", "b"], at(a, b)), rival.add(["a", "b"], at(b, a))]);
    expect(outcomes.map(({ reason }) => reason?.code ?? 200).sort()).toEqual([200, 400]);

    const [winner, loser] = outcomes[0].status === "fulfilled" ? tables : tables.toReversed();
    await winner.drop(["a", "b"]);
    await loser.add(["a", "b"], at(a, b));
    expect(await server.storeOf(a).exists(`file://${a.slice(5)}/data.csv`)).toBe(true);
  });

  it("must lie under the catalog's allowed locations, unless an administrator chose it", async () => {
    const [allowed, other] = [outside(), outside()];
    const table = await newFormatTable(server, {}, await inNewCatalog(server.admin, { allowedLocations: [allowed] }));
    const writer = withPartitions(await userWith(table, onTable(table, "UPDATE")));
    expect((await writer.addFails(["a", "b"], at(`${allowed}/a`, other))).code).toBe(403);
    expect((await writer.addFails(["a"], at(`${table.root}/x`))).code).toBe(400);
    await table.add(["b"], at(other));
    expect((await writer.add(["a", "b"], at(`${allowed}/a`, other))).created).toHaveLength(1);
    await writer.add(["b"], { ...at(`${table.root}/dt=b`), ...overwrite("b") });
    expect((await table.find("b")).options).toBeUndefined();
  });
});
