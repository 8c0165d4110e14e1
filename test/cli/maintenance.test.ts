import { afterAll, beforeAll, expect, it } from "vitest";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { timeWindow } from "../../src/cli/remote/window.ts";
import { auditText } from "../../src/client/audit-text.ts";
import { repeat } from "../../src/runtime/repeat.ts";
import { settle, tableOf } from "../health/support.ts";
import { memoryEngine } from "../support/engine.ts";
import { run } from "../support/process.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { newDatabase } from "../support/tables.ts";

const engine = memoryEngine();
const server = useServer({ engineDrivers: engine.drivers });
let stopRunning: () => Promise<void>;
beforeAll(async () => {
  await engine.register(server);
  stopRunning = repeat(() => runJobs(server.services), 50);
});
afterAll(() => stopRunning());

const lakeward = (words, ...more) =>
  run([...words.split(" "), ...more], {
    cwd: server.directory,
    env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN },
  });
const crowded = async (database) => tableOf(server, 30, await newDatabase(server.admin, database), "t");
const policyAt = async (query) => (await server.admin.call("getMaintenancePolicy", { query })).policy;
const told = async (operation) =>
  (await server.admin.call("listAuditEntries", { query: { operation } })).entries.map(auditText);

it("shows what a policy would do before it turns maintenance on, also by removing an exception", async () => {
  await crowded("shop");
  await settle(server);
  const planFor = (when) =>
    new RegExp(`shop.t +main +compact +30 files average 100 B.\n\nJobs that it would queue ${when}: 1 to compact.`);
  const [plan, windowed] = [planFor("now"), planFor("in its window")];
  const enable = "maintenance enable shop --tasks expire-snapshots,compact";
  expect(await lakeward(enable)).toMatchObject({ code: 2, stdout: expect.stringMatching(plan) });
  expect(await policyAt({ database: "shop" })).toBeUndefined();

  const enabled = await lakeward(`${enable} --yes --json --window`, "10pm-6am Europe/Berlin");
  expect(enabled.stderr).toMatch(windowed);
  const window = { start: "22:00", end: "06:00", timeZone: "Europe/Berlin" };
  expect(JSON.parse(enabled.stdout)).toMatchObject({ database: "shop", tasks: ["compact", "expireSnapshots"], window });

  await lakeward("maintenance enable shop --max-jobs 5 --yes");
  expect((await lakeward("maintenance show shop.t")).stdout).toMatch(
    /database shop\nTasks +compact, expire-snapshots\nEngine +memory\nWindow +22:00-06:00 Europe\/Berlin\nJobs at once +5/,
  );

  expect((await lakeward("maintenance disable shop.t")).stderr).toContain(
    "enable shop.t --tasks compact,expire-snapshots",
  );
  expect(await lakeward("maintenance remove shop.t")).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(windowed),
  });
  expect((await lakeward("maintenance list")).stdout).toMatch(/table shop\.t +none \(off\)/);
  expect((await lakeward("maintenance disable")).stderr).toContain("stays on for database shop");
  expect((await lakeward("maintenance remove shop")).code).toBe(0);
  expect((await policyAt({ database: "shop" })).tasks).toEqual([]);
  expect((await told("setMaintenancePolicy")).slice(1, 3)).toEqual([
    "Runs on memory from 22:00 to 06:00 Europe/Berlin: Compact files, Expire snapshots",
    "Maintenance is off",
  ]);
});

it("runs the tasks of a table's findings, and shows their effect", async () => {
  await crowded("now");
  const { code, stdout, stderr } = await lakeward("maintenance run now.t");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^compact: succeeded after .* 30 → 1 file, 2\.9 KiB → /)]);
  const [id] = /(?<=compact: job )\S+/.exec(stderr);
  expect((await lakeward(`jobs show ${id}`)).stdout).toMatch(/Before +30 .*\nAfter +1 /);
  expect((await lakeward("maintenance run now.t")).stdout).toContain("Nothing was started");
  expect(await told("endJob")).toContainEqual(
    expect.stringContaining(`Compact files on memory (job ${id}) succeeded.`),
  );
});

it("asks before a task that deletes, and ends with 1 for a job that fails", async () => {
  await crowded("bad");
  expect(await lakeward("maintenance run bad.t compact remove-orphans")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Deletes old files.*--yes/),
  });
  expect(await lakeward("maintenance run bad.t vacuum")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("compact-manifests"),
  });
  engine.instead = () => {};
  expect(await lakeward("maintenance run bad.t")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^compact: failed/),
  });
  engine.reset();
  const listed = (await lakeward("jobs list bad")).stdout.trim().split("\n");
  expect(listed.slice(1)).toEqual([expect.stringMatching(/bad\.t +main +compact +failed +\S/)]);
  expect((await lakeward("health bad.t")).stdout).toContain("Compaction failed on engine memory after 1 attempt:");
});

it("says that a job which has ended was not cancelled", async () => {
  await crowded("late");
  const [{ id }] = JSON.parse((await lakeward("maintenance run late.t --json")).stdout);
  expect((await lakeward(`jobs cancel ${id}`)).stdout).toContain("had already succeeded, so nothing was cancelled");
});

it("queues without waiting, and cancels", async () => {
  await crowded("slow");
  engine.busy = true;
  const [{ id }] = JSON.parse((await lakeward("maintenance run slow.t --no-wait --json")).stdout);
  expect((await lakeward(`jobs cancel ${id}`)).code).toBe(0);
  expect(await lakeward(`jobs show ${id} --wait`)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/State +cancelled/),
  });
  engine.reset();
});

it.each([
  ["22:00-06:00", "22:00", "06:00"],
  ["1:30 – 5", "01:30", "05:00"],
  ["20-24", "20:00", "00:00"],
  ["12am to 12:15 PM", "00:00", "12:15"],
])("reads the window %s", (text, start, end) => expect(timeWindow(text)).toEqual({ start, end }));

it.each(["nightly", "25-3", "1-5pm", "13pm-2am", "1:60-2", "24:30-1"])("refuses the window %s", (text) =>
  expect(() => timeWindow(text)).toThrow(/time/),
);
