import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { uniqueName } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { dlfClient, newKeyedUser } from "../vendors/clients.ts";
import { statusOf } from "./grants.ts";

const server = useServer();

const setPrivileges = (name, privileges) => server.admin.call("alterRole", { path: { name }, body: { privileges } });

test("a role's privileges hold, and end, on every replica from the next request on", async () => {
  const [user, other, name] = [await newUser(server), await server.replica(), uniqueName("auditors")];
  const created = await server.admin.call("createRole", { body: { name, privileges: ["BACKUP", "AUDIT", "AUDIT"] } });
  expect(created.privileges).toEqual(["AUDIT", "BACKUP"]);
  await server.admin.call("addRoleMember", { path: { name, user: user.name } });
  const api = user.api.via(other);
  expect(await api.call("getRole", { path: { name } })).toEqual(created);

  for (const [privileges, status] of [
    [["BACKUP"], 403],
    [["BACKUP"], 403],
    [["AUDIT"], 200],
    [[], 403],
  ]) {
    expect((await setPrivileges(name, privileges)).privileges).toEqual(privileges);
    expect(await api.call("getCaller")).toMatchObject({ admin: false, privileges });
    expect(await statusOf(api.call("listUsers"))).toBe(status);
  }

  const { entries } = await server.admin.call("listAuditEntries", { query: { resource: name, order: "asc" } });
  expect(entries.map(({ detail }) => detail)).toEqual([
    { privileges: ["AUDIT", "BACKUP"] },
    { user: user.name },
    { from: ["AUDIT", "BACKUP"], to: ["BACKUP"] },
    { from: ["BACKUP"], to: ["AUDIT"] },
    { from: ["AUDIT"], to: [] },
  ]);
});

test("the built-in roles' privileges cannot be set, and an unknown privilege or role is refused", async () => {
  await expect(setPrivileges("public", ["AUDIT"])).rejects.toThrow("Every user holds the role public");
  await expect(setPrivileges("admin", [])).rejects.toThrow("every privilege");
  expect(await statusOf(server.admin.call("createRole", { body: { name: "public", privileges: ["AUDIT"] } }))).toBe(
    409,
  );
  expect(await statusOf(setPrivileges((await newRole(server)).name, ["ADMIN"]))).toBe(400);
  expect(await statusOf(setPrivileges("missing", []))).toBe(404);
  expect((await (await newUser(server)).api.call("getCaller")).privileges).toEqual([]);
});

test("an auditor lists roles through the DLF API too, and creates none", async () => {
  const user = await newKeyedUser(server);
  const { refusal } = dlfClient(server, user.key);
  const denied = await refusal("ListRoles", {});
  expect(denied).not.toBe("succeeded");
  await setPrivileges((await newRole(server, [user])).name, ["AUDIT"]);
  expect([await refusal("ListRoles", {}), await refusal("CreateRole", { Name: "own" })]).toEqual(["succeeded", denied]);
});
