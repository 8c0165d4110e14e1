import { statSync } from "node:fs";
import { expect, it } from "vitest";
import { grant, resourceAt } from "../access/grants.ts";
import { guardedTable } from "../access/guarded-table.ts";
import { run } from "../support/process.ts";
import { useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer();
const nameOf = ({ path }) => `${path.database}.${path.table}`;

async function lakeward({ token }, words) {
  const env = { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: token };
  const result = await run(words.split(" "), { cwd: server.directory, env });
  expect(result.code, result.stderr).toBe(0);
  return result;
}

async function holderOf(privilege) {
  const user = await newUser(server);
  const { name } = await newRole(server, [user]);
  await server.admin.call("alterRole", { path: { name }, body: { privileges: [privilege] } });
  return user;
}

it("backs up with BACKUP alone, and shows who got what with AUDIT alone", async () => {
  await lakeward(await holderOf("BACKUP"), "backup nightly.gz");
  expect(statSync(`${server.directory}/nightly.gz`).size).toBeGreaterThan(0);

  const auditor = await holderOf("AUDIT");
  const table = await newTable(server);
  await grant(table, "TABLE", "UPDATE", auditor);
  const { stdout } = await lakeward(auditor, `audit --actor user:admin --resource table:${nameOf(table)}`);
  expect(stdout).toMatch(new RegExp(`createTable.*\n.*grantPermission.* ${auditor.principal} got UPDATE\n`));
});

it("lists and describes a table for a narrowed reader, and says why it has no size", async () => {
  const { table, reader, filter } = await guardedTable(server);
  await table.commit();
  await grant(table, "TABLE", "SELECT", reader);
  await filter();
  expect((await lakeward(reader, `tables list ${table.path.database}`)).stdout).toContain(table.path.table);
  const { stdout, stderr } = await lakeward(reader, `tables describe ${nameOf(table)}`);
  expect(stdout).toMatch(/Snapshot +not shown\n\nCOLUMN.*ssn/s);
  expect(stderr).toContain("trusted");
});

it("gives the command that undoes a drop only to someone who may run it", async () => {
  const owner = await newUser(server);
  const api = await newDatabase(server.admin);
  const [first, second] = [await newTable(server, {}, api), await newTable(server, {}, api)];
  for (const table of [first, second])
    await table.call("setOwner", { body: { resource: resourceAt(table, "TABLE"), owner: owner.principal } });
  expect((await lakeward(owner, `tables drop ${nameOf(first)} -y`)).stderr).toContain("ask an administrator");

  await grant(api, "DATABASE", "CREATETABLE", owner);
  const { stderr } = await lakeward(owner, `tables drop ${nameOf(second)} -y`);
  expect((await lakeward(owner, "trash list")).stdout).toContain(second.id);
  await lakeward(owner, /`lakeward (.*)`/.exec(stderr)[1]);
  expect((await second.call("getTable")).id).toBe(second.id);
});
