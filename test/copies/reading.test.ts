import { expect, test } from "vitest";
import { copiedTable, seen, useCopyServer } from "./setup.ts";

const { server } = useCopyServer();

test("a narrowed reader gets the filtered, masked rows under the table's name, without the hidden column", async () => {
  const { table, reader } = await copiedTable(server);
  const shown = await reader.table.call("getTable");
  expect(shown).toMatchObject({ id: table.id, name: table.path.table, schema: { partitionKeys: ["dt"] } });
  expect(shown.schema.fields.map(({ name }) => name)).toEqual(["id", "name", "dt"]);
  expect(shown.path.startsWith(table.root)).toBe(false);
  expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
});
