import type { Locator } from "playwright-core";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { sweep } from "../../../src/catalog/sweep.ts";
import { readConsoleFile } from "../../../src/runtime/console-files.ts";
import { consumerAt, settle, tableOf } from "../../health/support.ts";
import type { Api } from "../../support/api.ts";
import { memoryEngine } from "../../support/engine.ts";
import { ADMIN_TOKEN, useServer } from "../../support/server.ts";
import { newDatabase } from "../../support/tables.ts";
import { newUser } from "../../support/users.ts";
import {
  act,
  button,
  complete,
  expectText,
  fillIn,
  link,
  row,
  screenshot,
  section,
  signedIn,
  submit,
  table,
  useBrowser,
  visit,
} from "./browser.ts";

// These tests have a server of their own, whose engine and sweep they control.

useBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const LONG = `${MARKUP}_${"long".repeat(40)}`;
const SHOP = "/catalogs/default/databases/shop";

const engine = memoryEngine();
const server = useServer({ engineDrivers: engine.drivers });
let site: string;
let shop: Api;

const open = (path, token = ADMIN_TOKEN) => signedIn(path, token, "Europe/Berlin", site);
const entry = (page, name) => page.getByRole("article").filter({ hasText: name });

/** Sweeps until the page shows the text. */
function expectSwept(locator: Locator) {
  return expect.poll(async () => {
    await sweep(server.services);
    return (await locator.allInnerTexts()).join(" ").replaceAll(/\s+/g, " ");
  });
}

beforeAll(async () => {
  site = (await server.replica({}, { console: { read: readConsoleFile } })).url;
  shop = await newDatabase(server.admin, "shop");
  await tableOf(server, 1, shop, "tidy");
  await tableOf(server, 60, shop, "orders");
  await tableOf(server, 40, shop, LONG);
  const events = await tableOf(server, 30, shop, "events");
  await events.call("createTag", { body: { tagName: "v1", snapshotId: 1 } });
  await events.call("createBranch", { body: { branch: "fix", fromTag: "v1" } });
  await consumerAt(events, "reader", 9);
});
beforeEach(() => engine.reset());

test("lists what needs something, worst first, and without an engine says what to do", async () => {
  const page = await open(SHOP);
  await expectText(row(page, "Tables", "tidy")).toMatch(/unknown$/);
  await settle(server);
  await page.reload();
  await expectText(row(page, "Tables", "tidy")).toMatch(/100 B 1 .* healthy$/);
  await expectText(row(page, "Tables", "orders")).toMatch(/5\.9 KiB 60 .* warning$/);
  await screenshot(page, "tables");

  await link(page, "Health").click();
  await expectText(page.getByRole("article").first()).toMatch(/^shop\.events critical/);
  await expectText(entry(page, "shop.orders")).toContain("60 files average 100 B");
  expect(await entry(page, "tidy").count()).toBe(0);
  await screenshot(page, "health");

  const dialog = await fillIn(button(entry(page, "shop.orders"), "Run now"));
  await expectText(dialog).toMatch(/lakeward engines local.*CALL sys\.compact/);
  expect(await button(dialog, "Run now").isDisabled()).toBe(true);
  await screenshot(page, "run-no-engine");
});

test("an engine is saved only once it passes its test, and can be changed, tested and removed", async () => {
  const page = await open("/engines");
  await expectText(page.getByRole("main")).toContain("lakeward engines local");
  const fields = { Name: "flink", "Engine address": site, "Bearer token": "proxy" };
  const dialog = await fillIn(button(page, "Register engine"), fields);
  expect(await dialog.getByLabel("Catalog address").inputValue()).toBe(site);
  engine.down = true;
  await submit(dialog);
  await expectText(dialog.getByRole("alert")).toContain("refused the connection");
  await screenshot(page, "engine-refused");

  Object.assign(engine, { down: false, busy: true });
  await submit(dialog);
  await expectText(dialog.getByRole("status")).toContain("Testing the engine");
  engine.busy = false;
  await dialog.waitFor({ state: "detached" });
  await act(button(page, "Change"), { "Jobs at once": "5" });
  expect((await shop.call("listEngines")).engines).toMatchObject([{ name: "flink", maxJobs: 5, hasToken: true }]);
  await screenshot(page, "engines");

  const twin = await fillIn(button(page, "Register engine"), fields);
  await submit(twin);
  await expectText(twin.getByRole("alert")).toContain("exists already");
  await button(twin, "Cancel").click();
  await act(button(page, "Test"));
  await expectText(page.locator(".toasts")).toBe("flink works");
  await act(button(page, "Remove"));
  await page.getByText("No engine is registered").waitFor();
});

test("Run now follows a job to its result, cancels one, and shows why one fails", async () => {
  await engine.register(server);
  engine.busy = true;
  const page = await open(`${SHOP}/tables/orders`);
  async function run() {
    const dialog = await fillIn(button(section(page, "Health"), "Run now"));
    await submit(dialog);
    await expectSwept(dialog.getByRole("status")).toMatch(/^running/);
    return dialog;
  }
  const cancelled = await run();
  await screenshot(page, "job-running");
  await button(cancelled, "Cancel job").click();
  await expectSwept(cancelled.getByRole("status")).toMatch(/^cancelled/);
  await button(cancelled, "Done").click();

  const dialog = await run();
  engine.busy = false;
  await expectSwept(table(page, "Effect").locator("tbody")).toBe("Before 60 5.9 KiB 1 After 1 5.3 KiB 2");
  await expectText(section(page, "Health")).toContain("Nothing needs attention");
  await screenshot(page, "job-done");
  await button(dialog, "Done").click();

  engine.instead = () => Promise.reject(new Error(`No space left on ${LONG}`));
  await visit(page, `${SHOP}/tables/events/maintenance?branch=fix`, site);
  const failing = await fillIn(button(page, "Run a task"), { Task: "Compact files" });
  await submit(failing);
  await expectSwept(failing.getByRole("status")).toContain(`No space left on ${LONG}`);
  await screenshot(page, "job-failing");
  const [job] = (await shop.call("listJobs")).jobs;
  expect(job).toMatchObject({ table: "events", branch: "fix", task: "compact" });
  await shop.call("cancelJob", { path: { id: job.id } });
});

test("a policy shows what it would do before it is turned on, and then does it", async () => {
  const page = await open(`${SHOP}/maintenance`);
  const policy = section(page, "Policy");
  await expectText(policy).toContain("No policy applies here");
  const dialog = await fillIn(button(policy, "Set up"), {
    "Start jobs only at certain times of day": true,
    "Time zone": "Mars/Olympus",
  });
  await expectText(dialog.getByRole("alert")).toContain("Mars/Olympus");
  expect(await button(dialog, "Turn on").isDisabled()).toBe(true);
  await dialog.getByLabel("Time zone").fill("Asia/Tokyo");
  await expectText(table(page, "Preview")).toContain("Compact files 40 files average 100 B");
  await screenshot(page, "policy-form");
  await dialog.getByLabel("Start jobs only").uncheck();
  await complete(dialog);
  await expectText(policy).toMatch(
    /Set on database shop.*Compact files, Compact manifests, Expire partitions, Expire tags, Expire snapshots, Remove orphan files/,
  );
  await expect
    .poll(async () => {
      await sweep(server.services);
      const { jobs } = await shop.call("listJobs", { query: { database: "shop" } });
      return jobs.map(({ table, task, state }) => `${table} ${task} ${state}`);
    })
    // Each table is cleaned up once, so until then even a tidy one has work in its preview.
    .toEqual(expect.arrayContaining([`${LONG} compact succeeded`, "tidy removeOrphans succeeded"]));
  await page.getByLabel("State").selectOption("succeeded");
  await expectText(table(page, "Jobs")).toMatch(/^(?!.*cancelled).*40 → 1 file/);
  await screenshot(page, "maintenance");

  await visit(page, `${SHOP}/tables/tidy/maintenance`, site);
  await expectText(policy).toContain("Inherited from database shop");
  await act(button(policy, "Turn off"));
  await expectText(policy).toMatch(/Set on table shop\.tidy.*turned off/);
  const removal = await fillIn(button(policy, "Remove"));
  await expectText(removal).toMatch(/database shop applies instead.*What it would do now Nothing/);
  await complete(removal);
  await link(page, "database shop").click();
  await expectText(policy).toContain("Set on database shop");
  await act(button(policy, "Turn off"));
  await link(page, "default").click();
  await link(page, "Maintenance").click();
  await expectText(row(page, "Nearer policies", "database shop")).toContain("turned off");
  await screenshot(page, "maintenance-catalog");
});

test("a reader sees findings and policies, and is offered nothing that would be refused", async () => {
  await tableOf(server, 20, shop, "late");
  const { principal, name, token } = await newUser(server);
  const resource = { type: "TABLE", database: "shop", table: "late" };
  await shop.call("grantPermission", { body: { resource, access: "SELECT", principal } });
  const page = await open(`${SHOP}/tables/late`, token);
  await expectText(section(page, "Health")).toContain("20 files");
  expect(await button(page, "Run now").count()).toBe(0);
  await link(page, "Maintenance").click();
  await expectText(page.getByRole("main")).toMatch(/Inherited from database shop.*No jobs to show/);
  expect(await page.getByRole("main").getByRole("button").count()).toBe(0);

  await settle(server);
  await link(page, "shop").click();
  await link(page, "Health").click();
  await expectText(page.getByRole("article").getByRole("link")).toBe("shop.late");
  await expectText(await fillIn(button(page, "Run now"))).toContain("needs UPDATE on this table");
  const { entries } = await shop.call("listAuditEntries", { query: { actor: name, outcome: "refused" } });
  expect(entries).toEqual([]);
});
