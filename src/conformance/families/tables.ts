import { type Check, optional, required } from "../check.ts";
import { ABSENT, INTEGER, inAnyOrder, oneOf, otherThan, TEXT, TEXT_MAP } from "../pattern.ts";
import { addTable, CONFLICT, FIELDS, NOT_FOUND, newTable, schemaWith } from "../samples.ts";
import { newWriter, Writer } from "../writer.ts";

const TYPES = [
  ...["BOOLEAN", "TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE", "DATE", "STRING", "BYTES", "CHAR(3)"],
  ...["VARCHAR(20)", "DECIMAL(10, 2) NOT NULL", "TIMESTAMP(6)", "TIMESTAMP(3) WITH LOCAL TIME ZONE"],
  { type: "ARRAY", element: "INT NOT NULL" },
  { type: "ROW", fields: [{ id: 17, name: "street", type: "STRING" }] },
];

export const tableChecks: Check[] = [
  required(
    "tables.lifecycle",
    "A table is created, read with every field that clients need, listed and dropped.",
    "pypaimon fails on a missing field, and Java reads it as 0 or false.",
    async (probe) => {
      const definition = { primaryKeys: ["id"], options: { bucket: "2" }, comment: "Orders" };
      const table = await newTable(probe, definition);
      const schema = { fields: FIELDS, partitionKeys: [], ...definition };
      await table.call(
        "getTable",
        {},
        { id: TEXT, name: "orders", path: TEXT, isExternal: false, schemaId: INTEGER, schema },
      );
      await table.call("listTables", {}, { tables: ["orders"] });
      await table.call("dropTable", {});
      await table.refuse("getTable", {}, NOT_FOUND);
      await table.call("listTables", {}, { tables: [] });
    },
  ),
  required(
    "tables.unset-fields",
    "A column's unset comment and default are left out, and empty lists are not.",
    'Java reads a null comment as the text "null", and fails on null keys or options.',
    async (probe) => {
      const table = await newTable(probe);
      const fields = FIELDS.map(() => ({ description: ABSENT, defaultValue: ABSENT }));
      await table.call("getTable", {}, { schema: { fields, partitionKeys: [], primaryKeys: [], options: TEXT_MAP } });
    },
  ),
  required(
    "tables.types",
    "Column types and field ids come back as they were sent.",
    "Data files are matched to columns by field id.",
    async (probe) => {
      const fields = TYPES.map((type, id) => ({ id, name: `c${id}`, type }));
      const table = await newTable(probe, { fields });
      await table.call("getTable", {}, { schema: { fields } });
    },
  ),
  required(
    "tables.duplicate",
    "Creating a table twice is 409, and changes nothing.",
    "CREATE TABLE IF NOT EXISTS ignores only a 409.",
    async (probe) => {
      const table = await newTable(probe, { comment: "First" });
      await table.refuse("createTable", { body: { identifier: table.identifier(), schema: schemaWith() } }, CONFLICT);
      await table.call("getTable", {}, { schema: { comment: "First" } });
    },
  ),
  required(
    "tables.missing",
    "A missing table is 404.",
    "DROP TABLE IF EXISTS ignores only a 404, and Flink then looks for a view.",
    async (probe) => {
      const table = (await probe.newDatabase()).at({ table: "absent" });
      await table.refuse("getTable", {}, NOT_FOUND);
      await table.refuse("dropTable", {}, NOT_FOUND);
    },
  ),
  required(
    "tables.missing-database",
    "Creating a table in a missing database is 404.",
    "Java reports a 404 as the missing database.",
    async (probe) => {
      const database = await probe.newDatabase();
      await database.call("dropDatabase", {});
      await database.refuse(
        "createTable",
        { body: { identifier: database.identifier("orders"), schema: schemaWith() } },
        NOT_FOUND,
      );
    },
  ),
  required(
    "tables.rename",
    "A renamed table has only its new name. A taken name is 409, a missing source 404.",
    "Java tells the two failures apart by their codes.",
    async (probe) => {
      const table = await newTable(probe);
      await addTable(table, "taken");
      const to = (name: string) => ({ body: { source: table.identifier(), destination: table.identifier(name) } });
      await table.refuse("renameTable", to("taken"), CONFLICT);
      await table.call("renameTable", to("sales"));
      await table.call("listTables", {}, { tables: inAnyOrder("sales", "taken") });
      await table.call("getTable", { path: { table: "sales" } }, { name: "sales" });
      await table.refuse("renameTable", to("other"), NOT_FOUND);
    },
  ),
  required(
    "tables.rename-keeps-history",
    "A renamed table keeps its snapshots.",
    "Readers ask the catalog for the latest snapshot, and would find the table empty.",
    async (probe) => {
      const writer = await newWriter(probe);
      const head = await writer.commit();
      const { table, tableId } = writer;
      await table.call("renameTable", { body: { source: table.identifier(), destination: table.identifier("sales") } });
      await new Writer(table.at({ table: "sales" }), tableId).expectHead(head);
    },
  ),
  optional(
    "tables.rename-to-missing-database",
    "A rename into a missing database is refused, but not with 404.",
    "Java takes any 404 for a missing source, and ignores it under IF EXISTS.",
    async (probe) => {
      const table = await newTable(probe);
      const gone = await probe.newDatabase();
      await gone.call("dropDatabase", {});
      const body = { source: table.identifier(), destination: gone.identifier("orders") };
      await table.refuse("renameTable", { body }, { code: oneOf(400, 403, 500) });
    },
  ),
  optional(
    "tables.audit-fields",
    "A table says who made and changed it, and when.",
    "Java shows these as options, and a missing name as text.",
    async (probe) =>
      (await newTable(probe)).call(
        "getTable",
        {},
        { owner: TEXT, createdBy: TEXT, createdAt: INTEGER, updatedBy: TEXT, updatedAt: INTEGER },
      ),
  ),
  required(
    "tables.details",
    "Tables are listed with their definitions.",
    "Java's listTableDetailsPaged builds tables from this list alone.",
    async (probe) => {
      const table = await newTable(probe);
      const { id, path } = await table.call("getTable", {});
      await table.call(
        "listTableDetails",
        {},
        { tableDetails: [{ id, path, name: "orders", schema: { fields: FIELDS } }] },
      );
    },
  ),
  optional(
    "tables.by-id",
    "A table is found by its id, with its database.",
    "Java's getTableById, from 1.4, takes the table's name from the reply.",
    async (probe) => {
      const { table, tableId } = await newWriter(probe);
      await table.call(
        "getTableById",
        { path: { tableId } },
        { id: tableId, database: table.database, name: "orders" },
      );
      await table.call("dropTable", {});
      await table.refuse("getTableById", { path: { tableId } }, NOT_FOUND);
    },
  ),
  optional(
    "tables.across-databases",
    "Tables are listed across databases.",
    "Java's listTablesPagedGlobally.",
    async (probe) => {
      const table = await newTable(probe);
      await addTable(table, "returns");
      const query = { databaseNamePattern: table.database, tableNamePattern: "ord%" };
      await probe.call("listTablesGlobally", { query }, { tables: [table.identifier()] });
    },
  ),
  optional(
    "tables.by-type",
    "A list is narrowed to one type of table.",
    "Java's listTablesPaged sends the type from 1.3 on.",
    async (probe) => {
      const table = await newTable(probe);
      await addTable(table, "files", { options: { type: "format-table", "file.format": "parquet" } });
      await table.call("listTables", { query: { tableType: "table" } }, { tables: ["orders"] });
      await table.call("listTables", { query: { tableType: "format-table" } }, { tables: ["files"] });
    },
  ),
  optional(
    "tables.replace",
    "Replacing a table changes its definition and keeps its id.",
    "Spark's REPLACE TABLE. On 501 it drops the table and creates it again.",
    async (probe) => {
      const { table, tableId } = await newWriter(probe);
      const fields = [{ id: 0, name: "total", type: "DOUBLE" }];
      await table.call("replaceTable", { body: { schema: schemaWith({ fields }) } });
      await table.call("getTable", {}, { id: tableId, schema: { fields: [{ name: "total", type: "DOUBLE" }] } });
    },
  ),
  optional(
    "tables.register-taken-name",
    "Registering a location under a name that is taken is refused.",
    "Java's registerTable reports 409 as a table that exists, and 400 and 403 as they are.",
    async (probe) => {
      const table = await newTable(probe);
      const { id, path } = await table.call("getTable", {});
      await table.refuse(
        "registerTable",
        { body: { identifier: table.identifier(), path } },
        { code: oneOf(409, 400, 403) },
      );
      await table.call("getTable", {}, { id, isExternal: false });
    },
  ),
  required(
    "tables.new-id",
    "A table that is dropped and created again has a new id.",
    "Commits carry the id, which stops a writer that outlived its table.",
    async (probe) => {
      const { table, tableId } = await newWriter(probe);
      await table.call("dropTable", {});
      await addTable(table, table.table);
      await table.call("getTable", {}, { id: otherThan(tableId) });
    },
  ),
];
