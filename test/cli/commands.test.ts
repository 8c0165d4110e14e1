import { existsSync, statSync, writeFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { on, startProxy } from "../conformance/proxy.ts";
import { branchAt, commits } from "../support/history.ts";
import { launch, run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";

const server = useServer({ storage: undefined });
const remote = (env = {}) => ({
  cwd: server.directory,
  env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN, ...env },
});
const attempt = (words, ...more) => run([...words.split(" "), ...more], remote());

async function lakeward(words, ...more) {
  const { code, stdout, stderr } = await attempt(words, ...more);
  expect(code, stderr).toBe(0);
  return stdout;
}

const json = async (words) => JSON.parse(await lakeward(words, "--json"));
const nameOf = ({ path }) => `${path.database}.${path.table}`;

it("shows a table, tags it, branches it and rolls it back", async () => {
  const fields = [
    { id: 0, name: "tags", type: { type: "ARRAY", element: "INT" }, description: "red \u001b[31m" },
    { id: 1, name: "dt", type: "STRING" },
  ];
  const table = await newTable(server, { fields, partitionKeys: ["dt"] });
  const name = nameOf(table);
  await table.commit([added({ dt: "1" })]);
  await lakeward(`tables tags create ${name} v1 --retain 2d`);
  await table.commit([added({ dt: "2" })]);

  expect(await lakeward(`tables describe ${name}`)).toMatch(/Records +20\n.*tags +ARRAY<INT> +red \\u001b\[31m/s);
  expect(await lakeward(`tables history ${name} --limit 1 --json`)).toMatch(/"id": 2,.*9223372036854775807/s);
  expect(await lakeward(`tables history ${name}`)).toMatch(/TAGS\n2 [^v]*\n1 .* v1\n/);
  expect(await lakeward(`tables tags ${name}`)).toMatch(/v1 +1 +\S+ +PT48H/);
  await lakeward(`tables branches create ${name} b --from-tag v1`);
  expect(await lakeward(`tables partitions ${name} --branch b`)).toBe(
    "PARTITION  RECORDS  FILES  BYTES\ndt=1       10       1      100\n",
  );

  expect(await attempt(`tables rollback ${name} --tag v1`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect((await attempt(`tables rollback ${name} --tag v1 --branch b`)).stderr).toContain("branch b: Roll");
  expect((await table.latest()).snapshot.id).toBe(2);
  await lakeward(`tables rollback ${name} --tag v1 --yes`);
  expect((await table.latest()).snapshot.id).toBe(1);
});

it("says what a fast-forward or a rollback discards before it asks, and what it did afterwards", async () => {
  const table = await newTable(server);
  const name = nameOf(table);
  await commits(table, 4);
  await commits(await branchAt(table, table, "b", 1), 1);
  await table.call("resetConsumer", { body: { consumerId: "job", nextSnapshotId: 5 } });

  const forward = `tables branches forward ${name} b`;
  expect((await attempt(forward)).stderr).toContain(
    "This discards 3 snapshots up to snapshot 4, which added 30 records. It moves 1 consumer back to snapshot 3: job.",
  );
  expect((await attempt(`${forward} --from 3 --yes`)).stderr).toContain("Latest snapshot 4 is not 3");
  expect(await lakeward(`${forward} --yes`)).toContain("Moved 1 consumer back to snapshot 3: job.");

  expect((await attempt(`tables rollback ${name} --snapshot 1`)).stderr).toContain(
    "discards 1 snapshot up to snapshot 2, which added 10 records",
  );
  await lakeward(`tables rollback ${name} --snapshot 1 --yes`);
  expect(await json(`tables rollback ${name} --snapshot 0 --yes`)).toMatchObject({ toSnapshot: 0, deletedTags: ["b"] });
  expect(await table.latest()).toBeUndefined();
});

it("says that a rollback leaves a dropped column missing, and restores it if asked", async () => {
  const table = await newTable(server);
  await commits(table, 2);
  await table.alter({ action: "dropColumn", fieldNames: ["name"] });
  const { stdout, stderr } = await attempt(`tables rollback ${nameOf(table)} --snapshot 1 --yes`);
  expect(stderr).toContain("name stays dropped. To restore them, add --restore-columns.");
  expect(stdout).toContain("and kept the newer columns");
  expect(await lakeward(/`lakeward (.*)`/.exec(stderr)[1], "--yes")).toContain("and restored its columns");
  expect((await table.call("getTable")).schema.fields.map(({ name }) => name)).toEqual(["id", "name", "dt"]);
});

it("takes no retention for a tag that lacks a unit, or ends at once", async () => {
  const retain = (time) => attempt(`tables tags create a.b v1 --retain ${time}`);
  expect(await Promise.all([retain("7"), retain("0d")])).toMatchObject([
    { code: 2, stderr: expect.stringContaining("a whole number and a unit") },
    { code: 2, stderr: expect.stringContaining("would expire at once") },
  ]);
});

it("promises no restore where the trash keeps nothing", async () => {
  await server.admin.call("createCatalog", { body: { name: "fleeting", trashRetentionSeconds: 0 } });
  const table = await newTable(server, {}, await newDatabase(server.admin.at({ prefix: "fleeting" })));
  expect((await attempt(`databases drop ${table.path.database} --catalog fleeting`)).stderr).toContain(
    "It is deleted for good, with the files of its managed tables",
  );
  expect(await attempt(`tables drop ${nameOf(table)} --catalog fleeting --yes`)).toMatchObject({
    stdout: `Dropped table ${nameOf(table)} for good.\n`,
    stderr: "",
  });
});

it.each([
  ["previewForward", (name) => `tables branches forward ${name} b --yes`],
  ["previewRollback", (name) => `tables rollback ${name} --snapshot 1 --yes`],
])("discards no commit that lands after %s", async (operation, command) => {
  const table = await newTable(server);
  await commits(table, 2);
  await branchAt(table, table, "b", 1);
  const thenCommit = (_, forward) => forward().then((reply) => table.commit().then(() => reply));
  const proxy = await startProxy(server.url, on(operation, thenCommit));
  const { stderr } = await run(command(nameOf(table)).split(" "), remote({ LAKEWARD_URI: proxy.url }));
  expect(stderr).toContain("Latest snapshot 3 is not 2");
  expect((await table.latest()).snapshot.id).toBe(3);
});

it("gives a new user filtered and masked access through a role, and takes it away", async () => {
  const table = await newTable(server, { options: { "query-auth.enabled": "true" } });
  const name = nameOf(table);
  for (const step of ["users create ann", "roles create readers", "roles add readers ann"]) await lakeward(step);
  const ann = table.as((await lakeward("tokens create ann --expires 1d")).trim());
  await lakeward(`grants add select table:${name} role:readers --except-column dt`);
  await lakeward(`policies filter ${name} role:readers`, "name = 'eu' AND id >= 18");
  await lakeward(`policies mask ${name} ann name '***'`);

  const rules = await ann.call("authTableQuery", { body: { select: ["id", "name"] } });
  expect([JSON.parse(rules.filter[0]).children[1].literals, JSON.parse(rules.columnMasking.name).inputs]).toEqual([
    [18],
    ["***"],
  ]);
  expect(await lakeward(`policies list ${name}`)).toMatch(/role:readers +filter .*name = 'eu' AND id >= 18/);
  expect(await lakeward(`grants list table:${name}`)).toMatch(/role:readers +SELECT +all but dt/);
  expect((await json(`grants explain update table:${name} ann`)).allowed).toBe(false);

  expect((await attempt(`grants revoke select table:${name} role:readers`)).code).toBe(4);
  await lakeward(`grants revoke select table:${name} role:readers --columns`);
  expect((await ann.fail("getTable")).status).toBe(403);
  expect(await json("audit --actor ann --outcome refused")).toMatchObject([
    { operation: "getTable", resourceName: name },
  ]);
});

it("drops a table and restores it from the trash", async () => {
  const table = await newTable(server);
  await lakeward(`tables drop ${nameOf(table)} -y`);
  expect((await json("trash")).map(({ id }) => id)).toEqual([table.id]);
  await lakeward(`trash restore ${table.id} --name a.b`);
  expect((await json(`tables describe ${table.path.database}.\`a.b\``)).id).toBe(table.id);
});

it("drops no table that took the name after the question", async () => {
  const table = await newTable(server);
  const replace = async (_, forward) => {
    const reply = await forward();
    await table.call("dropTable");
    await newTable(server, {}, table, table.path.table);
    return reply;
  };
  const proxy = await startProxy(server.url, on("getTable", replace));
  const { stderr } = await run(["tables", "drop", nameOf(table), "--yes"], remote({ LAKEWARD_URI: proxy.url }));
  expect(stderr).toContain("Another table has taken its name");
  expect((await table.call("getTable")).id).not.toBe(table.id);
});

it("tells failures apart by exit code", async () => {
  const codes = await Promise.all([
    attempt("tables describe nodot"),
    attempt("tables describe default.t --bogus"),
    run(["whoami"], remote({ LAKEWARD_TOKEN: "wrong" })),
    attempt("tables describe default.missing"),
    attempt("databases create default"),
    run(["whoami"], remote({ LAKEWARD_URI: await server.replica().then((gone) => gone.close().then(() => gone.url)) })),
  ]);
  expect(codes.map(({ code }) => code)).toEqual([2, 2, 3, 4, 5, 6]);
});

it("narrows doctor and audit to the catalog that is named", async () => {
  await newTable(server);
  await lakeward("catalogs create narrow");
  expect((await json("doctor --catalog narrow")).checked).toBe(0);
  expect(new Set((await json("audit --catalog narrow")).map(({ catalog }) => catalog))).toEqual(new Set(["narrow"]));
});

it("says so when a limit cuts a list short", async () => {
  const table = await newTable(server, { partitionKeys: ["dt"] });
  await table.commit([added({ dt: "1" }), added({ dt: "2" })]);
  const { stdout, stderr } = await attempt(`tables partitions ${nameOf(table)} --limit 1 --json`);
  expect([JSON.parse(stdout).length, stderr]).toEqual([1, expect.stringContaining("--limit")]);
});

it("refuses a mistyped command, and a day that does not exist", async () => {
  expect((await attempt("tabels")).code).toBe(2);
  expect(await attempt("users creat ann")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("create, access"),
  });
  expect((await attempt("audit --since 2020-02-30")).code).toBe(2);
});

it("keeps a stopped server's token from whatever listens on the port", async () => {
  const cwd = scratchDirectory();
  writeFileSync(`${cwd}/admin-token`, ADMIN_TOKEN);
  const env = { LAKEWARD_DATA_DIR: cwd, LAKEWARD_PORT: new URL(server.url).port };
  expect(await run(["whoami"], { cwd, env })).toMatchObject({ code: 6, stderr: expect.stringContaining("No server") });
});

it("removes the conformance kit's databases when its reader has gone", async () => {
  const { child, ended } = await launch(["conformance", "--warehouse", "default", "--only", "tags"], remote());
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 1, stderr: "" });
  expect((await server.admin.call("listDatabases")).databases.join()).not.toContain("conformance_");
});

it("follows the audit log", async () => {
  await server.admin.call("createRole", { body: { name: "before" } });
  const { output } = await launch(
    ["audit", "--operation", "createRole", "--limit", "1", "--follow", "--json"],
    remote(),
  );
  const names = () =>
    output.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).resourceName);
  await vi.waitFor(() => expect(names()).toHaveLength(1), 60_000);
  await server.admin.call("createRole", { body: { name: "after" } });
  await vi.waitFor(
    () => expect(names()).toEqual([expect.stringContaining("before"), expect.stringContaining("after")]),
    60_000,
  );
});

it("reports what import skipped and what doctor found with exit code 7", async () => {
  const table = await newTable(server);
  await table.commitReadable();
  await table.files.write("snapshot/LATEST", "9");
  expect(await attempt(`doctor --table ${nameOf(table)}`)).toMatchObject({
    code: 7,
    stdout: expect.stringContaining("LATEST"),
  });
  await lakeward(`doctor --table ${nameOf(table)} --repair`);

  const store = server.storeOf("file:");
  await store.write(
    `file://${server.directory}/old/shop.db/good/schema/schema-0`,
    Buffer.from(await table.files.read("schema/schema-0")),
  );
  await store.write(`file://${server.directory}/old/shop.db/bad/schema/schema-0`, Buffer.from("{"));
  expect(await attempt("import old")).toMatchObject({ code: 7, stdout: "1 imported, 0 present, 1 skipped.\n" });
});

it("finds the local server and its token by itself, and moves its state through a backup", async () => {
  const cwd = scratchDirectory();
  const local = (words, env = {}) => run(words.split(" "), { cwd, env });
  const first = await serve([], { cwd });
  expect((await local("catalogs create finance --trash-retention 1d")).code).toBe(0);
  expect((await local("whoami", { LAKEWARD_URI: server.url })).stderr).toContain("no token");
  expect([(await local("backup all.gz")).code, (await local("backup all.gz")).code]).toEqual([0, 5]);
  expect(statSync(`${cwd}/all.gz`).mode & 0o777).toBe(0o600);
  await first.stop("SIGTERM");

  expect((await local("restore missing.gz --data-dir second")).stderr).toContain("Cannot read");
  expect(existsSync(`${cwd}/second/secret-key`)).toBe(false);
  expect((await local("restore all.gz --data-dir second")).stdout).toContain("Restored");
  await serve(["--data-dir", "second"], { cwd });
  writeFileSync(`${cwd}/settings.env`, "\ufeffLAKEWARD_DATA_DIR = second\r\n");
  expect((await local("--config settings.env catalogs describe finance")).stdout).toMatch(/Trash is kept +86400 s/);
});
