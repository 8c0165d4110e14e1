import { describe, expect, test } from "vitest";
import { newRole } from "../support/users.ts";
import { lasClient, newKeyedUser } from "./clients.ts";
import { TIME, UDF, useLas } from "./las-scene.ts";

const { server, las, create } = useLas();

test("a column bound to a function is never served in clear", async () => {
  const { table, paimon } = await create({ TableFormat: "Paimon" });
  const udf = { SchemaName: table.SchemaName, UdfName: "hide" };
  await las.call("CreateFunction", { ...udf, ...UDF });
  const binding = { ...table, ColName: "b", UdfCatalogName: "hive", UdfSchemaName: table.SchemaName, UdfName: "hide" };
  expect(await las.refusal("BindColumnMask", binding)).toBe("InvalidParameter");
  const alter = (change) => ({ body: { changes: [change] } });
  await paimon.call("alterTable", alter({ action: "setOption", key: "query-auth.enabled", value: "true" }));
  for (const ColName of ["b", "a"]) await las.call("BindColumnMask", { ...binding, ColName });
  expect(await las.refusal("BindColumnMask", { ...binding, ColName: "z" })).toBe("NotFound.Column");

  const first = await las.call("ListColumnMaskBindings", { ...table, MaxResults: 1 });
  const second = await las.call("ListColumnMaskBindings", { ...table, NextCursor: first.NextCursor });
  expect([first, second]).toMatchObject([
    { Bindings: [{ ColumnName: "b" }] },
    { Bindings: [{ ColumnName: "a" }], NextCursor: "" },
  ]);
  expect(await las.refusal("UnbindColumnMask", { ...binding, UdfName: "other" })).toBe("NotFound.MaskBinding");
  await las.call("UnbindColumnMask", { ...binding, ColName: "a" });
  expect((await las.call("GetColumnMaskBindings", table)).Bindings).toMatchObject([
    { MaskFuncName: "hide", MaskFuncCatalogName: "hive" },
  ]);
  expect((await las.call("GetTableDetail", table)).FieldColumns).toMatchObject([
    { MaskFunctionName: null },
    { MaskFunctionName: "hide" },
  ]);

  const reader = await newKeyedUser(server);
  expect((await lasClient(server, reader.key).call("ListColumnMaskBindings")).Bindings).toEqual([]);
  const IdentityList = [{ IdentityId: reader.name, IdentityType: "User" }];
  await las.call("GrantDataObjectPrivilege", { ...table, IdentityList, DataObjectScope: "Schema", Role: "Viewer" });
  expect((await lasClient(server, reader.key).call("ListColumnMaskBindings")).Bindings).toHaveLength(1);
  const theirs = paimon.as(reader.token);
  for (const select of [["b"], null, ["former"]])
    expect((await theirs.fail("authTableQuery", { body: { select } })).status).toBe(403);
  await theirs.call("authTableQuery", { body: { select: ["a"] } });
  const finds = async (column) =>
    (await theirs.call("search", { query: { q: `${table.SchemaName}.t.${column}` } })).total;
  expect([await finds("a"), await finds("b")]).toEqual([1, 0]);
  await paimon.call("authTableQuery", { body: { select: ["b"] } });

  for (const change of [
    { action: "renameColumn", fieldNames: ["b"], newName: "c" },
    { action: "removeOption", key: "query-auth.enabled" },
  ]) {
    expect((await paimon.fail("alterTable", alter(change))).status).toBe(400);
  }
  expect(await las.refusal("DropFunction", udf)).toBe("InvalidParameter");
  await las.call("UnbindColumnMask", binding);
  await theirs.call("authTableQuery", { body: { select: ["b"] } });
});

test("an unbind removes only the function that it names, whatever runs beside it", async () => {
  const { table } = await create({ TableFormat: "Paimon", TableProperties: { "query-auth.enabled": "true" } });
  for (const UdfName of ["old", "new"])
    await las.call("CreateFunction", { SchemaName: table.SchemaName, UdfName, ...UDF });
  const binding = (UdfName) => ({
    ...table,
    ColName: "b",
    UdfCatalogName: "hive",
    UdfSchemaName: table.SchemaName,
    UdfName,
  });
  const unbind = (name) => las.refusal("UnbindColumnMask", binding(name));
  for (let round = 0; round < 4; round++) {
    await las.call("BindColumnMask", binding("old"));
    await Promise.all([las.call("BindColumnMask", binding("new")), unbind("old")]);
    expect((await Promise.all([unbind("new"), unbind("new")])).sort()).toEqual(["NotFound.MaskBinding", "succeeded"]);
  }
});

describe("roles", () => {
  async function scene() {
    const { table, paimon } = await create({ TableFormat: "Paimon" });
    const user = await newKeyedUser(server);
    const IdentityList = [{ IdentityId: user.name, IdentityType: "User" }];
    const onSchema = { IdentityList, DataObjectScope: "Schema", SchemaName: table.SchemaName };
    const reads = () =>
      paimon
        .as(user.token)
        .call("authTableQuery", { body: {} })
        .then(
          () => true,
          ({ status }) => status,
        );
    return { user, paimon, reads, onSchema, onTable: { ...onSchema, DataObjectScope: "Table", DataObjectName: "t" } };
  }

  test("a role on a schema is inherited by its tables, and is revoked where it was granted", async () => {
    const { user, reads, onSchema, onTable } = await scene();
    await las.call("GrantDataObjectPrivilege", { ...onSchema, Role: "Viewer" });
    expect(await reads()).toBe(true);
    expect((await las.call("ListPrincipalsForDataObject", { ...onTable, IdentityList: null })).Data).toMatchObject([
      { IdentityName: "admin", Role: "Admin", IsInherit: false },
      { IdentityName: user.name, Role: "Viewer", IsInherit: true, ExpiredTime: "-1", ExpiredDays: -1 },
    ]);
    expect(await las.refusal("RevokeDataObjectPrivilege", { ...onTable, Role: "Viewer" })).toBe("NotFound.Privilege");
    await las.call("AlterDataObjectPrivilege", { ...onSchema, OldRole: "Viewer", Role: "Create" });
    expect(await reads()).toBe(403);
    const users = await las.call("ListIAMUsersWithDataObjectRole", {
      ...onSchema,
      IdentityList: null,
      IdentityName: user.name.slice(2),
    });
    expect(users).toMatchObject({ Scope: "Schema", Limit: 10, Data: [{ IdentityId: user.name, Role: "Create" }] });
  });

  test("revoking one role leaves what another gives, until that expires", async () => {
    const { user, reads, onTable } = await scene();
    await las.call("GrantDataObjectPrivilege", { ...onTable, Role: "Viewer", ExpiredDays: 2 });
    await las.call("GrantDataObjectPrivilege", { ...onTable, Role: "Developer" });
    await las.call("RevokeDataObjectPrivilege", { ...onTable, Role: "Developer" });
    const { Data } = await las.call("ListPrincipalsForDataObject", {
      ...onTable,
      IdentityList: null,
      IdentityName: user.name,
    });
    expect([await reads(), Data]).toMatchObject([true, [{ Role: "Viewer", ExpiredDays: 2, ExpiredTime: TIME }]]);
    server.advance(2 * 86_400_000);
    const later = await reads();
    server.advance(-2 * 86_400_000);
    expect(later).toBe(403);
  });

  test("exchanging a role keeps its expiry unless another is given, and none may lie in the past", async () => {
    const { user, onTable } = await scene();
    const query = { ...onTable, IdentityList: null, IdentityName: user.name };
    const held = async () => (await las.call("ListPrincipalsForDataObject", query)).Data;
    await las.call("GrantDataObjectPrivilege", { ...onTable, Role: "Viewer", ExpiredDays: 2 });
    for (const ExpiredDays of [0, -2])
      expect(await las.refusal("GrantDataObjectPrivilege", { ...onTable, Role: "Viewer", ExpiredDays })).toMatch(
        /^Invalid/,
      );
    await las.call("AlterDataObjectPrivilege", { ...onTable, OldRole: "Viewer", Role: "Developer" });
    expect(await held()).toMatchObject([{ Role: "Developer", ExpiredDays: 2 }]);
    await las.call("AlterDataObjectPrivilege", { ...onTable, OldRole: "Developer", Role: "Viewer", ExpiredDays: -1 });
    expect(await held()).toMatchObject([{ Role: "Viewer", ExpiredDays: -1 }]);
  });

  test("two roles that are revoked at once are both gone", async () => {
    const { reads, onTable } = await scene();
    const each = (action) => Promise.all(["Viewer", "Developer"].map((Role) => las.call(action, { ...onTable, Role })));
    await each("GrantDataObjectPrivilege");
    await each("RevokeDataObjectPrivilege");
    expect(await reads()).toBe(403);
  });

  test("Paimon's grants show as roles, and its revoke ends one", async () => {
    const { user, paimon, onTable } = await scene();
    const body = {
      resource: { type: "TABLE", database: onTable.SchemaName, table: "t" },
      access: "SELECT",
      principal: user.principal,
    };
    const viewers = async () =>
      (await las.call("ListPrincipalsForDataObject", { ...onTable, IdentityList: null, Role: "Viewer" })).Total;
    await paimon.call("grantPermission", { body });
    expect(await viewers()).toBe(1);
    await las.call("GrantDataObjectPrivilege", { ...onTable, Role: "Viewer" });
    await paimon.call("revokePermission", { body });
    expect(await viewers()).toBe(0);
  });

  test("a group is a role, and one unknown identity fails the whole grant", async () => {
    const { user, reads } = await scene();
    const group = { IdentityId: (await newRole(server, [user])).name, IdentityType: "Group" };
    const grant = { DataObjectScope: "Catalog", CatalogName: "hive", SchemaName: null, Role: "Viewer" };
    const IdentityList = [group, { IdentityId: "nobody", IdentityType: "User" }];
    expect(await las.refusal("GrantDataObjectPrivilege", { ...grant, IdentityList })).toBe("NotFound.Identity");
    expect(await reads()).toBe(403);
    await las.call("GrantDataObjectPrivilege", { ...grant, IdentityList: [group] });
    expect(await reads()).toBe(true);
  });
});
