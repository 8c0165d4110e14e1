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
  screenshot,
  section,
  signedIn,
  submit,
  table,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const path = { prefix: "default", database: "sales" };
const fields = [{ id: 0, name: "region", type: "STRING" }];

test("browses from the catalogs to tables, views and functions, and finds them from the keyboard", async () => {
  const query = "SELECT region\nFROM orders\nWHERE total > 100";
  await admin.call("createView", {
    path,
    body: {
      identifier: { database: "sales", object: "order_regions" },
      schema: { fields, query, comment: "Regions with large orders" },
    },
  });
  await admin.call("createFunction", {
    path,
    body: {
      name: "order_zone",
      inputParams: fields,
      returnParams: fields,
      definitions: { spark: { type: "sql", definition: "upper(region)" } },
    },
  });
  await admin.call("upsertSemanticView", {
    path: { ...path, semanticView: "revenue" },
    body: { definition: { format: "ossie-yaml", content: "source: sales.orders\n" } },
  });

  const page = await signedIn("/");
  await link(page, "default").waitFor();
  await screenshot(page, "catalogs");
  await link(page, "default").click();
  await link(page, "sales").waitFor();
  await screenshot(page, "catalog");
  await link(page, "sales").click();
  await expectText(row(page, "Tables", "customers")).toContain("primary key");
  await screenshot(page, "database");
  await link(page, "Details").click();
  await expectText(section(page, "Details")).toContain("sales.db");
  await screenshot(page, "database-details");
  for (const [tab, name, text] of [
    ["Views", "order_regions", "WHERE total > 100"],
    ["Functions", "order_zone", "upper(region)"],
    ["Semantic views", "revenue", "source: sales.orders"],
  ]) {
    await link(page, tab).click();
    await link(page, name).click();
    await expectText(page.locator("pre")).toContain(text);
    await screenshot(page, name);
    await page.goBack();
  }
});

test("creates and drops a catalog and a database, and pages and filters a long list on the server", async () => {
  const page = await signedIn("/");
  await act(button(page, "New catalog"), { Name: "lab", Description: "Experiments" });
  await heading(page, "lab").waitFor();
  await link(page, "Settings").click();
  await act(button(page, "Edit"), { "Days in the trash": "3" });
  await expectText(section(page, "Settings")).toContain("Kept in the trash 3 days");
  await screenshot(page, "settings");
  await act(button(page, "New database"), { Name: "many" });
  await page.getByText("No tables to show").waitFor();
  await screenshot(page, "database-empty");

  const names = Array.from({ length: 110 }, (_, at) => `t${String(at).padStart(3, "0")}`);
  await Promise.all(
    names.map((object) =>
      admin.call("createTable", {
        path: { prefix: "lab", database: "many" },
        body: { identifier: { database: "many", object }, schema: { fields } },
      }),
    ),
  );
  const shown = () => table(page, "Tables").locator("tbody a").allInnerTexts();
  await page.reload();
  await expect.poll(shown).toEqual(names.slice(0, 100));
  await page.getByLabel("Filter tables").pressSequentially("t10");
  await expect.poll(shown).toEqual(names.slice(100));
  await page.reload();
  await expect.poll(shown).toEqual(names.slice(100));
  await page.getByLabel("Filter tables").fill("%");
  await page.getByText("No name holds “%”").waitFor();
  await page.getByLabel("Filter tables").fill("");
  await button(page, "Show more").click();
  await expect.poll(shown).toEqual(names);

  await act(button(page, "Drop database"), { "Type “many” to confirm": "many" });
  await expectText(table(page, "Databases").locator("tbody")).toBe("default");

  await visit(page, "/");
  await fillIn(button(page, "New catalog"), { Storage: "MinIO" });
  await screenshot(page, "new-catalog");
  await page.keyboard.press("Escape");
  await act(button(page, "New catalog"), { Name: "brief" });
  await act(button(page, "Drop catalog"), { "Type “brief” to confirm": "brief" });
  await expectText(table(page, "Catalogs").locator("tbody a")).toBe("default lab");
});

test("names and comments stay text, and survive the address bar", async () => {
  const name = `${MARKUP}?#%+'`;
  const page = await signedIn("/catalogs/default");
  await link(page, `x/y %2F ${MARKUP}`).click();
  await link(page, name).click();
  await heading(page, name).waitFor();
  await page.reload();
  await expectText(table(page, "Columns")).toContain(`${MARKUP} STRING ${MARKUP} __proto__ INT`);
  await page.getByText(`</p>${MARKUP}`).waitFor();
  await expectText(section(page, "Options")).toContain(`${MARKUP} ${MARKUP}`);
  await act(button(page, "Add label"), { Key: MARKUP, Value: "<script>alert(1)</script>" });
  await row(page, "Labels", "<script>alert(1)</script>").waitFor();
  await screenshot(page, "hostile");
  expect(await page.title()).toBe(`${name} · Lakeward`);
  expect(await page.locator("main :is(img, script)").count()).toBe(0);
});

test("says what is missing, what is loading and what failed, and tries again", async () => {
  const page = await signedIn(`${SALES}/tables/nothing`);
  await expectText(page.getByRole("alert")).toMatch(/^Not found.*nothing/);
  await screenshot(page, "missing");

  let cut = () => {};
  const held = new Promise<void>((resolve) => {
    cut = resolve;
  });
  await page.route("**/admin/**/tables?*", (route) => held.then(() => route.abort()));
  await link(page, "sales").click();
  await page.getByLabel("Filter tables").waitFor();
  await page.getByRole("status", { name: "Loading" }).waitFor();
  cut();
  await expectText(page.getByRole("alert")).toContain("got no reply");
  await screenshot(page, "failed");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await link(page, "orders").waitFor();
});

test("the API reference describes the contract, and the theme is kept", async () => {
  const page = await signedIn("/api");
  await section(page, "Conventions").waitFor();
  await screenshot(page, "api");
  await link(page, "Snapshots").click();
  await page.getByText("Commit the next snapshot").click();
  await page.locator("li", { hasText: "snapshotSnapshotrequired" }).getByText("Properties").click();
  await expectText(page.locator("details[open]").first()).toContain("commitIdentifier int64 required");
  await screenshot(page, "api-operation");
  await page.getByLabel("Find an operation").fill("trash");
  await expectText(section(page, "Matches")).toContain("Restore a dropped object");

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await button(page, "Theme: system").click();
  await button(page, "Theme: light").click();
  await page.reload();
  await button(page, "Theme: dark").waitFor();
  expect(await background()).not.toBe(light);
});

test("refuses a value in the words and the unit of its field", async () => {
  const page = await signedIn("/catalogs/default/settings");
  const settings = await fillIn(button(page, "Edit"), { "Days in the trash": "3651" });
  const days = settings.getByLabel("Days in the trash");
  expect(await days.evaluate((input: HTMLInputElement) => input.validationMessage)).toContain("3650");
  await button(settings, "Cancel").click();

  const database = await fillIn(button(page, "New database"), { Name: "x".repeat(256) });
  await submit(database);
  await expectText(database.getByRole("alert")).toContain("“Name” must not have more than 255 characters");
});
