import { beforeAll } from "vitest";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";
import { dlfClient, keyOf } from "./clients.ts";

export const IO = "org.apache.hadoop.hive.ql.io";
export const Cols = [
  { Name: "id", Type: "int", Comment: "the id" },
  { Name: "tags", Type: "array<string>" },
];
export const PARQUET = { Cols, SerDeInfo: { SerializationLib: `${IO}.parquet.serde.ParquetHiveSerDe` } };
export const PartitionKeys = [
  { Name: "dt", Type: "string" },
  { Name: "hr", Type: "int" },
];

/** A server for the file's tests, with the administrator's client. */
export function useDlf(overrides = {}) {
  const server = useServer(overrides);
  const dlf = {} as ReturnType<typeof dlfClient>;
  beforeAll(async () => void Object.assign(dlf, dlfClient(server, await keyOf(server, "admin"))));

  async function create(definition = {}) {
    const DatabaseName = uniqueName("db");
    await dlf.call("CreateDatabase", { DatabaseInput: { Name: DatabaseName } });
    const TableInput = { TableName: "t", Sd: PARQUET, PartitionKeys, ...definition };
    await dlf.call("CreateTable", { DatabaseName, TableInput });
    const table = { DatabaseName, TableName: "t" };
    const call = (action, input = {}) => dlf.call(action, { ...table, ...input });
    const refusal = (action, input = {}) => dlf.refusal(action, { ...table, ...input });
    return { table, TableInput, call, refusal, paimon: server.admin.at({ database: DatabaseName, table: "t" }) };
  }

  return { server, dlf, create };
}
