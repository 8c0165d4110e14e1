import { beforeAll, expect } from "vitest";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";
import { keyOf, lasClient } from "./clients.ts";

export const column = (ColumnName, ColumnType, more = {}) => ({
  ColumnName,
  ColumnType,
  ColumnDesc: "",
  IsPrimaryKey: null,
  ...more,
});
export const COLUMNS = [column("a", "int64"), column("b", "binary")];
export const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/);
export const UDF = {
  Type: "Java",
  ClassName: "ApiTest",
  ResourceUris: [{ ResourceType: "jar", Uri: "tos://b/a.jar" }],
};

/** A server for the file's tests, with the administrator's client. */
export function useLas() {
  const server = useServer();
  const las = {} as ReturnType<typeof lasClient>;
  beforeAll(async () => void Object.assign(las, lasClient(server, await keyOf(server, "admin"))));

  async function newSchema() {
    const SchemaName = uniqueName("db");
    await las.call("CreateSchema", { SchemaName, Location: "file:/somewhere", Description: "demo" });
    return { SchemaName };
  }

  async function create(more = {}) {
    const table = { ...(await newSchema()), TableName: "t" };
    await las.call("CreateTable", { ...table, FieldColumns: COLUMNS, ...more });
    return { table, paimon: server.admin.at({ database: table.SchemaName, table: "t" }) };
  }

  return { server, las, newSchema, create };
}
