import { expect, test } from "vitest";
import {
  admin,
  button,
  eachTab,
  expectText,
  fillIn,
  link,
  row,
  SHOP,
  screenshot,
  section,
  signedIn,
  table,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

const shop = { prefix: "default", database: "shop" };
const columns = (types: Record<string, string>) =>
  Object.entries(types).map(([name, type], id) => ({ id, name, type }));
const create = (object: string, schema) =>
  admin.call("createTable", { path: shop, body: { identifier: { database: "shop", object }, schema } });

test("stored records are never passed off as rows, and rows are counted where that is exact", async () => {
  const page = await signedIn(`${SHOP}/tables/stock`);
  const totals = page.locator(".totals");
  await expectText(totals).toContain("Rows not counted Stored records 6");
  await expectText(section(page, "Commits and stored records").locator(".legend")).toMatch(/^Stored records/);
  await page.locator(".recharts-bar-rectangle path").last().hover();
  await expectText(page.locator(".reading")).toContain("6 stored records");
  await screenshot(page, "table-keyed");

  await link(page, "Snapshots").click();
  const rollback = await fillIn(button(table(page, "Snapshots"), "Roll back").last());
  await expectText(rollback).toContain("added 4 records");
  await button(rollback, "Cancel").click();

  await visit(page, `${SHOP}/tables/pending`);
  await expectText(totals).toContain("Rows 0 Stored records 6");
  await visit(page, `${SHOP}/tables/pruned`);
  await expectText(totals).toContain("Rows not counted Stored records 6");

  for (const name of ["stock", "pruned"]) {
    await visit(page, `${SHOP}/tables/${name}/snapshots`);
    for (const [tab, list] of [
      ["Snapshots", "Snapshots"],
      ["Partitions", "Partitions"],
      ["Branches and tags", "Tags"],
    ]) {
      await link(page, tab).click();
      await expectText(table(page, list).locator("thead")).toContain("Stored records");
      expect(await page.getByRole("main").innerText()).not.toMatch(/\bRows\b|\d rows?\b/);
    }
    await expectText(row(page, "Branches", "main")).toContain("6 stored records");
  }
});

test("partitions show dates, times and missing values as people write them, however they are stored", async () => {
  const page = await signedIn(`${SHOP}/tables/shifts/partitions`);
  const names = table(page, "Partitions").locator("code");
  const nothing = "day=NULL/opens=NULL/since=NULL/region=NULL";
  await expectText(names).toBe(`${nothing} day=2026-03-02/opens=09:30:00/since=2026-03-02T10:15/region=eu`);
  await page.getByRole("searchbox").fill("opens=09:30");
  await expectText(names).toMatch(/^day=2026-03-02\S+$/);
  await page.getByRole("searchbox").fill("region=null");
  await expectText(names).toBe(nothing);

  await visit(page, `${SHOP}/tables/modern_shifts/partitions`);
  await expectText(names).toMatch(/ day=2026-03-02\/opens=09:30:00\S*\/since=2026-03-02 10:15:00.000\/region=eu$/);
});

test("thousands of partitions are filtered on the server, by any key", async () => {
  const fields = columns({ day: "DATE", store: "INT", sold: "INT" });
  await create("receipts", { fields, partitionKeys: ["day", "store"] });
  for (const first of [20_400, 20_450, 20_500]) {
    const partitionSpecs = Array.from({ length: 1_000 }, (_, at) => ({
      day: String(first + Math.floor(at / 20)),
      store: String(at % 20),
    }));
    await admin.call("createPartitions", { path: { ...shop, table: "receipts" }, body: { partitionSpecs } });
  }
  const page = await signedIn(`${SHOP}/tables/receipts/partitions`);
  const shown = () => table(page, "Partitions").locator("code").allInnerTexts();
  const filter = page.getByLabel("Filter, as in day=… store=…");

  await filter.fill("store=7");
  await expect.poll(async () => (await shown()).filter((name) => name.endsWith("/store=7")).length).toBe(100);
  await button(page, "Show more").click();
  await expect.poll(async () => (await shown()).slice(149)).toEqual(["day=2025-11-08/store=7"]);
  await filter.fill('store="1" day=2025-11-0');
  await expect.poll(shown).toEqual(["day=2025-11-09/store=1", "day=2025-11-08/store=1"]);
  await screenshot(page, "partitions-filtered");
  await filter.fill("day=2026-03-02/store=19");
  await expect.poll(shown).toEqual(["day=2026-03-02/store=19"]);
  await filter.fill("day=20514");
  await page.getByText("No partition matches “day=20514”").waitFor();
});

test("no tab of any kind of table shows an error", async () => {
  const fields = columns({ day: "STRING", note: "STRING" });
  const csv = { type: "format-table", "file.format": "csv" };
  const kinds = {
    directories: { options: csv, tab: "Its partitions are its directories" },
    registered: { options: { ...csv, "metastore.partitioned-table": "true" }, tab: "No partitions yet" },
    materialized: { options: { type: "materialized-table" }, tab: "No partitions yet" },
    objects: { options: { type: "object-table" }, tab: undefined },
    lance: { options: { type: "lance-table" }, tab: undefined },
    iceberg: { options: { type: "iceberg-table" }, tab: undefined },
  };
  const page = await signedIn(SHOP);
  for (const [name, { options, tab }] of Object.entries(kinds)) {
    await create(name, { fields, partitionKeys: ["day"], options });
    await visit(page, `${SHOP}/tables/${name}`);
    let partitions: string | undefined;
    for await (const label of eachTab(page)) {
      expect(await page.getByRole("alert").allInnerTexts(), `${name}: ${label}`).toEqual([]);
      if (label === "Partitions") partitions = await page.locator(".state strong").innerText();
      if (name === "directories") await screenshot(page, `format-table-${label.toLowerCase()}`);
    }
    expect(partitions, name).toBe(tab);
  }
});
