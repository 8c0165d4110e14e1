import { describe, expect, test } from "vitest";
import { partitionsArgument } from "../../src/engines/partitions.ts";
import { outcomeOf, procedureCall, sqlFor } from "../../src/engines/sql.ts";

const NAME = { database: "d", table: "t", branch: "main" };
const ORPHANS = { task: "removeOrphans", olderThan: Date.parse("2026-03-02T05:00:00.900Z") };
const EXPIRY = { task: "expireSnapshots", maxDeletes: 7 };
const VARIABLE = `$${"{x}"}`;

function schemaOf({ partitions = {}, primaryKeys = [], options = {} } = {}) {
  const fields = Object.entries(partitions).map(([name, type], id) => ({ id, name, type }));
  return { fields, partitionKeys: Object.keys(partitions), primaryKeys, options };
}

const oneLine = (sql) => sql.replaceAll(/\n */g, "").replaceAll(/,(?=\w+ =>)/g, ", ");
const sql = (kind, name, work, schema = {}) => oneLine(sqlFor(kind, { ...NAME, ...name }, work, schemaOf(schema)));

describe("names", () => {
  test("stay text in each engine's SQL", () => {
    const name = { database: "a b", table: "it's`\\d", branch: "x" };
    expect(sql("flink", name, EXPIRY)).toBe(
      "CALL sys.expire_snapshots(`table` => 'a b.it''s`\\d$branch_x', max_deletes => 7)",
    );
    expect(sql("spark", name, EXPIRY)).toBe(
      "CALL sys.expire_snapshots(table => 'lakeward.`a b`.`it\\'s``\\\\d$branch_x`', max_deletes => 7)",
    );
  });

  test.each([
    ["flink", { database: "a.b" }, EXPIRY, "Use Spark"],
    ["spark", { database: VARIABLE }, EXPIRY, "Use Flink"],
    ["spark", { table: "x)" }, EXPIRY, "Use Flink"],
    ["flink", { table: "*" }, ORPHANS, "a table called *"],
    ["spark", { table: "*" }, ORPHANS, "a table called *"],
    ["spark", { database: "a.b" }, ORPHANS, "a dot in its name"],
  ])("%s refuses %o, which it cannot name", (kind, name, work, words) => {
    expect(() => sql(kind, name, work)).toThrow(words);
  });

  test("a call for people is a comment where the engine cannot name the table", () => {
    const call = procedureCall("reset_consumer", { ...NAME, database: "a.b" }, ["consumer_id", "consumerId", VARIABLE]);
    expect(call.flink).toMatch(/^-- [^\n]*Use Spark\.$/);
    expect(oneLine(call.spark)).toBe("CALL sys.reset_consumer(table => '`a.b`.t', consumerId => '$\\u007Bx}');");
  });
});

describe("partitions", () => {
  test.each([
    ["STRING", "007", "p=007,n=1", "p='007',n='1'"],
    ["STRING", "a,n=2;b", "n=1", "p='a\\u002cn=2\\u003bb',n='1'"],
    ["STRING", " a", "n=1", "p=' a',n='1'"],
    ["STRING", `it's ${VARIABLE}`, `p=it's ${VARIABLE},n=1`, "p='it\\u0027s \\u0024{x}',n='1'"],
    ["DATE", "19724", "p=19724,n=1", "p='19724',n='1'"],
    ["INT", "__DEFAULT_PARTITION__", "p=__DEFAULT_PARTITION__,n=1", "p='__DEFAULT_PARTITION__',n='1'"],
    ["STRING", "__DEFAULT_PARTITION__", "n=1", "n='1'"],
    ["STRING", "None", "n=1", "n='1'"],
    ["DATE", "-3652", "n=1", "n='1'"],
    ["TIMESTAMP(3) WITH LOCAL TIME ZONE", "2024-01-02T10:00", "n=1", "n='1'"],
  ])("the %s value %j is said exactly, or left out", (type, p, ...expected) => {
    const schema = schemaOf({ partitions: { p: type, n: "INT" } });
    expect(["flink", "spark"].map((kind) => partitionsArgument(kind, schema, [{ p, n: "1" }]))).toEqual(expected);
  });

  test("one of which nothing can be said widens the call to the whole table", () => {
    const work = { task: "compact", partitions: [{ p: "a" }, { p: "b;c" }] };
    expect(sql("flink", {}, work, { partitions: { p: "STRING" } })).not.toContain("partitions =>");
    expect(partitionsArgument("spark", schemaOf({ partitions: { "a=b": "INT" } }), [{ "a=b": "1" }])).toBeUndefined();
  });
});

test("a primary-key table gets a minor compaction, unless its readers wait for a full one", () => {
  const compaction = (options) => sql("flink", {}, { task: "compact" }, { primaryKeys: ["id"], options });
  expect(compaction({ "target-file-size": "1 kb" })).toMatch(/'minor'.*total-size-threshold=2048,/);
  expect(compaction({ "changelog-producer": "full-compaction" })).not.toContain("minor");
});

test("no time zone moves the limit of an orphan clean-up later", () => {
  const [, time] = /older_than => '(.*)'/.exec(sql("flink", {}, ORPHANS));
  expect(Date.parse(`${time.replace(" ", "T")}-12:00`)).toBe(ORPHANS.olderThan - 900);
});

test("snapshots are not expired where that would delete a changelog that the table keeps", () => {
  const expiry = (options) => () => sql("spark", {}, EXPIRY, { options });
  expect(expiry({ "changelog.time-retained": "2 h" })).toThrow("keeps its changelog longer");
  expect(expiry({ "changelog.num-retained.min": "11" })).toThrow("keeps its changelog longer");
  expect(expiry({ "changelog.time-retained": "2 h", "snapshot.time-retained": "1 d" })).not.toThrow();
});

test("both engines' results are read", () => {
  expect(outcomeOf(ORPHANS, [["2"], ["30"]])).toEqual({ files: 2, bytes: 30 });
  expect(outcomeOf(ORPHANS, [["2", "30"]])).toEqual({ files: 2, bytes: 30 });
  expect(outcomeOf({ task: "expirePartitions" }, [["No expired partitions."]])).toEqual({ count: 0 });
  expect(outcomeOf(EXPIRY, [])).toEqual({});
});
