import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import {
  admin,
  button,
  expectText,
  heading,
  link,
  row,
  screenshot,
  signedIn,
  table,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

const SEARCHES = "**/admin/v1/catalogs/*/search?*";

beforeAll(async () => {
  const path = { prefix: "default", database: "web_raw" };
  const schema = { fields: [{ id: 0, name: "id", type: "INT" }], query: "SELECT 1" };
  await admin.call("createView", { path, body: { identifier: { database: "web_raw", object: "Bounces" }, schema } });
  await admin.call("createFunction", { path, body: { name: "is_bounce" } });
  const definition = { format: "ossie-yaml", content: "name: visits" };
  await admin.call("upsertSemanticView", { path: { ...path, semanticView: "bounce_rates" }, body: { definition } });
});

const box = (page: Page) => page.getByRole("combobox", { name: "Search" });
const options = (page: Page) => page.getByRole("listbox", { name: "Matches" }).getByRole("option");
const names = (page: Page, list: string) => () => table(page, list).locator("tbody a").allInnerTexts();

async function startSearch(page: Page, words: string) {
  await page.keyboard.press("Control+k");
  await box(page).fill(words);
}

test("finds a table among 3,000 by a part of anything, and opens it on Enter straight after typing", async () => {
  // The catalog may have been made by an older release.
  await expect
    .poll(async () => (await admin.call("search", { path: { catalog: "default" }, query: { q: "x" } })).complete)
    .toBe(true);
  const page = await signedIn("/catalogs/default");

  // The reply is held back, so Enter is sure to come before it.
  let answer = () => {};
  const held = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await page.route(SEARCHES, (route) => held.then(() => route.continue()));
  await page.keyboard.press("/");
  await page.keyboard.type("chargeback");
  await page.keyboard.press("Enter");
  answer();
  await heading(page, "fact_Chargeback_daily").waitFor();

  // What was found for earlier words must not be opened.
  await startSearch(page, "POSTAL");
  await expectText(options(page).first()).toBe("src_contact_feed column home.postal_code default / crm_raw");
  await box(page).fill(" 库存");
  await page.keyboard.press("Enter");
  await heading(page, "仓库库存").waitFor();

  await startSearch(page, "web_raw.bounce");
  await expectText(options(page).locator("span")).toBe("Bounces bounce_rates is_bounce See all 3 results");
  await box(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await heading(page, "bounce_rates").waitFor();

  await startSearch(page, "fin.pay");
  await options(page).filter({ hasText: "payments" }).click();
  await heading(page, "payments").waitFor();

  await startSearch(page, "no such thing");
  await page.keyboard.press("Enter");
  await page.getByText("Nothing matches “no such thing”").waitFor();
});

test("says how many results there are, and leads to all of them with what matched", async () => {
  const page = await signedIn("/catalogs/default");
  await startSearch(page, "account customer_id");
  await expectText(options(page).last()).toBe("See all 60 results default");
  await screenshot(page, "search");
  await options(page).filter({ hasText: "See all" }).click();

  await heading(page, "Search").waitFor();
  await page.getByText("60 results", { exact: true }).waitFor();
  await expect.poll(names(page, "Results")).toHaveLength(50);
  await screenshot(page, "search-results");
  await button(page, "Show more").click();
  await expect.poll(names(page, "Results")).toHaveLength(60);

  await page.getByLabel("Words to find").fill("DISPUTED belongs");
  const found = row(page, "Results", "table in fraud_mart").getByRole("cell").nth(1);
  await expectText(found).toBe("comment Disputed card payments comment on customer_id Who it belongs to");
  expect(await found.locator("mark").allInnerTexts()).toEqual(["Disputed", "belongs"]);
  await screenshot(page, "search-comments");

  await startSearch(page, "fraud mart");
  await options(page).filter({ hasText: "See all" }).click();
  await expect.poll(() => page.getByLabel("Words to find").inputValue()).toBe("fraud mart");
  await page.getByLabel("Kind").selectOption("DATABASE");
  await expect.poll(names(page, "Results")).toEqual(["fraud_mart"]);
  await page.reload();
  await link(page, "fraud_mart").click();
  await heading(page, "fraud_mart").waitFor();
});

test("says so while the index is being made, and then shows the rest by itself", async () => {
  const page = await signedIn("/");
  const early = { results: [], total: 0, complete: false, nextPageToken: null };
  await page.route(SEARCHES, (route) => route.fulfill({ json: early }));
  await visit(page, "/catalogs/default/search?q=chargeback");
  const notice = page.getByText("The search index is still being made");
  await notice.waitFor();
  await page.unrouteAll();
  await link(page, "fact_Chargeback_daily").waitFor();
  expect(await notice.count()).toBe(0);
});

test("filters each list by any part of a name, beyond its first page", async () => {
  const page = await signedIn("/catalogs/default");
  await page.getByLabel("Filter databases").fill(" MART  fra");
  await expect.poll(names(page, "Databases")).toEqual(["fraud_mart"]);
  await link(page, "fraud_mart").click();
  await button(page, "Show more").waitFor();
  // The last of 101.
  await page.getByLabel("Filter tables").fill("VOUCHER_H stg ");
  await expect.poll(names(page, "Tables")).toEqual(["stg_voucher_hourly"]);

  for (const [tab, list] of [
    ["views", "Views"],
    ["semantic-views", "Semantic views"],
    ["functions", "Functions"],
  ]) {
    await visit(page, `/catalogs/default/databases/web_raw/${tab}`);
    const name = await table(page, list).locator("tbody a").first().innerText();
    const filter = page.getByLabel(`Filter ${list.toLowerCase()}`);
    await filter.fill(`${name}?`);
    await page.getByText(`No name holds “${name}?”`).waitFor();
    await filter.fill(name.slice(1).toUpperCase());
    await link(page, name).waitFor();
  }
});
