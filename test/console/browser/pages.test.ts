import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { matchPath } from "react-router";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { newReceiver } from "../../events/support.ts";
import {
  admin,
  button,
  eachTab,
  expectText,
  fillIn,
  heading,
  newUser,
  PHONE,
  SALES,
  SHOP,
  screenshot,
  signedIn,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

/** An address for each route. The tour opens every tab that it finds there. */
const PAGES = {
  catalogs: "/",
  catalog: "/catalogs/default",
  search: "/catalogs/default/search?q=customer_id",
  database: SALES,
  table: `${SALES}/tables/orders`,
  view: `${SHOP}/views/low_stock`,
  "semantic-view": `${SHOP}/semantic-views/turnover`,
  function: `${SHOP}/functions/shelf_of`,
  users: "/users",
  user: "/users/tourist",
  roles: "/roles",
  role: "/roles/tourists",
  warehouses: "/warehouses",
  engines: "/engines",
  webhooks: "/webhooks",
  webhook: "/webhooks/tour",
  setup: "/setup",
  audit: "/audit",
  api: "/api",
};

beforeAll(async () => {
  const path = { prefix: "default", database: "shop" };
  const fields = [{ id: 0, name: "id", type: "BIGINT" }];
  const schema = { fields, query: "SELECT id FROM stock WHERE stock < 3" };
  await admin.call("createView", { path, body: { identifier: { database: "shop", object: "low_stock" }, schema } });
  const definitions = { spark: { type: "sql", definition: "id % 10" } };
  await admin.call("createFunction", {
    path,
    body: { name: "shelf_of", inputParams: fields, returnParams: fields, definitions },
  });
  await admin.call("upsertSemanticView", {
    path: { ...path, semanticView: "turnover" },
    body: { definition: { format: "ossie-yaml", content: "source: shop.stock\n" } },
  });
  await newUser("tourist");
  await admin.call("createRole", { body: { name: "tourists" } });
  await admin.call("addRoleMember", { path: { name: "tourists", user: "tourist" } });
  const resource = { type: "DATABASE_ALL", database: "shop" };
  await admin.call("grantPermission", { path, body: { resource, access: "SELECT", principal: "role:tourists" } });
});

/** The full paths of the routes that have a page. A nested one is indented under its parent. */
function routes() {
  const parents = new Map<number, string>();
  const source = readFileSync("src/console/shell/app.tsx", "utf8");
  return [...source.matchAll(/^( *)<Route\s+(?:index|path="([^"*]+)")(>?)/gm)].flatMap(
    ([, indent, own = "", opens]) => {
      const path = `${parents.get(indent.length - 2) ?? ""}/${own}`;
      if (opens) parents.set(indent.length, path);
      return opens ? [] : [path];
    },
  );
}

/** What a finger cannot reach without scrolling sideways. A preview's grid is meant to be scrolled. */
function offScreen(page: Page) {
  return page.evaluate(() => {
    const { clientWidth, scrollWidth } = document.documentElement;
    const parts = [...document.querySelectorAll("a, button, select, input, td")].filter((part) => {
      const { left, right } = part.getBoundingClientRect();
      const edge = part.closest(".data")?.getBoundingClientRect().right ?? clientWidth;
      return part.checkVisibility() && !part.closest(".table-rows, thead") && (left < 0 || right > edge + 1);
    });
    return [...(scrollWidth > clientWidth ? ["the page"] : []), ...parts.slice(0, 3).map((part) => part.textContent)];
  });
}

test("the tour has an address for every route", () => {
  const unvisited = routes().filter(
    (route) => !Object.values(PAGES).some((path) => matchPath(route, path.split("?")[0])),
  );
  expect(routes()).toContain("/catalogs/:catalog/databases/:database/tables/:name/:tab?");
  expect(unvisited).toEqual([]);
});

test("every page and tab loads, and on a phone keeps its tabs and actions on the screen", async () => {
  const path = { name: "tour" };
  await admin.call("saveWebhook", { path, body: { url: (await newReceiver()).url } });
  onTestFinished(() => admin.call("deleteWebhook", { path }));
  await admin.call("createTag", {
    path: { prefix: "default", database: "shop", table: "stock" },
    body: { tagName: "toured" },
  });
  const page = await signedIn("/");
  await page.setViewportSize(PHONE);
  for (const [name, address] of Object.entries(PAGES)) {
    await visit(page, address);
    for await (const tab of eachTab(page)) {
      const title = `${name} ${tab}`.trim().toLowerCase().replaceAll(" ", "-");
      expect.soft(await page.locator(".state[role=alert]").allInnerTexts(), title).toEqual([]);
      expect.soft(await offScreen(page), title).toEqual([]);
      await screenshot(page, `pages/${title}`);
    }
  }

  await visit(page, `${SALES}/tables/orders/snapshots`);
  const dialog = await fillIn(button(page, "Roll back").first());
  await expectText(dialog).toContain("discards 1 snapshot");
  expect(await offScreen(page)).toEqual([]);
}, 600_000);

test("the sidebar holds the open database, however far down the list it is, and on a phone is behind a button", async () => {
  const page = await signedIn("/catalogs/default/databases/web_raw/tables/fact_Invoice_daily");
  const sidebar = page.getByRole("navigation", { name: "Main" });
  await page.setViewportSize({ width: 1360, height: 500 });
  await page.reload();
  const open = sidebar.locator("[aria-current]");
  await expect.poll(() => open.allInnerTexts()).toEqual(["web_raw"]);
  const [list, item] = [await sidebar.boundingBox(), await open.boundingBox()];
  expect(item.y + item.height).toBeLessThanOrEqual(list.y + list.height + 1);

  await page.setViewportSize(PHONE);
  await sidebar.waitFor({ state: "hidden" });
  await button(page, "Menu").click();
  expect(await offScreen(page)).toEqual([]);
  await sidebar.getByRole("link", { name: "Roles" }).click();
  await heading(page, "Roles").waitFor();
  await sidebar.waitFor({ state: "hidden" });
});
