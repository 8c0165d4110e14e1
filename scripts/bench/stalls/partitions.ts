import { deepStrictEqual, match, ok, rejects } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { commitRequest } from "../dataset.ts";
import { at, type Cases, creation, partitionedTable, type Scene, times } from "./scene.ts";

const DT = { index: 0, name: "dt", type: "STRING" };
const VALUE = { name: "FIELD_REF", fieldRef: DT };
const BY_FILTER = "/api/metastore/catalogs/databases/tables/partitions/listbyfilter";

const specs = (count: number, padding = ""): { dt: string }[] => times(count, (day) => ({ dt: `${padding}${day}` }));
const leaf = (transform: object, name: string, literals: string[]): object => ({
  kind: "LEAF",
  transform,
  function: name,
  literals,
});
const anyOf = (children: unknown[]): object => ({ kind: "COMPOUND", function: "OR", children });

async function expectKept({ measured }: Scene, table: string, filter: object, count: number): Promise<void> {
  const body = { filter: JSON.stringify(filter) };
  deepStrictEqual((await measured("listPartitionsByFilter", { path: at(table), body })).partitions.length, count);
}

function committing(count: number): Cases[string] {
  return async (scene) => {
    const table = await partitionedTable(scene, `committed_${count}`);
    const body = commitRequest(table, { id: 1, uuid: randomUUID() }, null, specs(count));
    ok((await scene.measured("commitTable", { path: at(table.name), body })).success);
  };
}

function changing(count: number, label: string): Cases {
  const table = `registered_${count}`;
  const path = at(table);
  return {
    [`Create ${label} partitions`]: async (scene) => {
      await partitionedTable(scene, table);
      const { created } = await scene.measured("createPartitions", { path, body: { partitionSpecs: specs(count) } });
      deepStrictEqual(created.length, count);
    },
    [`Mark ${label} partitions done`]: async ({ call, measured }) => {
      await measured("markPartitionsDone", { path, body: { specs: specs(count) } });
      ok((await call("listPartitions", { path })).partitions.every(({ done }) => done));
    },
    [`Drop ${label} partitions`]: async ({ measured }) => {
      const { dropped } = await measured("dropPartitions", { path, body: { partitionSpecs: specs(count) } });
      deepStrictEqual(dropped.length, count);
    },
  };
}

export const LARGEST_COMMIT: Cases = { "Commit to 100,000 partitions": committing(100_000) };

export const PARTITION_CASES: Cases = {
  async "Filter 1,000 partitions by LIKE on a long CONCAT"(scene) {
    await partitionedTable(scene, "days");
    await scene.call("createPartitions", { path: at("days"), body: { partitionSpecs: specs(1_000) } });
    const padded = { name: "CONCAT", inputs: [DT, "a".repeat(4_000)] };
    await expectKept(scene, "days", leaf(padded, "LIKE", [`%${"a".repeat(2_000)}_b`]), 0);
  },
  "Filter by a list of 100,000 values": (scene) =>
    expectKept(
      scene,
      "days",
      leaf(
        VALUE,
        "IN",
        times(100_000, (number) => String(number + 990)),
      ),
      10,
    ),
  "Filter by 49,000 unreadable conditions": (scene) =>
    expectKept(scene, "days", { ...anyOf(times(49_000, () => 0)), function: "AND" }, 1_000),
  async "Filter long values by 500 LIKEs"(scene) {
    await partitionedTable(scene, "long");
    await scene.call("createPartitions", { path: at("long"), body: { partitionSpecs: specs(100, "a".repeat(2_000)) } });
    await expectKept(scene, "long", anyOf(times(500, () => leaf(VALUE, "LIKE", [`%${"a".repeat(1_000)}_b%`]))), 0);
  },
  async "Filter them by 95 LIKEs, through the DLF API"({ dlf }) {
    const Filter = times(95, () => `dt like '%${"a".repeat(1_000)}_b%'`).join(" or ");
    const reply = await dlf(BY_FILTER, { DatabaseName: "default", TableName: "long", Filter });
    match(JSON.stringify(reply), /"Partitions":\[\]/);
  },
  "A DLF filter of 49,000 open quotes": ({ dlf }) =>
    rejects(dlf(BY_FILTER, { DatabaseName: "default", TableName: "long", Filter: "'\\".repeat(49_000) }), /not closed/),
  async "List a table with 10,000 partition keys"({ call, measured }) {
    const fields = times(10_001, (id) => ({ id, name: `c${id}`, type: "INT" }));
    await call("createTable", creation("keys", { fields, partitionKeys: fields.slice(1).map(({ name }) => name) }));
    const body = { filter: JSON.stringify(leaf({ name: "NULL" }, "TRUE", [])) };
    deepStrictEqual((await measured("listPartitionsByFilter", { path: at("keys"), body })).partitions, []);
  },
  "Commit to 6,500 partitions": committing(6_500),
  ...changing(65_000, "65,000"),
  ...LARGEST_COMMIT,
};
