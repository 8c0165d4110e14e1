import { beforeAll, expect, test } from "vitest";
import { operations as dlfOperations } from "../../src/generated/dlf/operations.ts";
import { operations as lasOperations } from "../../src/generated/las/operations.ts";
import { grant } from "../access/grants.ts";
import { COLUMNS, guardedTable } from "../access/guarded-table.ts";
import { useServer } from "../support/server.ts";
import { added } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { dlfClient, keyOf, lasClient } from "./clients.ts";
import { UDF } from "./las-scene.ts";

const server = useServer();
const HIDDEN = /hidden-(day|max|parameter)|7770/g;
let scene: Awaited<ReturnType<typeof plantedTable>>;

/** A table with a hidden value wherever the catalog keeps any, and a reader under a row filter. */
async function plantedTable() {
  const guarded = await guardedTable(server, { fields: COLUMNS, partitionKeys: ["dt"] });
  const { table, reader, filter } = guarded;
  await table.commit([added({ dt: "hidden-day" }, 777)]);
  await table.alter({ action: "setOption", key: "spark.sql.statistics.colStats.ssn.max", value: "hidden-parameter" });
  const names = { DatabaseName: table.path.database, TableName: table.path.table };
  const dlf = dlfClient(server, await keyOf(server, "admin"));
  const { Sd, PartitionKeys, Parameters } = (await dlf.call("GetTable", names)).Table;
  const TableInput = { TableName: names.TableName, Sd, PartitionKeys, Parameters: { ...Parameters, comment: "v2" } };
  await dlf.call("UpdateTable", { ...names, TableInput });
  const ColumnStatisticsObjList = [{ ColumnName: "ssn", ColumnStatisticsData: { StatisticsData: "hidden-max" } }];
  const ColumnStatisticsDesc = { PartitionName: "dt=hidden-day" };
  const ColumnStatisticsList = [{ ColumnStatisticsDesc, ColumnStatisticsObjList }];
  for (const action of ["UpdateTableColumnStatistics", "UpdatePartitionColumnStatistics"])
    await dlf.call(action, { ...names, ColumnStatisticsList });
  await grant(table, "TABLE", "SELECT", reader);
  await filter();
  return { ...guarded, names };
}

beforeAll(async () => {
  scene = await plantedTable();
});

/** The reading operations of both APIs whose replies hold a hidden value. */
async function revealing(key) {
  const { names } = scene;
  const forDlf = {
    ...names,
    Name: names.DatabaseName,
    TableNames: [names.TableName],
    VersionId: 1,
    PartitionValues: ["hidden-day"],
    PartitionValueList: [{ Values: ["hidden-day"] }],
    PartitionNames: ["dt=hidden-day"],
  };
  const forLas = { SchemaName: names.DatabaseName, TableName: names.TableName };
  const found = [];
  for (const [operations, client, input] of [
    [dlfOperations, dlfClient(server, key), forDlf],
    [lasOperations, lasClient(server, key), forLas],
  ]) {
    for (const id of Object.keys(operations).filter((name) => /^(Batch)?(Get|List|Show)/.test(name))) {
      const reply = await client.call(id, input).then(JSON.stringify, ({ message }) => message);
      if (reply.match(HIDDEN) || /"NumFiles":"?777/.test(reply)) found.push(id);
    }
  }
  return found;
}

test("no operation tells a narrowed caller a value that it tells a plain reader", async () => {
  const plain = await newUser(server);
  await grant(scene.table, "TABLE", "SELECT", plain);
  expect(await revealing(await keyOf(server, plain.name))).toEqual(
    expect.arrayContaining([
      ...["GetTable", "ListTables", "GetTableVersion", "ListTableVersions", "ListPartitions", "ListPartitionNames"],
      ...["GetTableColumnStatistics", "GetPartitionColumnStatistics"],
      ...["GetTableDetail", "GetTableStats", "ShowPartitions"],
    ]),
  );
  expect(await revealing(await keyOf(server, scene.reader.name))).toEqual([]);
});

test("a trusted access key lists the partitions", async () => {
  const key = await server.admin.call("createAccessKey", {
    path: { name: scene.reader.name },
    body: { trusted: true },
  });
  expect((await dlfClient(server, key).call("ListPartitionNames", scene.names)).PartitionNames).toEqual([
    "dt=hidden-day",
  ]);
});

test("a masking function closes the table's keys until it is unbound", async () => {
  const { table, reader } = await guardedTable(server);
  await grant(table, "TABLE", "SELECT", reader);
  const theirs = table.as(reader.token);
  await theirs.call("getTableToken");
  const las = lasClient(server, await keyOf(server, "admin"));
  const SchemaName = table.path.database;
  await las.call("CreateFunction", { SchemaName, UdfName: "hide", ...UDF });
  const binding = {
    SchemaName,
    TableName: table.path.table,
    ColName: "ssn",
    UdfSchemaName: SchemaName,
    UdfName: "hide",
  };
  await las.call("BindColumnMask", binding);
  expect((await theirs.fail("getTableToken")).message).toMatch(/is narrowed/);
  await las.call("UnbindColumnMask", binding);
  await theirs.call("getTableToken");
});

test("CheckPermissions tells a stranger no more of a table that exists than of one that does not", async () => {
  const { name } = await newUser(server);
  const dlf = dlfClient(server, await keyOf(server, name));
  const told = (TableName) => {
    const MetaResource = { ResourceType: "TABLE", TableResource: { ...scene.names, TableName } };
    const Principal = { PrincipalArn: `acs:ram::0:user/${name}` };
    return dlf
      .call("CheckPermissions", { Principal, PrivilegeResources: [{ MetaResource, Access: "SELECT" }] })
      .catch(({ message }) => message.match(/User .*?\. /)[0].replace(TableName, "NAME"));
  };
  expect(await told(scene.names.TableName)).toBe(await told("missing"));
  expect(await told("missing")).toMatch(/needs SELECT on table/);
});

test("CheckPermissions denies a disabled user", async () => {
  const user = await newUser(server);
  await grant(scene.table, "TABLE", "SELECT", user);
  const dlf = dlfClient(server, await keyOf(server, "admin"));
  const MetaResource = { ResourceType: "TABLE", TableResource: scene.names };
  const Principal = { PrincipalArn: `acs:ram::0:user/${user.name}` };
  const check = () =>
    dlf.refusal("CheckPermissions", { Principal, PrivilegeResources: [{ MetaResource, Access: "SELECT" }] });
  expect(await check()).toBe("succeeded");
  await server.admin.call("alterUser", { path: { name: user.name }, body: { disabled: true } });
  expect(await check()).toBe("NoPermission");
});
