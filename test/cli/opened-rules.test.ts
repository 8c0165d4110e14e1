import { expect, it } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { openedByGrant, openedByOwner, unboundText } from "../../src/client/opened-rules.ts";
import { grant, resourceAt, statusOf } from "../access/grants.ts";
import { guardedTable } from "../access/guarded-table.ts";
import { withGroups } from "../access/outsiders.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer({ storage: undefined });
const said = (code, text) => ({ code, stderr: expect.stringContaining(text) });
const callAs = (token) => createClient({ uri: server.url, headers: { authorization: `Bearer ${token}` } }).call;

/** The reader may select through a role that has a filter. */
async function scene() {
  const guarded = await guardedTable(server);
  const { table, reader, filter } = guarded;
  const role = await newRole(server, [reader]);
  await grant(table, "TABLE", "SELECT", role);
  await filter(undefined, role);
  const name = `${table.path.database}.${table.path.table}`;
  return {
    ...guarded,
    role,
    line: `table:${name} in catalog default: filter of ${role.principal}: dt = '2030'`,
    keys: () => statusOf(table.as(reader.token).call("getTableToken")),
    giveTo: ({ principal }) =>
      table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: principal } }),
    lakeward: (words, token = ADMIN_TOKEN) =>
      run(words.replace("TABLE", name).split(" "), {
        cwd: server.directory,
        env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: token },
      }),
  };
}

it("asks before a narrowed role gets a table, and then says everywhere that its rules do not bind", async () => {
  const { reader, role, line, keys, lakeward } = await scene();
  const other = await newRole(server);
  expect(await lakeward(`grants set-owner table:TABLE ${other.principal}`)).toMatchObject({ code: 0, stderr: "" });
  expect(await lakeward(`policies mask TABLE ${role.principal} name NULL`)).toMatchObject(said(0, "marked trusted"));
  expect((await lakeward(`users access ${reader.name}`)).stdout).not.toContain("GRANT");
  const give = `grants set-owner table:TABLE ${role.principal}`;
  expect(await lakeward(give)).toMatchObject(said(2, line));
  expect(await keys()).toBe(403);
  expect(await lakeward(`${give} --yes`)).toMatchObject(said(0, line));
  expect(await keys()).toBe(200);

  const masked = await lakeward(`policies mask TABLE ${role.principal} ssn NULL`);
  expect(masked).toMatchObject(said(0, `does not bind ${role.principal}`));
  expect(masked.stderr).not.toContain("trusted");
  expect((await lakeward(`grants explain select table:TABLE ${reader.name}`)).stdout).toContain("read past the rules");
  expect((await lakeward(`users access ${reader.name}`)).stdout).toContain("dt = '2030' (holds GRANT");
});

it("asks an owner who is no auditor before GRANT opens a rule", async () => {
  const { role, line, keys, giveTo, lakeward } = await scene();
  const owner = await newUser(server);
  await giveTo(owner);
  const add = `grants add grant table:TABLE ${role.principal}`;
  expect(await lakeward(add, owner.token)).toMatchObject(said(2, line));
  expect(await keys()).toBe(403);
  expect((await lakeward(`${add} --yes`, owner.token)).code).toBe(0);
  expect(await keys()).toBe(200);
});

it("names the rules that a successor could read past, and no others", async () => {
  const { role, line, giveTo, lakeward } = await scene();
  const [owner, elsewhere] = [await newUser(server), await scene()];
  await giveTo(owner);
  const drop = `users drop ${owner.name} --successor`;
  expect(await lakeward(`${drop} ${role.principal}`)).toMatchObject(said(2, line));
  expect((await lakeward(`${drop} ${elsewhere.role.principal}`)).stderr).not.toContain("read past");
});

it.each([
  ["TABLE", "ALL", true],
  ["TABLE", "UPDATE", false],
  ["DATABASE", "ALL", false],
  ["DATABASE_ALL", "GRANT", true],
  ["CATALOG_ALL", "ALL", true],
  ["CATALOG", "GRANT", true],
])("foresees whether a grant on %s of %s gives a narrowed reader keys", async (type, access, opens) => {
  const { table, reader, line, keys } = await scene();
  const manager = await newUser(server);
  await grant(table, "CATALOG_ALL", "GRANT", manager);
  const wanted = { resource: resourceAt(table, type), access, principal: reader.principal };
  const foreseen = async (token) => (await openedByGrant(callAs(token), "default", wanted)).includes(line);
  expect(await foreseen(ADMIN_TOKEN)).toBe(opens);
  // A manager is shown the rules of every role, so the list is cut short in a whole catalog.
  if (!type.startsWith("CATALOG")) expect(await foreseen(manager.token)).toBe(opens);
  await grant(table, type, access, reader);
  expect(await keys()).toBe(opens ? 200 : 403);
  expect(await foreseen(ADMIN_TOKEN)).toBe(false);
});

it("counts the rules that a role's holders have in other ways", async () => {
  const { table, reader, role, line, mask } = await scene();
  await mask("ssn");
  const opened = async ({ principal }) =>
    (await openedByOwner(callAs(ADMIN_TOKEN), "default", resourceAt(table, "TABLE"), principal)).slice(1);
  const both = [line, expect.stringContaining(`mask of ${reader.principal}`)];
  expect(await opened(await newRole(server, [reader]))).toEqual(both);
  expect(await opened({ principal: "role:public" })).toEqual(both);
  expect(await opened({ principal: "role:admin" })).toEqual([]);

  const mapped = await newRole(server);
  const replica = await withGroups(server, { eu: role, ops: mapped });
  const rules = async () =>
    (await replica.admin.call("listRoleReach", { path: mapped, query: { kind: "rule", withHolders: true } })).entries;
  await replica.signIn(["ops"]);
  expect(await rules()).toEqual([]);
  await replica.signIn(["ops", "eu"]);
  expect(await rules()).toMatchObject([{ principal: role.principal, mayLift: false }]);
});

it("tells an owner who is no auditor whether a rule binds its principal", async () => {
  const { table, role, giveTo } = await scene();
  const owner = await newUser(server);
  await giveTo(owner);
  const { type, ...names } = resourceAt(table, "TABLE");
  const text = () => unboundText(callAs(owner.token), "default", names, role.principal);
  expect(await text()).toBeUndefined();
  await grant(table, type, "ALL", role);
  expect(await text()).toContain("does not bind");
});
