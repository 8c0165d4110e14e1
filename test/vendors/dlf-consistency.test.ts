import { expect, test } from "vitest";
import { newTable } from "../support/tables.ts";
import { Cols, PARQUET, useDlf } from "./dlf-scene.ts";

const { server, dlf, create } = useDlf();

test("a name that a Paimon client took in another case is taken", async () => {
  const { call, refusal, paimon, TableInput } = await create();
  await server.admin.call("createDatabase", { body: { name: "Sales" } });
  expect(await dlf.refusal("CreateDatabase", { DatabaseInput: { Name: "sales" } })).toBe("AlreadyExists");

  const identifier = { database: paimon.path.database, object: "Orders" };
  await paimon.call("createTable", { body: { identifier, schema: { fields: [{ name: "a", type: "INT" }] } } });
  for (const action of ["CreateTable", "RenameTable"])
    expect(await refusal(action, { TableInput: { ...TableInput, TableName: "orders" } })).toBe("AlreadyExists");
  expect((await call("ListTableNames")).TableNames).toEqual(["Orders", "t"]);

  const spark = { type: "file", language: "JAVA", className: "A", functionName: "Upper", fileResources: [] };
  await paimon.call("createFunction", { body: { name: "Upper", definitions: { spark } } });
  const FunctionInput = { FunctionName: "upper", ClassName: "B" };
  expect(await refusal("CreateFunction", { FunctionInput })).toBe("AlreadyExists");
});

test("a rename whose definition Paimon refuses leaves the name", async () => {
  const { call, refusal, TableInput } = await create({ Sd: { Cols }, Parameters: { table_type: "PAIMON" } });
  const Sd = { Cols: [{ Name: "id", Type: "array<int>" }, Cols[1]] };
  expect(await refusal("RenameTable", { TableInput: { ...TableInput, TableName: "u", Sd } })).toBe("InvalidOperation");
  expect((await call("ListTableNames")).TableNames).toEqual(["t"]);
});

test("an update of a partition keeps the location and options that it does not name", async () => {
  const { call, refusal, paimon } = await create();
  const Location = "hdfs://nn/kept";
  const options = { path: Location, "file.format": "orc" };
  const partitionSpecs = [{ dt: "a", hr: "1" }];
  await paimon.call("createPartitions", { body: { partitionSpecs, partitionOptions: [options] } });
  const update = async (more) => {
    await call("BatchUpdatePartitions", { PartitionInputs: [{ Values: ["a", "1"], ...more }] });
    return (await paimon.call("listPartitions")).partitions;
  };
  const second = { PartitionInput: { Values: ["b", "1"], Sd: { Location } } };

  expect(await update({ Parameters: { numRows: "7" } })).toMatchObject([{ recordCount: 7, options }]);
  expect(await refusal("CreatePartition", second)).toBe("InvalidObject");
  const home = `${(await paimon.call("getTable")).path}/dt=a/hr=1`;
  expect((await update({ Sd: { Location: home } }))[0].options).toEqual({ "file.format": "orc" });
  await call("CreatePartition", second);
});

async function reportOn(table, ...names) {
  const ColumnStatisticsData = { StatisticsType: "2", StatisticsData: "{}" };
  const ColumnStatisticsObjList = names.map((ColumnName) => ({ ColumnName, ColumnType: "int", ColumnStatisticsData }));
  await dlf.call("UpdateTableColumnStatistics", { ...table, ColumnStatisticsList: [{ ColumnStatisticsObjList }] });
  return async () =>
    (await dlf.call("GetTableColumnStatistics", table)).ColumnStatisticsObjList.map(({ ColumnName }) => ColumnName);
}

const ints = (...names) => names.map((Name) => ({ Name, Type: "int" }));

test("statistics lapse when their column gets another type, and not when it moves", async () => {
  const { table, call, TableInput } = await create({ Sd: { ...PARQUET, Cols: ints("a", "b") } });
  const reported = await reportOn(table, "a", "b");
  const Sd = { ...PARQUET, Cols: [...ints("b"), { Name: "a", Type: "string" }] };
  await call("UpdateTable", { TableInput: { ...TableInput, Sd } });
  expect(await reported()).toEqual(["b"]);
});

test("statistics do not pass to a new column of the same name", async () => {
  const paimon = await newTable(server, { fields: ["a", "b"].map((name) => ({ name, type: "INT" })) });
  const reported = await reportOn({ DatabaseName: paimon.path.database, TableName: paimon.path.table }, "a", "b");
  const changes = [
    { action: "renameColumn", fieldNames: ["a"], newName: "c" },
    { action: "addColumn", fieldNames: ["a"], dataType: "INT" },
  ];
  await paimon.call("alterTable", { body: { changes } });
  expect(await reported()).toEqual(["b"]);
});

test.each([
  [{ "serialization.format": "|" }, "|"],
  [{ "serialization.format": "1" }, "\u0001"],
  [{ "field.delim": "9", "serialization.format": "|" }, "\t"],
])("Paimon splits a text table with %j where Hive does", async (Parameters, delimiter) => {
  const SerDeInfo = { SerializationLib: "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Parameters };
  const { call, paimon } = await create({
    Sd: { Cols: ints("a"), InputFormat: "org.apache.hadoop.mapred.TextInputFormat", SerDeInfo },
  });
  expect((await paimon.call("getTable")).schema.options["csv.field-delimiter"]).toBe(delimiter);
  expect((await call("GetTable")).Table.Sd.SerDeInfo).toEqual(SerDeInfo);
});
