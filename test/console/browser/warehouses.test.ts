import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { FIELDS, snapshot } from "../../support/tables.ts";
import {
  act,
  admin,
  button,
  complete,
  expectText,
  fillIn,
  link,
  newUser,
  row,
  screenshot,
  section,
  signedIn,
  submit,
  table,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

/** A catalog with one table. It goes with the test, so that other files' pages show no notice about it. */
async function newCatalog(catalog: string) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "lakeward-")));
  const directory = join(parent, "warehouse");
  await admin.call("createCatalog", { body: { name: catalog, warehouse: directory } });
  const path = { prefix: catalog, catalog, database: "default", table: "orders" };
  const identifier = { database: "default", object: "orders" };
  await admin.call("createTable", { path, body: { identifier, schema: { fields: FIELDS } } });
  const { id, path: root } = await admin.call("getTable", { path });
  onTestFinished(async () => {
    await admin.call("dropTable", { path }).catch(() => {});
    await admin.call("purgeFromTrash", { path: { catalog, id } }).catch(() => {});
    // A purge that the sweep has begun is no longer listed, and still holds the catalog.
    await vi.waitFor(() => admin.call("dropCatalog", { path }), 30_000);
    rmSync(parent, { recursive: true });
  });
  return { directory, path, id, root: root.slice("file://".length) };
}

test("an administrator is told of a foreign warehouse, sees the trash held back, and takes it over", async () => {
  const { directory, path } = await newCatalog("shared");
  await admin.call("alterCatalog", { path, body: { trashRetentionSeconds: 0 } });
  const other = randomUUID();
  writeFileSync(`${directory}/.lakeward/owner`, other);
  writeFileSync(`${directory}/.lakeward/heartbeat-${other}`, `1 ${Date.now()} ${randomUUID()}`);
  await admin.call("dropTable", { path });
  await expect.poll(async () => (await admin.call("listTrash", { path })).entries[0].purgeBlocker).toBeDefined();

  const visitor = await signedIn("/warehouses", await newUser("visitor"));
  await expectText(visitor.getByRole("main")).toContain("You do not have access");

  const page = await signedIn("/catalogs/shared/trash");
  await expectText(row(page, "Trash", "orders")).toMatch(/held back .* belongs to another deployment/);
  await expectText(page.getByRole("alert")).toContain("A warehouse of catalog shared belongs to another deployment");
  await screenshot(page, "warehouse-notice");
  await link(page, "See the warehouses").click();
  await expectText(row(page, "Warehouses", "shared")).toContain("foreign Its owner was last seen");
  await screenshot(page, "warehouses");

  const dialog = await fillIn(button(row(page, "Warehouses", "shared"), "Take over"), {
    "Type “shared” to confirm": "shared",
  });
  await submit(dialog);
  await expectText(dialog.getByRole("alert")).toContain("was running");
  await dialog.getByLabel("Force it, even if its owner seems to be running").check();
  await screenshot(page, "take-over");
  await complete(dialog);
  await expectText(row(page, "Warehouses", "shared")).toContain("owned");
  await page.getByRole("link", { name: "Catalogs" }).click();
  await table(page, "Catalogs").waitFor();
  await expectText(page.getByRole("alert")).toBe("");
  await expect.poll(async () => (await admin.call("listTrash", { path })).entries).toEqual([]);
});

test("a move shows what the copy lacks, and goes ahead only after a check has passed", async () => {
  const { directory, path, root } = await newCatalog("moving");
  const copy = `${directory}-copy`;
  cpSync(directory, copy, { recursive: true });
  writeFileSync(`${root}/data-1`, "rows");
  const page = await signedIn("/warehouses");
  const dialog = await fillIn(button(row(page, "Warehouses", "moving"), "Move"), { "The copy": copy });
  await submit(dialog);
  await expectText(row(page, "Problems", "default.orders")).toContain("data-1 It is not in the copy.");
  await screenshot(page, "move-problems");

  cpSync(directory, copy, { recursive: true });
  await button(dialog, "Check the copy").click();
  await expectText(dialog).toContain("passed the check");
  await dialog.getByLabel("The copy").fill(`${copy}/`);
  await button(dialog, "Check the copy").click();
  await expectText(dialog).toContain("passed the check");
  expect((await admin.call("getCatalog", { path })).warehouse).toBe(`file://${directory}`);
  await button(dialog, "Move").click();
  await expectText(dialog).toContain(`Moved to file://${copy}`);
  await button(dialog, "Done").click();
  await expectText(row(page, "Warehouses", "moving")).toContain(`file://${copy} owned`);
  expect(existsSync(`${root}/data-1`)).toBe(true);

  renameSync(copy, `${copy}-away`);
  await visit(page, "/");
  await expectText(page.getByRole("alert")).toContain("catalog moving is missing");
  renameSync(`${copy}-away`, copy);
});

test("doctor repairs a wrong hint, and gives up a lost snapshot only when told to", async () => {
  const { path, id, root } = await newCatalog("ailing");
  await admin.call("commitTable", { path, body: { tableId: id, snapshot: snapshot(1), statistics: [] } });
  writeFileSync(`${root}/snapshot/LATEST`, "0");
  const page = await signedIn("/warehouses");
  const findings = row(page, "Findings", "ailing");
  await page.getByLabel("Catalog to check").selectOption("ailing");
  await button(page, "Run doctor").click();
  await expectText(findings).toContain("wrong hint");
  await button(page, "Repair").click();
  await expectText(findings).toContain("wrong hint repaired");

  rmSync(`${root}/snapshot/snapshot-1`);
  await button(page, "Run doctor").click();
  await expectText(findings).toContain("missing files");
  await screenshot(page, "doctor");
  await act(button(findings, "Accept loss"), { "Type “orders” to confirm": "orders" });
  await expectText(section(page, "Doctor")).toContain("The database and storage agree Tables checked: 1");
  await expect(admin.call("getLatestSnapshot", { path })).rejects.toMatchObject({ status: 404 });
});
