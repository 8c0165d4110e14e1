import { expect, test } from "vitest";
import {
  act,
  admin,
  button,
  expectText,
  fillIn,
  heading,
  link,
  row,
  SALES,
  STAGING,
  screenshot,
  section,
  signedIn,
  submit,
  table,
  uri,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

const sales = { prefix: "default", database: "sales" };

test("a table's pages show what pypaimon wrote", async () => {
  const path = { ...sales, table: "orders" };
  const { snapshot: totals } = await admin.call("getLatestSnapshot", { path });
  const page = await signedIn(`${SALES}/tables/orders`);

  await expectText(page.locator(".totals")).toContain(`Rows ${totals.recordCount.toLocaleString("en-US")}`);
  await expectText(page.locator(".totals")).toContain("Files 64 Snapshot 64");
  await expectText(table(page, "Columns")).toContain(
    "address ROW city STRING lines ARRAY<STRING> attributes MAP<STRING NOT NULL, STRING>",
  );
  await expectText(row(page, "Columns", "region")).toContain("partition");
  await expectText(section(page, "Options")).toContain("target-file-size 256 mb");
  await page.locator(".recharts-line-curve").waitFor();
  await screenshot(page, "table");
  await act(button(page, "Add label"), { Key: "tier", Value: "gold" });
  await row(page, "Labels", "gold").waitFor();

  const health = section(page, "Health");
  await expectText(health).toContain("billing-export has left 24 snapshots unread");
  await expectText(health).toContain("64 files in 3 partitions average");
  await expectText(health).toContain("40 snapshots of 64 are past the table's retention");
  await health.getByText("Small files").click();
  await button(health.locator("details[open]"), "Spark").click();
  await expectText(health).toContain("CALL sys.compact( table => 'sales.orders' );");
  await screenshot(page, "table-hint");

  await link(page, "Snapshots").click();
  await expect.poll(() => table(page, "Snapshots").locator("tbody tr").count()).toBe(64);
  await page.locator(".recharts-line-curve").waitFor();
  await screenshot(page, "snapshots");

  await link(page, "Schema history").click();
  await expectText(section(page, "Schema 2").getByRole("listitem")).toBe(
    "column renamed card → card_number option target-file-size = 256 mb",
  );
  await screenshot(page, "schemas");

  await link(page, "Partitions").click();
  await expectText(row(page, "Partitions", "region=eu").getByRole("cell").nth(3)).toBe("32");
  await screenshot(page, "partitions");

  await link(page, "Consumers").click();
  await expectText(row(page, "Consumers", "billing-export")).toContain("24 snapshots stalled");
  await expectText(row(page, "Consumers", "search-index")).toContain("caught up");
  await screenshot(page, "consumers");
  await act(button(row(page, "Consumers", "search-index"), "Move"), { "Next snapshot": "64" });
  await expectText(row(page, "Consumers", "search-index")).toContain("64 1 snapshot ");

  await link(page, "Connect").click();
  await expectText(page.locator("pre")).toContain(`'uri' = '${uri}'`);
  await screenshot(page, "connect");

  await link(page, "Branches and tags").click();
  await expectText(row(page, "Tags", "month-end")).toMatch(/^month-end 48 .* 90 days/);
  await expectText(row(page, "Branches", "backfill")).toContain("Snapshot 48");
  await screenshot(page, "branches");
  await page.getByRole("combobox", { name: "Branch" }).selectOption("backfill");
  await section(page, "Tags on backfill").waitFor();
  await link(page, "Overview").click();
  await page.reload();
  await expectText(page.locator(".totals")).toContain("Snapshot 48");
  await expectText(health).toContain("48 files in 3 partitions");
});

test("health follows the statistics: skewed, sound and unwritten tables differ", async () => {
  const page = await signedIn(`${SALES}/tables/visits`);
  await expectText(section(page, "Health")).toContain("day=2026-03-02/site=shop has 120,000 rows, 60 times the median");
  await visit(page, `${SALES}/tables/customers`);
  await expectText(section(page, "Health")).toContain("Nothing needs attention");
  await page.locator(".recharts-bar-rectangle").first().waitFor();
  await screenshot(page, "table-sound");
  await visit(page, `${SALES}/tables/returns`);
  await page.getByText("No commits yet").waitFor();
  await screenshot(page, "table-empty");
});

test("64-bit statistics are shown to the last digit, and unknown ones as unknown", async () => {
  const path = { prefix: "default", database: "staging", table: "vast" };
  const fields = ["day", "note"].map((name, id) => ({ id, name, type: "STRING" }));
  const options = { type: "format-table", "file.format": "csv", "metastore.partitioned-table": "true" };
  await admin.call("createTable", {
    path,
    body: { identifier: { database: "staging", object: "vast" }, schema: { fields, partitionKeys: ["day"], options } },
  });
  const figures = { recordCount: 9_007_199_254_740_993n, fileSizeInBytes: -1, fileCount: -1, lastFileCreationTime: -1 };
  await admin.call("createPartitions", {
    path,
    body: {
      partitionSpecs: [{ day: "1" }],
      partitionStatistics: [{ spec: { day: "1" }, ...figures }],
      replaceStatistics: true,
    },
  });

  const page = await signedIn(`${STAGING}/tables/vast/partitions`);
  await expectText(row(page, "Partitions", "day=1")).toContain("unknown 9,007,199,254,740,993 unknown");
});

test("tags, branches and rolls back, once the table's name is typed", async () => {
  const path = { prefix: "default", database: "staging", table: "history" };
  const head = async () => (await admin.call("getLatestSnapshot", { path })).snapshot.snapshot.id;
  const page = await signedIn(`${STAGING}/tables/history/snapshots`);
  const snapshot = (id: number) => table(page, "Snapshots").locator(`tr:has(strong:text-is("${id}"))`);

  await act(button(snapshot(2), "Tag"), { Name: "before", "Keep for": "7" });
  const dialog = await fillIn(button(snapshot(3), "Roll back"), { "Type “history” to confirm": "hist" });
  expect(await button(dialog, "Roll back").isDisabled()).toBe(true);
  await expectText(dialog).toMatch(/discards 1 snapshot up to snapshot 4, which added \d+ records?/);
  await screenshot(page, "rollback");
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  expect(await page.locator(":focus").innerText()).toBe("Roll back");
  expect(await head()).toBe(4);
  await act(button(snapshot(3), "Roll back"), { "Type “history” to confirm": "history" });
  expect(await head()).toBe(3);

  await link(page, "Branches and tags").click();
  await act(button(row(page, "Tags", "before"), "Branch"), { Name: "fix" });
  await expectText(row(page, "Branches", "fix")).toContain("Snapshot 2");
  const refused = await fillIn(button(page, "New branch"), { Name: "fix" });
  await submit(refused);
  await expectText(refused.getByRole("alert")).toMatch(/fix.*exists/);
  await button(refused, "Cancel").click();

  const typed = { "Type “history” to confirm": "history" };
  const fastForward = button(row(page, "Branches", "fix"), "Fast-forward");
  const stale = await fillIn(fastForward, typed);
  await expectText(stale).toContain("discards 1 snapshot up to snapshot 3");
  await admin.call("resetConsumer", { path, body: { consumerId: "job", nextSnapshotId: 4 } });
  const { snapshot: last } = (await admin.call("getLatestSnapshot", { path })).snapshot;
  const unseen = { baseSnapshotUuid: last.uuid, snapshot: { ...last, id: 4, uuid: crypto.randomUUID() } };
  expect(await admin.call("commitTable", { path, body: unseen })).toEqual({ success: true });
  await submit(stale);
  await expectText(stale.getByRole("alert")).toContain("its latest snapshot is now 4, not 3");
  await button(stale, "Cancel").click();

  await act(button(row(page, "Tags", "before"), "Roll back"), typed);
  await expectText(page.locator(".toasts")).toContain("Moved 1 consumer back to snapshot 3: job.");
  expect(await head()).toBe(2);
  await act(fastForward, typed);
  await link(page, "fix").click();
  await section(page, "Tags on fix").waitFor();
  await act(button(row(page, "Branches", "fix"), "Drop"), { "Type “fix” to confirm": "fix" });
  await section(page, "Tags on main").waitFor();
  await act(button(row(page, "Tags", "before"), "Delete"));
  expect(await admin.call("listBranches", { path })).toEqual({ branches: [] });
  expect((await admin.call("listTags", { path })).tags).toEqual([]);

  await link(page, "Snapshots").click();
  await act(button(snapshot(1), "Roll back"), typed);
  await act(button(snapshot(1), "Undo"), typed);
  expect((await admin.call("listSnapshots", { path })).snapshots).toEqual([]);
});

test("a dropped table comes back from the trash with its rows, unless it is purged", async () => {
  const page = await signedIn(`${STAGING}/tables/doomed`);
  await act(button(page, "Drop"), { "Type “doomed” to confirm": "doomed" });
  await heading(page, "staging").waitFor();
  await expectText(table(page, "Tables")).toMatch(/^(?!.*doomed).*guarded/);

  await link(page, "default").click();
  await link(page, "Trash").click();
  await row(page, "Trash", "doomed").waitFor();
  await screenshot(page, "trash");
  await act(button(row(page, "Trash", "doomed"), "Restore"), { "Under another name": "saved" });
  await visit(page, `${STAGING}/tables/saved`);
  await expectText(page.locator(".totals")).toContain("Rows 1 ");

  await act(button(page, "Drop"), { "Type “saved” to confirm": "saved" });
  await link(page, "default").click();
  await link(page, "Trash").click();
  await act(button(row(page, "Trash", "saved"), "Purge"), { "Type “saved” to confirm": "saved" });
  await page.getByText("The trash is empty").waitFor();
});
