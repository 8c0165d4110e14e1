import { expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { paimonTable } from "./paimon-table.ts";

const server = useServer();

const fields = [{ id: 0, name: "id", type: "BIGINT NOT NULL" }];
const VECTORS = { "deletion-vectors.enabled": "true" };
const ids = (...values) => values.map((id) => ({ id: BigInt(id) }));
const keyed = (options = {}) =>
  paimonTable(server, { fields, primaryKeys: ["id"], options: { bucket: "1", ...options } });
const rowsOf = async (table) => (await table.call("countRows")).rows;

it("counts a key table's rows only while it needs no merge", async () => {
  const table = await keyed();
  expect(await table.call("countRows")).toEqual({ snapshotId: 0, rows: 0 });
  const remove = [await table.append(ids(1, 2)), await table.append(ids(1, 2)), await table.append(ids(1, 2))];
  expect(await table.call("countRows")).toEqual({ snapshotId: 3 });
  await table.commit({ add: [await table.file(ids(1, 2), { level: 5 })], remove });
  expect(await table.call("countRows")).toEqual({ snapshotId: 4, rows: 2 });
  await table.append(ids(2));
  expect(await rowsOf(table)).toBeUndefined();
});

it("leaves out what deletion vectors delete, and the files that readers pass over", async () => {
  const table = await keyed(VECTORS);
  const [old, recent] = [await table.file(ids(1, 2, 3), { level: 5 }), await table.file(ids(1), { level: 4 })];
  await table.commit({ add: [old, recent, await table.file(ids(7, 8))], vectors: [[old, [0]]] });
  expect(await rowsOf(table)).toBe(3);
});

it("counts an append table less its deleted rows, unless a vector does not say how many they are", async () => {
  const table = await paimonTable(server, { fields, options: VECTORS });
  const [first, second] = [await table.append(ids(1, 2, 3)), await table.append(ids(4, 5))];
  const vectors = [
    [first, [0, 2]],
    [second, [1]],
  ];
  await table.commit({ vectors });
  expect(await rowsOf(table)).toBe(2);
  await table.commit({ remove: [second] });
  expect(await rowsOf(table)).toBe(1);
  await table.commit({ vectors: [[first, [0, 2], null]] });
  expect(await rowsOf(table)).toBeUndefined();
});

it("gives no count where an option has a read return other rows", async () => {
  const table = await paimonTable(server, { fields });
  await table.append(ids(1));
  await table.append(ids(2));
  expect(await rowsOf(table)).toBe(2);
  await table.call("alterTable", { body: { changes: [{ action: "setOption", key: "scan.snapshot-id", value: "1" }] } });
  expect(await rowsOf(table)).toBeUndefined();
});
