import { describe, expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { resourceAt, statusOf } from "./grants.ts";

const server = useServer();

describe.each([
  ["dropUser", newUser],
  ["dropRole", newRole],
])("%s", (operation, create) => {
  async function ownerOfTable() {
    const [table, owner] = [await newTable(server), await create(server)];
    for (const type of ["TABLE", "CATALOG"]) {
      await table.call("setOwner", { body: { resource: resourceAt(table, type), owner: owner.principal } });
    }
    const drop = (successor) => server.admin.call(operation, { path: { name: owner.name }, query: { successor } });
    return { table, owner, drop };
  }

  test("the successor owns what was owned from the next request on, and the audit log names them", async () => {
    const { table, owner, drop } = await ownerOfTable();
    const heir = await newUser(server);
    const asHeir = table.as(heir.token).via(await server.replica());
    expect(await statusOf(asHeir.call("getTable"))).toBe(403);

    await drop(heir.principal);
    expect((await asHeir.call("getTable")).owner).toBe(heir.name);
    await asHeir.call("createDatabase", { body: { name: heir.name } });
    const { entries } = await server.admin.call("listAuditEntries", { query: { operation, resource: owner.name } });
    expect(entries).toMatchObject([{ detail: { objectsPassedOn: 2, successor: heir.principal } }]);
  });

  test("an unfit successor is refused with the cause, and nothing changes", async () => {
    const { table, owner, drop } = await ownerOfTable();
    const [disabled, before] = [await newUser(server), await table.call("getTable")];
    await server.admin.call("alterUser", { path: { name: disabled.name }, body: { disabled: true } });
    for (const [successor, status, cause] of [
      ["user:nobody", 404, "does not exist"],
      ["admin", 404, "user:NAME or role:NAME"],
      [owner.principal, 400, "its own successor"],
      ["role:public", 400, "every user would own"],
      [disabled.principal, 400, "is disabled"],
    ]) {
      await expect(drop(successor)).rejects.toMatchObject({ status, message: expect.stringContaining(cause) });
    }
    expect(await table.call("getTable")).toEqual(before);

    await drop(undefined);
    expect((await table.call("getTable")).owner).toBe("role:admin");
  });
});
