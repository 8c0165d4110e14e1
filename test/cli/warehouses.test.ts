import { randomUUID } from "node:crypto";
import { cpSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer({ storage: undefined });

/** A catalog with one table, and the command line pointed at it. */
async function scene(settings = {}) {
  const directory = `${server.directory}/${randomUUID()}`;
  const api = await inNewCatalog(server.admin, { warehouse: directory, ...settings });
  const table = await newTable(server, {}, api);
  const env = { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN };
  const lakeward = (words) => run([...words.split(" "), "--catalog", api.path.catalog], { cwd: server.directory, env });
  const state = async () => JSON.parse((await lakeward("warehouses list --json")).stdout).warehouses[0].state;
  const giveAway = (lastSeen) => {
    const other = randomUUID();
    writeFileSync(`${directory}/.lakeward/owner`, other);
    writeFileSync(`${directory}/.lakeward/heartbeat-${other}`, `1 ${lastSeen} ${randomUUID()}`);
    return other;
  };
  return { api, directory, table, lakeward, state, giveAway };
}

it("lists a foreign warehouse, and takes it over only after asking", async () => {
  const { directory, lakeward, state, giveAway } = await scene();
  const bystander = await scene();
  expect((await lakeward("warehouses")).stdout).toMatch(/This deployment is [\da-f-]{36}\..* owned +this deployment/s);
  expect((await lakeward("warehouses take-over")).stdout).toContain("Nothing was changed");

  const other = giveAway(Date.parse("2020-01-02T03:04:05Z"));
  bystander.giveAway(0);
  expect((await lakeward("warehouses list")).stdout).toMatch(
    new RegExp(`foreign +${other} +2020-01-02T03:04:05Z.*belongs to another deployment`, "s"),
  );
  expect((await lakeward("doctor")).stderr).toContain("does not own all its warehouses");
  expect(await lakeward("warehouses take-over")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${directory} (its owner ${other} was last seen 2020-01-02T03:04:05Z)`),
  });
  expect(await state()).toBe("foreign");

  expect((await lakeward("warehouses take-over --yes")).stdout).toContain(`Took over file://${directory}`);
  expect([await state(), await bystander.state()]).toEqual(["owned", "foreign"]);
});

it("needs --force for a running owner's warehouse and for a missing one", async () => {
  const { api, directory, lakeward, state, giveAway } = await scene();
  const other = giveAway(Date.now());
  expect((await lakeward(`warehouses take-over ${directory}/`)).stderr).toContain(other);
  expect(await lakeward(`warehouses take-over ${directory} --yes`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect((await lakeward(`warehouses take-over ${directory} --yes --force`)).code).toBe(0);

  renameSync(directory, `${directory}-away`);
  expect((await lakeward("warehouses take-over --yes --force")).stderr).toContain(
    `lakeward warehouses take-over file://${directory} --catalog ${api.path.catalog} --force`,
  );
  await lakeward(`warehouses take-over ${directory} --yes`);
  expect(await state()).toBe("missing");
  await lakeward(`warehouses take-over ${directory} --yes --force`);
  expect(await state()).toBe("owned");
});

it("accepts a loss only after asking, while a plain repair neither asks nor accepts", async () => {
  const { table, lakeward } = await scene();
  await table.commit();
  await table.files.delete("snapshot/snapshot-1");
  expect(await lakeward("doctor --repair")).toMatchObject({
    code: 7,
    stdout: expect.stringMatching(/missingFiles +no/),
  });
  expect(await lakeward("doctor --accept-loss")).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect((await lakeward("doctor --accept-loss --yes")).stdout).toMatch(/missingFiles +yes/);
  expect(await table.latest()).toBeUndefined();
});

it("says why an entry is still in the trash", async () => {
  const { table, lakeward, giveAway } = await scene({ trashRetentionSeconds: 0 });
  giveAway(0);
  await table.call("dropTable");
  await sweep(server.services);
  expect((await lakeward("trash list")).stdout).toMatch(/KEPT BECAUSE\n.*belongs to another deployment/);
});

it("moves a catalog to a copy, but ends with 7 while the copy lacks a file", async () => {
  const { directory, table, lakeward } = await scene();
  await table.files.write("bucket-0/data-1", "rows");
  const copy = `${directory}-copy`;
  cpSync(directory, copy, { recursive: true });
  rmSync(`${table.root.replace(`file://${directory}`, copy)}/bucket-0/data-1`);
  expect(await lakeward(`warehouses move ${copy}`)).toMatchObject({
    code: 7,
    stdout: expect.stringMatching(new RegExp(`${table.path.table} +bucket-0/data-1 +It is not in the copy`)),
  });

  cpSync(directory, copy, { recursive: true });
  expect((await lakeward(`warehouses move ${copy} --dry-run`)).stdout).toContain("passed the check");
  expect((await table.call("getTable")).path).toBe(table.root);
  expect(await lakeward(`warehouses move ${copy} --from ${directory}`)).toMatchObject({ code: 0 });
  expect((await table.call("getTable")).path).toContain(copy);
});
