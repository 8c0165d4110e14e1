import { describe, expect, test } from "vitest";
import { added, newTable, openTable } from "../support/tables.ts";
import { COLUMNS, column, TIME, UDF, useLas } from "./las-scene.ts";

const { server, las, newSchema, create } = useLas();

describe("catalogs and schemas", () => {
  test("a catalog is created, altered and listed, and hive stands for the default one", async () => {
    const flat = { CatalogName: "lake", Owner: "x", Region: null, Description: "one", CatalogType: "iceberg" };
    expect(await las.call("CreateCatalog", flat)).toBe(true);
    const { Location } = await las.call("GetCatalog", { CatalogName: "lake" });
    const Catalog = { ...flat, Location, Description: "two", CatalogType: "lance" };
    expect(await las.call("AlterCatalog", { CatalogName: "lake", Catalog })).toBe(true);
    const { Data, Total } = await las.call("ListCatalogs", { Limit: 10, Offset: 1 });
    expect([Total, Data[0].CatalogName]).toEqual([2, "hive"]);
    expect(Data[1]).toMatchObject({ ...Catalog, Owner: "admin", CreateTime: TIME, AllowCreate: true });
    expect(await las.refusal("CreateCatalog", { Catalog: { CatalogName: "hive" } })).toBe("AlreadyExists.Catalog");
    const moved = { CatalogName: "lake", Catalog: { Location: "tos://b/c" } };
    expect(await las.refusal("AlterCatalog", moved)).toBe("UnsupportedOperation");
    expect(await las.refusal("GetCatalog", { CatalogName: "none" })).toBe("NotFound.Catalog");
  });

  test("a schema is Paimon's database, and is dropped only when empty", async () => {
    const { table, paimon } = await create();
    const { SchemaName } = table;
    await las.call("AlterSchema", { SchemaName, CatalogName: "hive", Location: "file:/other", Description: "new" });
    expect((await paimon.call("getDatabase")).options).toEqual({ location: "file:/other", comment: "new" });
    const schema = { Name: SchemaName, TableCount: "1", Location: "file:/other", Description: "new" };
    expect(await las.call("GetSchema", { SchemaName })).toMatchObject(schema);
    const found = await las.call("ListSchema", { SchemaName: SchemaName.slice(2).toUpperCase() });
    expect(found).toMatchObject({ Total: 1, Limit: 20, Offset: 1, Data: [{ ...schema, Region: "cn-beijing" }] });
    const all = await las.call("ListSchemaNames");
    expect(await las.call("ListSchemaNames", { Limit: 1, Offset: 2 })).toMatchObject({
      Data: [all.Data[1]],
      Total: all.Total,
    });

    expect(await las.refusal("CreateSchema", { SchemaName })).toBe("AlreadyExists.Schema");
    expect(await las.refusal("DropSchema", { SchemaName })).toBe("OperationDenied.SchemaNotEmpty");
    expect(await las.call("DropTable", table)).toMatchObject({ DelMetaSuccess: true, DelTOSFileSuccess: false });
    await las.call("DropSchema", { SchemaName });
    expect(await las.refusal("GetSchema", { SchemaName })).toBe("NotFound.Schema");
  });
});

describe("tables", () => {
  test("a Lance table elsewhere reads back as it was written", async () => {
    const lance = {
      Location: "tos://b/t.lance",
      TableFormat: "Lance",
      FileFormat: "Lance",
      PartitionType: "NON_PARTITION",
    };
    const extras = { ProjectName: "", TableParse: true, CreateType: "meta", TableProperties: { type: "mine" } };
    const { table, paimon } = await create({ ...lance, ...extras, TableComment: "测试" });
    const FieldColumns = [...COLUMNS, column("c", "MAP<string, array<int>>")];
    await las.call("AlterTable", { ...table, ...lance, ...extras, FieldColumns });
    const detail = await las.call("GetTableDetail", table);
    expect(detail).toMatchObject({
      ...lance,
      TableComment: "测试",
      TableType: "MANAGED_TABLE",
      TableProperties: { type: "mine" },
    });
    expect(detail.FieldColumns.map(({ ColumnType }) => ColumnType)).toEqual([
      "int64",
      "binary",
      "MAP<string, array<int>>",
    ]);
    expect((await paimon.call("getTable")).schema).toMatchObject({
      options: { type: "lance-table" },
      fields: [{ type: "BIGINT" }, {}, {}],
    });
    expect((await las.call("ShowTables", table)).Data).toMatchObject([{ TableName: "t", TableFormat: "Lance" }]);
    expect(await las.call("GetTableStats", table)).toMatchObject({ NumFiles: "-", Storage: "-", NumPartitions: "0" });
  });

  test("a Paimon table shows the statistics of its commits", async () => {
    const { table, paimon } = await create({ TableFormat: "Paimon", PartitionColumns: [column("dt", "date")] });
    await (await openTable(server, paimon)).commit([added({ dt: "20455" }, 11), added({ dt: "20456" }, 1)]);
    expect(await las.call("GetTableStats", table)).toEqual({
      NumFiles: "12",
      NumPartitions: "2",
      Storage: "1.17KB",
      UpdateTime: TIME,
    });
    const { Data, Total } = await las.call("ShowPartitions", { ...table, Limit: 1, Offset: 2 });
    expect([Total, Data]).toMatchObject([
      2,
      [{ PartitionName: "dt=2026-01-03", NumFiles: "1", DataRows: "10", Storage: "100B" }],
    ]);
  });

  test("an alter of a Paimon table keeps the types that it only echoes, and never guesses at a rename", async () => {
    const fields = [
      { name: "id", type: "INT NOT NULL" },
      { name: "at", type: "TIMESTAMP(3)" },
    ];
    const paimon = await newTable(server, { fields, primaryKeys: ["id"], options: { bucket: "1" } });
    const table = { SchemaName: paimon.path.database, TableName: paimon.path.table };
    const [id, at] = (await las.call("GetTableDetail", table)).FieldColumns;
    await las.call("AlterTable", { ...table, FieldColumns: [id, column("n", "string", { ColumnDesc: "new" }), at] });
    const { schema } = await paimon.call("getTable");
    expect(schema).toMatchObject({
      fields: [fields[0], { name: "n", description: "new" }, fields[1]],
      options: { bucket: "1" },
    });
    for (const FieldColumns of [
      [id, column("m", "string"), at],
      [id, { ...at, IsPrimaryKey: true }],
    ]) {
      expect(await las.refusal("AlterTable", { ...table, FieldColumns })).toBe("UnsupportedOperation");
    }
    expect((await paimon.call("getTable")).schema).toEqual(schema);
  });

  test("an Avro table holds its name, and is missing on Paimon's routes", async () => {
    const { table, paimon } = await create({ FileFormat: "Avro" });
    expect(await las.call("GetTableDetail", table)).toMatchObject({ FileFormat: "Avro", TableFormat: "Hive" });
    expect((await paimon.call("search", { query: { q: `${paimon.path.database}.t` } })).total).toBe(0);
    for (const query of [{}, { tableType: "hive-table" }])
      expect((await paimon.call("listTables", { query })).tables).toEqual([]);
    const identifier = { database: table.SchemaName, object: "t" };
    const requests = {
      getTable: {},
      dropTable: {},
      getTableToken: {},
      listPartitions: {},
      listPolicies: {},
      alterTable: { body: { changes: [] } },
      renameTable: { body: { source: identifier, destination: { ...identifier, object: "u" } } },
    };
    for (const [operation, input] of Object.entries(requests))
      expect((await paimon.fail(operation, input)).status, operation).toBe(404);
    const again = { identifier, schema: { fields: [{ name: "a", type: "INT" }] } };
    expect((await paimon.fail("createTable", { body: again })).status).toBe(409);
    await las.call("DropTable", table);
  });

  test("files are registered with the columns given, or with those of their Paimon schema", async () => {
    const schema = await newSchema();
    const keyed = {
      FieldColumns: [column("id", "bigint", { IsPrimaryKey: true })],
      TableProperties: { comment: "from lf" },
    };
    const parquet = { ...schema, ...keyed, TableName: "p", FileFormat: "Parquet", TableFormat: "Hive" };
    const registered = await las.call("RegisterTable", {
      ...parquet,
      Location: "tos://b/p/",
      PartitionColumns: [column("dt", "string")],
    });
    expect(registered).toMatchObject({
      ...parquet,
      TableType: "EXTERNAL_TABLE",
      PartitionType: "PARTITION",
      TableComment: "from lf",
      TTLDays: 0,
      CompressFormat: "",
      TieredStorageStrategy: "",
    });

    const Location = `file://${server.directory}/orders`;
    await las.call("CreateTable", {
      ...schema,
      TableName: "o",
      TableFormat: "Paimon",
      Location,
      FieldColumns: COLUMNS,
    });
    await las.call("DropTable", { ...schema, TableName: "o" });
    const found = await las.call("RegisterTable", { ...schema, TableName: "o", FileFormat: "PAIMON", Location });
    expect(found.FieldColumns.map(({ ColumnType }) => ColumnType)).toEqual(["bigint", "binary"]);
  });

  test.each([
    ["InvalidParameter", { FieldColumns: [column("a", "interval")] }],
    ["InvalidParameter", { PartitionType: "PARTITION" }],
    ["InvalidParameter", { FileFormat: "constructor" }],
    ["UnsupportedOperation", { FieldColumns: [column("a", "int", { IsPrimaryKey: true })] }],
    ["UnsupportedOperation", { TTLEnabled: true }],
    ["MissingParameter", { TableName: null }],
  ])("%s for %j", async (code, more) => {
    expect(
      await las.refusal("CreateTable", { SchemaName: "default", TableName: "t", FieldColumns: COLUMNS, ...more }),
    ).toBe(code);
  });
});

test("a Java function is Paimon's function, and others are not shown", async () => {
  const schema = await newSchema();
  const paimon = server.admin.at({ database: schema.SchemaName, function: "f" });
  await paimon.call("createFunction", {
    body: { name: "s", comment: "\0", definitions: { spark: { type: "sql", definition: "1" } } },
  });
  await las.call("CreateFunction", { ...schema, ...UDF, UdfName: "f" });
  const AdvancedParams = [{ ParamName: "who", ParamSource: "CURRENT_USER" }];
  await las.call("AlterFunction", { ...schema, ...UDF, UdfName: "f", ClassName: "Other", AdvancedParams });
  const udf = await las.call("GetFunction", { ...schema, FunctionName: "f" });
  expect(udf).toMatchObject({ UDFName: "f", Type: "JAVA", AdvancedParams, ResourceUris: [{ ResourceType: "JAR" }] });
  expect(await las.call("ListUDF", schema)).toMatchObject({ Total: 1, Data: [udf] });
  expect((await paimon.call("getFunction")).definitions.spark).toMatchObject({ type: "file", className: "Other" });
  expect(await las.refusal("DropFunction", { ...schema, UdfName: "s" })).toBe("NotFound.Function");
  await las.call("DropFunction", { ...schema, UdfName: "f" });
  expect((await las.call("ListUDF", schema)).Total).toBe(0);
});
