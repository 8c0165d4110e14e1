import { expect, it } from "vitest";
import { grant } from "../access/grants.ts";
import { settle, tableOf } from "../health/support.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newDatabase, newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";

const server = useServer();
const lakeward = (words, token = ADMIN_TOKEN) =>
  run(words.split(" "), { cwd: server.directory, env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: token } });

it("lists what needs something, worst first, with an unchecked table as unknown", async () => {
  const shop = await newDatabase(server.admin, "shop");
  expect(await lakeward("health shop --fail-on unknown")).toMatchObject({
    code: 0,
    stdout: "No table that you may see needs anything.\n",
  });
  await tableOf(server, 1, shop, "tidy");
  await tableOf(server, 30, shop, "crowded");
  await (await newTable(server, {}, shop, "broken")).commit();
  await settle(server);
  await newTable(server, {}, shop, "unseen");

  const { code, stdout } = await lakeward("health shop");
  expect([code, ...stdout.trim().split("\n")]).toEqual([
    0,
    expect.stringMatching(/^TABLE +BRANCH +HEALTH +SIZE +FILES +LAST COMMIT +FINDINGS$/),
    expect.stringMatching(/^shop\.broken +main +critical .* Missing files$/),
    expect.stringMatching(/^shop\.crowded +main +warning +2\.9 KiB +30 +20\S+Z +Small files$/),
    expect.stringMatching(/^shop\.unseen +main +unknown .* Not checked$/),
  ]);
  const worst = await lakeward("health --limit 1 --json --fail-on critical");
  expect([worst.code, JSON.parse(worst.stdout)]).toMatchObject([7, [{ table: "broken" }]]);
});

it("gives a table's findings with a command that a shell can take", async () => {
  await tableOf(server, 30, await newDatabase(server.admin, "odd"), "it's.new");
  const { code, stdout } = await lakeward("health odd.`it's.new` --fail-on critical");
  expect(code).toBe(0);
  expect(stdout).toContain("Small files (warning)\n  30 files average 100 B.\n");
  expect(stdout).toContain("lakeward maintenance run 'odd.`it'\\''s.new`' compact\n");
  expect(stdout).toMatch(/Flink: +CALL sys\.compact\(.*\n +Spark: +CALL sys\.compact\(/);
  expect(stdout).not.toContain("\\u000a");
});

it("lists tables with their size and health, and keeps JSON to names unless asked", async () => {
  const reader = await newUser(server);
  const table = await tableOf(server, 30, await newDatabase(server.admin, "sales"), "orders");
  await grant(table, "TABLE", "SELECT", reader);
  await settle(server);
  const list = async (words) => (await lakeward(`tables list${words}`, reader.token)).stdout;

  expect(await list("")).toMatch(
    /^DATABASE +NAME +SIZE +FILES +LAST COMMIT +HEALTH\nsales +orders +2\.9 KiB +30 +\S+ +warning\n$/,
  );
  expect(JSON.parse(await list(" --json"))).toMatchObject([{ database: "sales", object: "orders" }]);
  expect(JSON.parse(await list(" sales --json"))).toEqual(["orders"]);
  expect(JSON.parse(await list(" sales --json --details"))).toMatchObject([{ name: "orders", health: "warning" }]);
});
