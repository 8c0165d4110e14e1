import { expect, it } from "vitest";
import { resource } from "../../src/cli/remote/names.ts";
import { resourceText } from "../../src/expression/resource-text.ts";
import { grant, resourceAt } from "../access/grants.ts";
import { guardedTable } from "../access/guarded-table.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer({ storage: undefined });
const attempt = (words, token = ADMIN_TOKEN) =>
  run(words.split(" "), { cwd: server.directory, env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: token } });

async function lakeward(words, token = ADMIN_TOKEN) {
  const { code, stdout, stderr } = await attempt(words, token);
  expect(code, stderr).toBe(0);
  return stdout.replaceAll(/ +/g, " ");
}

const spelled = ({ path }) => `table:${path.database}.${path.table}`;
const giveTo = (table, { principal }) =>
  table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: principal } });

it.each([
  "catalog",
  "catalog:*",
  "database:*",
  "database:sales.*",
  "database:`sales.*`",
  "table:`a.b`.`c``d`",
  "view:sales.big orders",
  "function:sales.f",
])("prints %s as it reads it", (text) => {
  expect(resourceText(resource(text))).toBe(text);
});

it("shows an auditor what a reader can reach, what narrows them, and that they need trust", async () => {
  const { table, reader, filter, mask } = await guardedTable(server);
  const role = await newRole(server, [reader]);
  await grant(table, "DATABASE_ALL", "SELECT", role);
  await filter(undefined, role);
  await mask("ssn");
  const owned = await newTable(server);
  await giveTo(owned, reader);
  await owned.call("dropTable");
  const auditor = await newUser(server);
  await lakeward("roles create auditors --privilege audit");
  await server.admin.call("addRoleMember", { path: { name: "auditors", user: auditor.name } });
  const lines = async (words) => (await lakeward(words, auditor.token)).trimEnd().split("\n");
  const all = `database:${table.path.database}.*`;

  expect(await lines(`grants explain select ${spelled(table)} ${reader.name}`)).toEqual([
    `Allowed. The grant of SELECT on ${all} to ${role.principal} allows it.`,
    `Holds ${reader.principal}, role:public, ${role.principal}.`,
    `Narrowed by the filter of ${role.principal}: dt = '2030'`,
    `Narrowed by the mask of ${reader.principal}: ssn → NULL`,
    expect.stringContaining("marked trusted"),
    expect.stringContaining("on disk"),
  ]);
  expect(await lines(`users access ${reader.name}`)).toEqual(
    expect.arrayContaining([
      `default ${all} ${role.principal} SELECT`,
      `default ${spelled(table)} ${role.principal} filter dt = '2030'`,
      `default ${spelled(table)} ${reader.principal} mask ssn → NULL`,
      `default ${spelled(owned)} (in the trash) ${reader.principal}`,
    ]),
  );
  const ofRole = await lakeward(`roles access ${role.name} --kind grant --direct --json`, auditor.token);
  expect(JSON.parse(ofRole).entries).toMatchObject([{ resource: { type: "DATABASE_ALL" }, access: "SELECT" }]);
  expect(await lines("narrowed")).toEqual([
    "READER CATALOG RESOURCE TRUSTED UNTRUSTED COPY RULES",
    `${reader.principal} default ${spelled(table)} 0 1 no filter of ${role.principal}, mask of ${reader.principal}`,
  ]);
  expect((await attempt("narrowed --catalog mistyped")).stderr).toContain("other than mistyped: 1");

  expect((await attempt("roles alter auditors")).code).toBe(2);
  expect(await lakeward("roles alter auditors --no-privileges")).toContain("none");
  expect((await attempt("narrowed", auditor.token)).code).toBe(3);
});

it("asks before it removes a member from a role that narrows them, and only then", async () => {
  const { table, reader, filter, auth } = await guardedTable(server);
  const [narrowing, plain] = [await newRole(server, [reader]), await newRole(server, [reader])];
  await grant(table, "TABLE", "SELECT", reader);
  await filter(undefined, narrowing);
  await lakeward(`roles remove ${plain.name} ${reader.name}`);

  const remove = `roles remove ${narrowing.name} ${reader.name}`;
  expect(await attempt(remove)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${spelled(table)} in catalog default: filter dt = '2030'`),
  });
  expect((await auth()).filter).toHaveLength(1);
  await lakeward(`${remove} --yes`);
  expect(await auth()).toEqual({});
  await lakeward(remove);
});

it("says that a column grant gives some columns only, until it expires", async () => {
  const { table, reader, limit } = await guardedTable(server);
  await limit({ columnNames: ["id"] }, reader, {
    expireTime: new Date(server.services.now() + 3_600_000).toISOString(),
  });
  const explain = `grants explain select ${spelled(table)} ${reader.name}`;
  expect(await lakeward(explain)).toMatch(/^Some columns only\. The column grant .*: only id\n/s);
  server.advance(3_600_000);
  expect(await lakeward(explain)).toMatch(/^Denied\. .* expired at /);
});

it("disables a user and enables them again", async () => {
  const user = await newUser(server);
  await lakeward(`users disable ${user.name}`);
  expect((await user.api.fail("getCaller")).status).toBe(401);
  expect(await lakeward(`users access ${user.name}`)).toContain("Disabled every request is refused");
  await lakeward(`users enable ${user.name}`);
  expect((await user.api.call("getCaller")).name).toBe(user.name);
});

it.each([
  ["users", newUser],
  ["roles", newRole],
])("%s drop lists what is owned, offers a successor, and passes it on", async (command, create) => {
  const [table, owner, heir] = [await newTable(server), await create(server), await newUser(server)];
  await giveTo(table, owner);

  const asked = await attempt(`${command} drop ${owner.name}`);
  expect(asked.code).toBe(2);
  expect(asked.stderr).toContain(`${spelled(table)} in catalog default`);
  expect(asked.stderr).toContain("Ownership passes to role:admin. Name another with --successor.");
  expect(await lakeward(`${command} drop ${owner.name} --successor ${heir.name} --yes`)).toContain(heir.principal);
  expect((await table.call("getTable")).owner).toBe(heir.name);
});

it("takes users and roles in the form that its lists print", async () => {
  const [user, role] = [await newUser(server), await newRole(server)];
  await lakeward(`roles add ${role.principal} ${user.principal}`);
  expect(await lakeward(`users access ${user.principal}`)).toContain(role.principal);
  await lakeward(`users disable ${user.principal}`);
  expect((await user.api.fail("getCaller")).status).toBe(401);
});

it("tells an owner who restores by name that it takes the ID", async () => {
  const [table, owner] = [await newTable(server), await newUser(server)];
  await giveTo(table, owner);
  await table.call("dropTable");
  expect(await attempt(`trash restore ${table.path.database}.${table.path.table}`, owner.token)).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("Give the ID that `lakeward trash list` shows"),
  });
});

it("says that dropping a user of the identity provider does not lock them out", async () => {
  await server.admin.call("createUser", { body: { name: "oidc:ada" } });
  expect((await attempt("users drop oidc:ada")).stderr).toMatch(/can still sign in.*disable them instead/);
  expect(await lakeward("users drop oidc:ada --yes")).toMatch(/can still sign in.*users disable/);
});
