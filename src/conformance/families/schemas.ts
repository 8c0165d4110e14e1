import type { SchemaChange } from "../../generated/types.ts";
import { type Check, optional, required } from "../check.ts";
import { expectList } from "../pages.ts";
import { ABSENT, atLeast, INTEGER, oneOf } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { FIELDS, missing, newTable } from "../samples.ts";

function changes(...list: SchemaChange[]): { body: { changes: SchemaChange[] } } {
  return { body: { changes: list } };
}

function add(name: string, dataType = "INT"): SchemaChange {
  return { action: "addColumn", fieldNames: [name], dataType, comment: null, move: null };
}

function drop(name: string): SchemaChange {
  return { action: "dropColumn", fieldNames: [name] };
}

async function alter(table: Probe, list: SchemaChange[], schema: object): Promise<void> {
  await table.call("alterTable", changes(...list));
  await table.call("getTable", {}, { schemaId: atLeast(1), schema });
}

export const schemaChecks: Check[] = [
  required(
    "schemas.columns",
    "Columns are added, renamed, retyped, moved and dropped, and keep their ids.",
    "ALTER TABLE leaves all of this to the server, and old files are read by field id.",
    async (probe) =>
      alter(
        await newTable(probe),
        [
          drop("dt"),
          add("total"),
          { action: "renameColumn", fieldNames: ["city"], newName: "town" },
          { action: "updateColumnType", fieldNames: ["total"], newDataType: "BIGINT", keepNullability: false },
          { action: "updateColumnNullability", fieldNames: ["id"], newNullability: true },
          { action: "updateColumnComment", fieldNames: ["town"], newComment: "Where" },
          { action: "updateColumnPosition", move: { fieldName: "total", referenceFieldName: null, type: "FIRST" } },
        ],
        {
          fields: [
            { id: 3, name: "total", type: "BIGINT" },
            { id: 0, name: "id", type: "BIGINT" },
            { id: 1, name: "town", description: "Where" },
          ],
        },
      ),
  ),
  required(
    "schemas.options",
    "Options are set and removed, and the comment changes.",
    "ALTER TABLE SET and RESET.",
    async (probe) =>
      alter(
        await newTable(probe, { options: { tier: "gold" } }),
        [
          { action: "setOption", key: "team", value: "sales" },
          { action: "removeOption", key: "tier" },
          { action: "updateComment", comment: "Orders" },
        ],
        { options: { team: "sales", tier: ABSENT }, comment: "Orders" },
      ),
  ),
  required(
    "schemas.nested-columns",
    "A field is added inside a row.",
    "Spark and Flink name a nested column by its path.",
    async (probe) => {
      const street = { id: 1, name: "street", type: "STRING" };
      const table = await newTable(probe, {
        fields: [{ id: 0, name: "address", type: { type: "ROW", fields: [street] } }],
      });
      const fields = [{ type: { fields: [street, { id: 2, name: "zip", type: "INT" }] } }];
      await alter(table, [{ action: "addColumn", fieldNames: ["address", "zip"], dataType: "INT" }], { fields });
    },
  ),
  required(
    "schemas.missing-column",
    "A missing column is 404 COLUMN with its name, and nothing is applied.",
    "Java takes a 404 of any type but TABLE or COLUMN for success.",
    async (probe) => {
      const table = await newTable(probe);
      await table.refuse("alterTable", changes(add("total"), drop("absent")), missing("COLUMN", "absent"));
      await table.call("getTable", {}, { schema: { fields: FIELDS } });
    },
  ),
  required(
    "schemas.duplicate-column",
    "A column that exists is 409 with its name.",
    "Java names the column from the reply.",
    async (probe) =>
      (await newTable(probe)).refuse("alterTable", changes(add("city")), { code: 409, resourceName: "city" }),
  ),
  required(
    "schemas.missing-table",
    "Altering a missing table is 404 TABLE, even where the database is missing too.",
    "Java takes a 404 DATABASE for success.",
    async (probe) => {
      for (const database of [await probe.newDatabase(), probe.nowhere()]) {
        await database.at({ table: "absent" }).refuse("alterTable", changes(add("total")), missing("TABLE"));
      }
    },
  ),
  required(
    "schemas.illegal-change",
    "Dropping a key column is refused.",
    "Clients do not check a change, and Java cannot open a table with a broken schema.",
    async (probe) => {
      const table = await newTable(probe, { primaryKeys: ["id"], options: { bucket: "1" } });
      await table.refuse("alterTable", changes(drop("id")), { code: oneOf(400, 500, 501) });
      await table.call("getTable", {}, { schema: { fields: FIELDS } });
    },
  ),
  optional(
    "schemas.history",
    "Schemas are listed newest first, and found by version.",
    "Java's loadSchema and listSchemasPaged, from 2.1.",
    async (probe) => {
      const table = await newTable(probe);
      await table.call("alterTable", changes(add("total")));
      const first = { id: 0, fields: FIELDS, highestFieldId: 2, timeMillis: INTEGER };
      await expectList(
        table,
        "schemas",
        (pageToken) => table.call("listSchemas", { query: { maxResults: 1, pageToken } }),
        [{ id: 1 }, first],
      );
      for (const [version, id] of Object.entries({ EARLIEST: 0, LATEST: 1, 0: 0 })) {
        await table.call("getSchema", { path: { version } }, { schema: { id } });
      }
      await table.refuse("getSchema", { path: { version: "9" } }, missing("SCHEMA"));
    },
  ),
  optional(
    "schemas.rollback",
    "After a schema is rolled back, the table has the earlier one.",
    "Java's rollbackSchema, from 1.4.",
    async (probe) => {
      const table = await newTable(probe);
      await table.call("alterTable", changes(add("total")));
      await table.call("rollbackSchema", { body: { schemaId: 0 } });
      await table.call("getTable", {}, { schemaId: 0, schema: { fields: FIELDS } });
    },
  ),
];
