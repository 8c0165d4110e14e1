import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageFile } from "../../src/runtime/package-files.ts";
import { launch, run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer({ storage: undefined });

const options = (token = ADMIN_TOKEN) => ({
  cwd: server.directory,
  env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: token },
});
const lakeward = (words, token = undefined) => run(words.split(" "), options(token));
const write = (text) => writeFileSync(join(server.directory, "s.yaml"), text);
const said = (code, text) => ({ code, stderr: expect.stringContaining(text) });

it("exports, reports drift, asks, applies, and then finds nothing to do", async () => {
  const { stdout } = await lakeward("export");
  const [, schema] = /^# yaml-language-server: \$schema=(\S+)\n/.exec(stdout);
  expect(await (await fetch(schema)).json()).toEqual(
    JSON.parse(readFileSync(packageFile("contracts/setup.schema.json"), "utf8")),
  );
  write(stdout.replace("users:\n", "users:\n  ada: {}\n"));
  const plan = "+ user ada\n\n1 to add, 0 to change, 0 to remove.\n";
  expect(await lakeward("apply s.yaml --dry-run")).toMatchObject({ code: 8, stdout: plan });
  expect(await lakeward("apply s.yaml")).toMatchObject({ ...said(2, "say --yes"), stdout: plan });
  expect(await lakeward("apply s.yaml --yes")).toMatchObject(said(0, "Made 1 change."));
  expect(await lakeward("users create ada")).toMatchObject(said(5, "`lakeward apply`"));

  const piped = await launch(["apply", "-", "--dry-run", "--prune", "--json"], options());
  piped.child.stdin.end(readFileSync(join(server.directory, "s.yaml")));
  const { code, stdout: json } = await piped.ended;
  expect([code, JSON.parse(json)]).toMatchObject([0, { drift: false, changes: [] }]);
});

it("names the file and line of a fault and of a missing table, and changes nothing", async () => {
  write("");
  expect(await lakeward("apply s.yaml --prune --yes")).toMatchObject(said(2, "s.yaml:1: The file is empty."));
  write("catalogs:\n  default:\n    databases:\n      shop:\n        tables:\n          orders: {}\n");
  expect(await lakeward("apply s.yaml --yes")).toMatchObject(said(4, "s.yaml:6: There is no table shop.orders."));
  expect((await server.admin.call("listDatabases")).databases).toEqual(["default"]);
  expect(await lakeward("apply s.yaml --yes --skip-missing")).toMatchObject(said(0, "Made 1 change."));
  expect(await lakeward("export", (await newUser(server)).token)).toMatchObject({
    ...said(3, "role admin"),
    stdout: "",
  });
});

it("sets, shows and unsets a table's options and labels, and is safe to repeat", async () => {
  const table = await newTable(server, { options: { old: "1" } }, await newDatabase(server.admin, "a.b"), "t");
  const tables = (words) => lakeward(`tables ${words.replace("T", "`a.b`.t")}`);
  await tables("options set T query-auth.enabled=true note=a=b");
  expect((await tables("options set T note=a=b")).stdout).toContain("Nothing to change");
  expect(await tables("options unset T old never")).toMatchObject(said(0, "never is not set."));
  expect(JSON.parse((await tables("options T --json")).stdout)).toMatchObject({
    "query-auth.enabled": "true",
    note: "a=b",
  });
  const { schemaId, schema } = await table.call("getTable");
  expect([schemaId, schema.options.old]).toEqual([2, undefined]);

  await tables("labels set T pii=yes tier=gold --column name");
  await tables("labels unset T tier --column name");
  expect((await tables("labels list T --column name")).stdout).toBe("LABEL  VALUE\npii    yes\n");
});
