import { describe, expect, test } from "vitest";
import { newTable } from "../support/tables.ts";
import { Cols, IO, useDlf } from "./dlf-scene.ts";

const { server, dlf, create } = useDlf();

test("catalogs, of which the account's id names the default one", async () => {
  await dlf.call("CreateCatalog", { CatalogInput: { CatalogId: "lake", Description: "one" } });
  await dlf.call("UpdateCatalog", { CatalogInput: { CatalogId: "lake", Description: "two" } });
  expect(await dlf.call("ListCatalogs", { IdPattern: "L*" })).toMatchObject({
    Catalogs: [{ Description: "two" }],
    NextPageToken: "",
  });
  expect((await dlf.call("GetCatalog", { CatalogId: "1344371" })).Catalog).toMatchObject({
    CatalogId: "default",
    DefaultCatalog: true,
  });
  await dlf.call("UpdateCatalogSettings", await dlf.call("GetCatalogSettings"));
  expect(await dlf.refusal("UpdateCatalogSettings", { CatalogSettings: { Config: { a: "b" } } })).toBe(
    "Action.Unsupported",
  );
  expect(await dlf.refusal("DeleteCatalog", { CatalogId: "1344371" })).toBe("NoSuchObject");
  const { TaskId } = await dlf.call("DeleteCatalog", { CatalogId: "lake", IsAsync: true });
  expect((await dlf.call("GetAsyncTaskStatus", { TaskId })).TaskStatus.Status).toBe("Success");
  expect(await dlf.refusal("GetCatalog", { CatalogId: "lake" })).toBe("NoSuchObject");
});

test("databases are found in any case, and keep what was written", async () => {
  const Privileges = { UserPrivileges: { ann: [{ Privilege: "ALL", GrantOption: true, CreateTime: 1 }] } };
  const DatabaseInput = { Name: "Sales", Description: "d", LocationUri: "/hdfs/x", Parameters: { k: "v" }, Privileges };
  await dlf.call("CreateDatabase", { DatabaseInput: { Name: "Sales", OwnerName: "ann" } });
  await dlf.call("UpdateDatabase", { Name: "SALES", DatabaseInput });
  await server.admin.call("alterDatabase", { path: { database: "sales" }, body: { updates: { k: "v" } } });
  expect((await dlf.call("GetDatabase", { Name: "sAles" })).Database).toMatchObject({
    ...DatabaseInput,
    Name: "sales",
    OwnerName: "admin",
  });
  const listing = { NamePattern: "sal.s|def.*", PageSize: 1 };
  const first = await dlf.call("ListDatabases", listing);
  const second = await dlf.call("ListDatabases", { ...listing, NextPageToken: first.NextPageToken });
  expect([first, second]).toMatchObject([{ Databases: [{ Name: "default" }] }, { Databases: [{ Name: "sales" }] }]);
  expect(await dlf.refusal("UpdateDatabase", { Name: "sales", DatabaseInput: { Name: "other" } })).toBe(
    "InvalidOperation",
  );
  expect(await dlf.refusal("CreateDatabase", { DatabaseInput: { Name: "a-b" } })).toBe("InvalidObject");

  const Name = (await create()).table.DatabaseName;
  expect(await dlf.refusal("DeleteDatabase", { Name })).toBe("InvalidOperation");
  await dlf.call("DeleteDatabase", { Name, Cascade: true });
  expect(await dlf.refusal("GetDatabase", { Name })).toBe("NoSuchObject");
});

describe("tables", () => {
  test("an Avro table keeps its whole storage descriptor, and its partitions", async () => {
    const Sd = {
      Cols: [{ Name: "id", Type: "INTEGER", Parameters: { a: "b" } }],
      Location: "hdfs://nn/avro",
      InputFormat: `${IO}.avro.AvroContainerInputFormat`,
      OutputFormat: `${IO}.avro.AvroContainerOutputFormat`,
      Compressed: false,
      NumBuckets: 10,
      BucketCols: ["id"],
      SortCols: [{ Col: "id", Order: 1 }],
      SerDeInfo: { Name: "n", SerializationLib: "some.SerDe", Parameters: { x: "y" } },
      SkewedInfo: { SkewedColNames: ["id"], SkewedColValues: [["1"]], SkewedColValueLocationMaps: { 1: "/one" } },
    };
    const { call, paimon, TableInput } = await create({
      Sd,
      TableType: "EXTERNAL_TABLE",
      Retention: 3,
      Parameters: { comment: "c", path: "p" },
    });
    expect((await call("GetTable", { TableName: "T" })).Table).toMatchObject(TableInput);
    const PartitionInput = { Values: ["a", "01"], Sd: { Location: "hdfs://nn/elsewhere" } };
    expect((await call("CreatePartition", { PartitionInput, NeedResult: true })).Partition).toMatchObject(
      PartitionInput,
    );
    expect((await paimon.fail("getTable")).status).toBe(404);
  });

  test("a text table is a CSV table with Hive's separator", async () => {
    const SerDeInfo = { SerializationLib: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe" };
    const { paimon } = await create({
      Sd: { Cols: [Cols[0]], InputFormat: "org.apache.hadoop.mapred.TextInputFormat", SerDeInfo },
    });
    expect((await paimon.call("getTable")).schema.options).toMatchObject({
      "file.format": "csv",
      "csv.field-delimiter": "\u0001",
    });
  });

  test("a Paimon table takes back what it showed, and its partitions are not Hive's to change", async () => {
    const paimon = await newTable(
      server,
      { primaryKeys: ["id", "dt"], partitionKeys: ["dt"], options: { bucket: "2" } },
      server.admin,
      "Orders",
    );
    const table = { DatabaseName: paimon.path.database, TableName: "orders" };
    const before = (await paimon.call("getTable")).schema;
    const { Table } = await dlf.call("GetTable", table);
    expect(Table.Parameters).toEqual({ table_type: "PAIMON", bucket: "2", "primary-key": "id,dt" });
    await dlf.call("UpdateTable", { ...table, TableInput: Table });
    expect((await paimon.call("getTable")).schema).toEqual(before);
    expect(await dlf.refusal("CreatePartition", { ...table, PartitionInput: { Values: ["a"] } })).toBe(
      "Action.Unsupported",
    );
  });

  test("an update keeps the former definition as a version", async () => {
    const { call, refusal, TableInput } = await create();
    for (const n of ["1", "2", "3"])
      await call("UpdateTable", { TableInput: { ...TableInput, Parameters: { n } }, SkipArchive: n === "3" });
    const ids = async (input) =>
      (await call("ListTableVersions", input)).TableVersions.map(({ VersionId }) => VersionId);
    expect([await ids({}), await ids({ NextPageToken: "1" })]).toEqual([[3, 1, 0], [0]]);
    expect((await call("GetTableVersion", { VersionId: 1 })).TableVersion.Table.Parameters).toEqual({ n: "1" });
    expect(await refusal("BatchDeleteTableVersions", { VersionIds: [1, 2] })).toBe("NoSuchObject");
    expect(await refusal("DeleteTableVersion", { VersionId: 3 })).toBe("InvalidObject");
    await call("DeleteTableVersion", { VersionId: 0 });
    await call("BatchDeleteTableVersions", { VersionIds: [1] });
    expect(await ids({})).toEqual([3]);
    expect(await refusal("UpdateTable", { TableInput: { ...TableInput, PartitionKeys: [] } })).toBe("InvalidOperation");
  });

  test("views share their names with tables, and both are renamed", async () => {
    const { call, refusal, paimon, TableInput } = await create();
    const view = {
      TableName: "v",
      TableType: "VIRTUAL_VIEW",
      Sd: { Cols },
      ViewOriginalText: "select *",
      ViewExpandedText: "select id",
    };
    await call("CreateTable", { TableInput: view });
    expect(await refusal("CreateTable", { TableInput: { ...view, TableName: "t" } })).toBe("AlreadyExists");
    expect(await refusal("RenameTable", { TableInput: { ...TableInput, TableName: "v" } })).toBe("AlreadyExists");
    await call("RenameTable", {
      TableName: "v",
      TableInput: { ...view, TableName: "w", ViewExpandedText: "select 1" },
    });
    expect((await paimon.call("getView", { path: { view: "w" } })).schema).toMatchObject({
      query: "select 1",
      dialects: { hive: "select *" },
    });
    expect(await call("RenameTable", { TableInput: { ...TableInput, TableName: "u" }, IsAsync: true })).toHaveProperty(
      "TaskId",
    );
    expect((await call("ListTableNames")).TableNames).toEqual(["u", "w"]);
    expect((await call("ListTables", { TableType: "VIRTUAL_VIEW" })).Tables).toMatchObject([
      { TableName: "w", Sd: { Cols } },
    ]);
    await call("DeleteTable", { TableName: "w" });
    expect(await refusal("GetTable", { TableName: "w" })).toBe("NoSuchObject");
  });

  test("a batch reports each table that failed, and does the rest", async () => {
    const { call, refusal, TableInput } = await create();
    const named = (TableName, more = {}) => ({ ...TableInput, TableName, ...more });
    const codes = ({ TableErrors }) =>
      TableErrors.map(({ TableName, ErrorDetail }) => `${TableName} ${ErrorDetail.Code}`);
    const TableInputs = [named("t"), named("a"), named("b", { Temporary: true }), named("c", { Sd: null })];
    expect(codes(await call("BatchCreateTables", { TableInputs, IfNotExists: true }))).toEqual([
      "b Action.Unsupported",
      "c InvalidObject",
    ]);
    expect(codes(await call("BatchUpdateTables", { TableInputs: [named("z"), named("a", { Retention: 5 })] }))).toEqual(
      ["z NoSuchObject"],
    );
    expect((await call("BatchGetTables", { TableNames: ["a", "z"] })).Tables).toMatchObject([{ Retention: 5 }]);
    expect(codes(await call("BatchDeleteTables", { TableNames: ["z", "a"], IfExists: true }))).toEqual([]);
    expect((await call("ListTableNames")).TableNames).toEqual(["t"]);
    expect(await refusal("CreateTable", { DatabaseName: "none", TableInput })).toBe("InvalidObject");
  });
});

test("partitions are those that Paimon lists, and a batch applies whole or not at all", async () => {
  const { call, refusal, paimon } = await create();
  const of = (...lists) => lists.map((Values) => ({ Values }));
  const names = async (input) => (await call("ListPartitionNames", input)).PartitionNames;
  await call("BatchCreatePartitions", {
    PartitionInputs: of(["a/b", "9"], ["a/b", "10"], ["c", "__HIVE_DEFAULT_PARTITION__"]),
  });
  expect(await refusal("BatchCreatePartitions", { PartitionInputs: of(["d", "1"], ["a/b", "9"]) })).toBe(
    "AlreadyExists",
  );
  expect(await refusal("BatchDeletePartitions", { PartitionValueList: of(["a/b", "9"], ["d", "1"]) })).toBe(
    "NoSuchObject",
  );
  expect(await names({ PartialPartValues: ["a/b"] })).toEqual(["dt=a%2Fb/hr=10", "dt=a%2Fb/hr=9"]);

  const Parameters = { numRows: "7", note: "n" };
  await call("BatchUpdatePartitions", { PartitionInputs: [{ Values: ["a/b", "9"], Parameters }] });
  const { Partition } = await call("GetPartition", { PartitionValues: ["a/b", "9"] });
  expect(Partition).toMatchObject({
    Parameters,
    Sd: { Cols, Location: `${(await paimon.call("getTable")).path}/dt=a%2Fb/hr=9` },
  });
  await call("BatchUpdatePartitions", { PartitionInputs: [Partition] });
  expect((await paimon.call("listPartitions")).partitions.map(({ recordCount }) => recordCount)).toEqual([-1, 7, -1]);
  expect((await call("BatchGetPartitions", { PartitionValueList: of(["d", "1"], ["a/b", "9"]) })).Partitions).toEqual([
    Partition,
  ]);
  expect(await call("ListPartitionsByFilter", { Filter: "hr < 10" })).toMatchObject({
    Partitions: [Partition],
    NextPageToken: "",
  });
  const { NextPageToken } = await call("ListPartitions", { PartialPartValues: ["a/b"], PageSize: 1 });
  expect((await call("ListPartitions", { PartialPartValues: ["a/b"], NextPageToken })).Partitions).toEqual([Partition]);

  const orc = { Values: ["e", "1"], Sd: { SerDeInfo: { SerializationLib: `${IO}.orc.OrcSerde` } } };
  expect(await refusal("CreatePartition", { PartitionInput: orc })).toBe("Action.Unsupported");
  const rename = (Sd) => ({ PartitionValues: ["a/b", "9"], PartitionInput: { Values: ["d", "1"], Sd } });
  expect(await refusal("RenamePartition", rename({}))).toBe("Action.Unsupported");
  await call("RenamePartition", rename({ Location: `${(await paimon.call("getTable")).path}/dt=d/hr=1` }));
  await call("DeletePartition", { PartitionValues: ["a/b", "10"] });
  await call("BatchDeletePartitions", {
    PartitionValueList: of(["c", "__HIVE_DEFAULT_PARTITION__"], ["x", "1"]),
    IfExists: true,
  });
  expect(await names({})).toEqual(["dt=d/hr=1"]);
});

test("column statistics come back untouched, and go with their partition", async () => {
  const { call, refusal } = await create();
  const figures = (ColumnName, n) => ({
    ColumnName,
    ColumnType: "int",
    ColumnStatisticsData: { StatisticsType: "2", StatisticsData: `{"numNulls": ${n}}` },
  });
  const report = (PartitionName, ...list) => ({
    ColumnStatisticsList: [{ ColumnStatisticsDesc: { PartitionName }, ColumnStatisticsObjList: list }],
  });
  await call("UpdateTableColumnStatistics", report(null, figures("id", 1), figures("tags", 1)));
  await call("UpdateTableColumnStatistics", report(null, figures("id", 2)));
  await call("DeleteTableColumnStatistics", { ColumnNames: ["tags"] });
  expect((await call("GetTableColumnStatistics", { ColumnNames: ["id", "tags"] })).ColumnStatisticsObjList).toEqual([
    figures("id", 2),
  ]);
  expect(await refusal("UpdateTableColumnStatistics", report(null, figures("none", 1)))).toBe("NoSuchObject");

  const name = "dt=a%2Fb/hr=1";
  const asked = { PartitionNames: [name] };
  expect(await refusal("UpdatePartitionColumnStatistics", report(name, figures("id", 3)))).toBe("NoSuchObject");
  await call("CreatePartition", { PartitionInput: { Values: ["a/b", "1"] } });
  await call("UpdatePartitionColumnStatistics", report(name, figures("id", 3), figures("tags", 3)));
  await call("DeletePartitionColumnStatistics", { ...asked, ColumnNames: ["tags"] });
  expect((await call("GetPartitionColumnStatistics", asked)).PartitionStatisticsMap).toEqual({
    [name]: [figures("id", 3)],
  });
  await call("DeletePartition", { PartitionValues: ["a/b", "1"] });
  expect((await call("BatchGetPartitionColumnStatistics", asked)).PartitionStatisticsMap).toEqual({});
});

test("functions", async () => {
  const { call, refusal } = await create();
  const FunctionInput = {
    FunctionName: "f",
    ClassName: "a.B",
    FunctionType: "JAVA",
    ResourceUri: [{ ResourceType: "JAR", Uri: "hdfs:///a.jar" }],
  };
  await call("CreateFunction", { FunctionInput: { ...FunctionInput, ClassName: "a.A" } });
  await call("UpdateFunction", { FunctionName: "F", FunctionInput });
  const found = (await call("GetFunction", { FunctionName: "f" })).Function;
  expect(found).toMatchObject(FunctionInput);
  expect((await call("ListFunctions", { FunctionNamePattern: ".*" })).Functions).toEqual([found]);
  expect((await call("ListFunctionNames", { FunctionNamePattern: "g*" })).FunctionNames).toEqual([]);
  await call("DeleteFunction", { FunctionName: "f" });
  expect(await refusal("GetFunction", { FunctionName: "f" })).toBe("NoSuchObject");
});
