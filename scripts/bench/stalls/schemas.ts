import { deepStrictEqual, ok } from "node:assert/strict";
import type { SchemaChange } from "../../../src/generated/types.ts";
import type { ColumnType, Field } from "../../../src/paimon/types/column-type.ts";
import { at, type Cases, creation, DATABASE, expectColumns, expectRefusal, times } from "./scene.ts";

const columns = (count: number, type: ColumnType = "INT"): Field[] =>
  times(count, (id) => ({ id, name: `c${id}`, type }));
const nested = (depth: number): ColumnType => (depth === 0 ? "INT" : { type: "ARRAY", element: nested(depth - 1) });

function creating(table: string, fields: () => Field[], options = (): Record<string, string> => ({})): Cases[string] {
  return async ({ call, measured }) => {
    const schema = { fields: fields(), options: options() };
    await measured("createTable", creation(table, schema));
    await expectColumns(call, table, schema.fields.length);
  };
}

function altering(table: string, changes: () => SchemaChange[], count: number): Cases[string] {
  return async ({ call, measured }) => {
    await measured("alterTable", { path: at(table), body: { changes: changes() } });
    await expectColumns(call, table, count);
  };
}

const oneOption = (): SchemaChange[] => [{ action: "setOption", key: "note", value: "changed" }];

export const SCHEMA_CASES: Cases = {
  "Create a table of 20,000 columns": creating("wide", () => columns(20_000)),
  "Get it": ({ measured }) => expectColumns(measured, "wide", 20_000),
  "Set one of its options": altering("wide", oneOption, 20_000),
  "Rename 14,000 of its columns": altering(
    "wide",
    () => times(14_000, (id) => ({ action: "renameColumn", fieldNames: [`c${id}`], newName: `d${id}` })),
    20_000,
  ),
  async "Load it through the Iceberg API"({ iceberg }) {
    deepStrictEqual((await iceberg("wide")).metadata["last-column-id"], 19_999);
  },
  async "Search, with it still to be indexed"({ measured }) {
    const { results } = await measured("search", { path: { catalog: "default" }, query: { q: "d13999 d 1 3 9" } });
    deepStrictEqual(results.length, 1);
  },
  "Create 500 columns, each 64 types deep": creating("deep", () => columns(500, nested(64))),
  "Create a table with 70,000 options": creating(
    "options",
    () => columns(1),
    () => Object.fromEntries(times(70_000, (number) => [`o${number}`, "1"])),
  ),
  "Set one more": altering("options", oneOption, 1),
  "Create 14 defaults of 16,000 values, 64 deep": creating("defaults", () => {
    const defaultValue = `${"[".repeat(64)}${"1,".repeat(16_000)}1${"]".repeat(64)}`;
    return columns(14, nested(64)).map((field) => ({ ...field, defaultValue }));
  }),
  async "Alter a ROW of 10,000 fields with a long name"(scene) {
    const fields = [{ id: 10_000, name: "r".repeat(500_000), type: { type: "ROW", fields: columns(10_000) } }];
    await scene.call("createTable", creation("row", { fields }));
    await altering("row", oneOption, 1)(scene);
  },
  async "A row filter that names a large ROW 500 times"({ call, measured }) {
    const fields = [{ id: 10_000, name: "r", type: { type: "ROW", fields: columns(10_000) } }];
    await call("createTable", creation("guarded", { fields, options: { "query-auth.enabled": "true" } }));
    const leaf = { kind: "LEAF", transform: { name: "FIELD_REF", fieldRef: { name: "r" } }, function: "IS_NULL" };
    const predicate = JSON.stringify({ kind: "COMPOUND", function: "OR", children: times(500, () => leaf) });
    const body = { principal: "role:public", rowFilter: { predicate } };
    await expectRefusal(measured("createPolicy", { path: at("guarded"), body }), /too long|at most/);
  },
  async "Mask 4,000 columns in one change of access"({ call, measured }) {
    await call(
      "createTable",
      creation("masked", { fields: columns(4_000), options: { "query-auth.enabled": "true" } }),
    );
    const resource = { type: "TABLE", database: "default", table: "masked" } as const;
    const mask = { operation: "createPolicy", catalog: "default", resource, principal: "role:public" } as const;
    const changes = times(4_000, (id) => ({ ...mask, column: `c${id}`, rule: '{"name":"NULL"}' }));
    deepStrictEqual(await measured("changeAccess", { body: { changes } }), { refusals: [], unchanged: [] });
  },
  async "List the details of all these tables"({ measured }) {
    ok((await measured("listTableDetails", { path: DATABASE })).tableDetails.length > 0);
  },
};
