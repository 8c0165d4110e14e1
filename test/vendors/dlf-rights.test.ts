import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { nameLocks } from "../../src/db/schema/hive.ts";
import { dlfClient, keyOf, newKeyedUser } from "./clients.ts";
import { Cols, useDlf } from "./dlf-scene.ts";

const { server, dlf, create } = useDlf();

test("a lock holds across replicas until it is released or lapses", async () => {
  const { table, TableInput } = await create();
  const other = dlfClient(await server.replica(), await keyOf(server, "admin"));
  const lock = async (client, more = {}) =>
    (await client.call("CreateLock", { LockObjList: [{ ...table, ...more }] })).LockStatus;
  const raced = await Promise.all([lock(dlf), lock(other), lock(dlf), lock(other)]);
  const won = raced.filter(({ LockState }) => LockState === "ACQUIRED");
  expect(won).toHaveLength(1);
  const { LockId } = won[0];
  for (const more of [{ PartitionName: "dt=a" }, { TableName: null }])
    expect((await lock(other, more)).LockState).toBe("NOT_ACQUIRED");
  const unborn = await lock(other, { TableName: "new" });
  expect((await dlf.call("GetLock", { LockId: unborn.LockId })).LockStatus.LockState).toBe("ACQUIRED");
  await dlf.call("AbortLock", { LockId: unborn.LockId });
  await other.call("RefreshLock", { LockId });
  const header = { "metastore-lock-id": String(LockId) };
  await other.call("UpdateTable", { ...table, TableInput }, header);

  await server.services.db.update(nameLocks).set({ expiresAt: sql`${nameLocks.expiresAt} - 300001` });
  expect(await other.refusal("UpdateTable", { ...table, TableInput }, header)).toBe("NoSuchLock");
  expect(await other.refusal("RefreshLock", { LockId })).toBe("NoSuchLock");
  await other.call("UnLock", { LockId: (await lock(dlf)).LockId });
  expect((await lock(other, { TableName: null })).LockState).toBe("ACQUIRED");
});

describe("permissions", () => {
  const PAIMON = {
    Sd: { Cols },
    PartitionKeys: [],
    Parameters: { table_type: "PAIMON", "query-auth.enabled": "true" },
  };
  const reads = (paimon, user, select) =>
    paimon
      .as(user.token)
      .call("authTableQuery", { body: { select } })
      .then(
        () => true,
        ({ status }) => status,
      );

  test("accesses are the grants that Paimon's clients are held to", async () => {
    const { table, paimon } = await create(PAIMON);
    const user = await newKeyedUser(server);
    const Principal = { PrincipalArn: `acs:ram::123456:user/${user.name}` };
    const MetaResource = { ResourceType: "TABLE", TableResource: table };
    const grant = (...Accesses) => ({ Type: "Hive", Principal, MetaResource, Accesses });
    const check = (Access) =>
      dlfClient(server, user.key).refusal("CheckPermissions", {
        Principal,
        PrivilegeResources: [{ MetaResource, Access }],
      });
    expect(await dlf.refusal("GrantPermissions", grant("Describe"))).toBe("Action.Unsupported");
    await dlf.call("GrantPermissions", grant("Describe", "Select", "ALTER"));
    expect([await reads(paimon, user), await check("DESCRIBE"), await check("DROP")]).toEqual([
      true,
      "succeeded",
      "NoPermission",
    ]);
    await dlf.call("UpdatePermissions", grant("SELECT", "UPDATE"));
    const listed = await dlf.call("ListPermissions", { Type: "Hive", Principal });
    expect(listed).toMatchObject({
      TotalCount: 1,
      PrincipalResourcePermissionsList: [{ MetaResource, Accesses: ["SELECT", "UPDATE"] }],
    });
    await dlf.call("RevokePermissions", grant("SELECT"));
    expect(await reads(paimon, user)).toBe(403);
  });

  test("grants of columns add up, and bound the statistics that are shown", async () => {
    const { table, paimon, call } = await create(PAIMON);
    const user = await newKeyedUser(server);
    const entry = (name) => ({
      Id: name,
      Principal: { PrincipalArn: user.arn },
      MetaResource: { ResourceType: "COLUMN", ColumnResource: { ...table, ColumnNames: [name] } },
      Accesses: ["SELECT"],
    });
    const granted = await dlf.call("BatchGrantPermissions", {
      Type: "Hive",
      GrantRevokeEntries: ["id", "none", "tags"].map(entry),
    });
    expect(granted.BatchGrantRevokeFailureResult).toMatchObject([
      { GrantRevokeEntry: { Id: "none" }, ErrorDetail: { Code: "NoSuchObject" } },
    ]);
    expect(await reads(paimon, user, ["id", "tags"])).toBe(true);
    await dlf.call("BatchRevokePermissions", { Type: "Hive", GrantRevokeEntries: [entry("id")] });
    expect([await reads(paimon, user, ["id"]), await reads(paimon, user, ["tags"])]).toEqual([403, true]);

    const ColumnStatisticsObjList = ["id", "tags"].map((ColumnName) => ({ ColumnName, ColumnStatisticsData: {} }));
    await call("UpdateTableColumnStatistics", { ColumnStatisticsList: [{ ColumnStatisticsObjList }] });
    expect(await dlfClient(server, user.key).call("GetTableColumnStatistics", table)).toMatchObject({
      ColumnStatisticsObjList: [{ ColumnName: "tags" }],
    });
  });

  test("a role's members hold its grants", async () => {
    const { table, paimon } = await create(PAIMON);
    const [ann, bob] = [await newKeyedUser(server), await newKeyedUser(server)];
    const [User, Other] = [{ PrincipalArn: ann.arn }, { PrincipalArn: bob.arn }];
    const role = { RoleName: "readers" };
    const members = async () => (await dlf.call("ListRoleUsers", role)).UserRoles.map((one) => one.User);
    await dlf.call("CreateRole", { Name: "readers", DisplayName: "Readers" });
    await dlf.call("UpdateRole", { ...role, RoleInput: { Description: "They read" } });
    await dlf.call("GrantRoleToUsers", { ...role, Users: [User] });
    const { Role } = await dlf.call("GetRole", role);
    expect(Role).toMatchObject({ Description: "They read", IsPredefined: 0, Users: [User] });
    const MetaResource = { ResourceType: "TABLE", TableResource: { ...table, TableName: "*" } };
    await dlf.call("GrantPermissions", {
      Type: "Hive",
      Principal: { PrincipalArn: Role.PrincipalArn },
      MetaResource,
      Accesses: ["SELECT"],
    });
    expect(await reads(paimon, ann)).toBe(true);

    await dlf.call("UpdateRoleUsers", { ...role, Users: [Other] });
    expect([await reads(paimon, ann), await members()]).toEqual([403, [Other]]);
    await dlf.call("RevokeRoleFromUsers", { ...role, Users: [Other] });
    await dlf.call("GrantRolesToUser", { User, RoleNames: ["readers"] });
    expect((await dlf.call("ListUserRoles", User)).UserRoles).toMatchObject([{ Role: { Name: "readers" } }]);
    await dlf.call("RevokeRolesFromUser", { User, RoleNames: ["readers"] });
    expect(await members()).toEqual([]);
    expect(await dlf.refusal("UpdateRoleUsers", { RoleName: "admin", Users: [] })).toBe("InvalidObject");
    await dlf.call("DeleteRole", role);
    expect((await dlf.call("ListRoles", { PageSize: -1 })).Roles.map(({ Name }) => Name)).toEqual(["admin", "public"]);
  });
});
