import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { bearer } from "../../../src/client/auth.ts";
import { createClient } from "../../../src/client/client.ts";

const { LAKEWARD_URI = "", LAKEWARD_ADMIN_TOKEN = "", LAKEWARD_TEST_SCREENSHOTS, CHROMIUM, PATH = "" } = process.env;

export const uri = LAKEWARD_URI;
export const adminToken = LAKEWARD_ADMIN_TOKEN;
export const clientOf = (token: string) => createClient({ uri, auth: bearer(token) });
export const admin = clientOf(adminToken);

export const SALES = "/catalogs/default/databases/sales";
export const SHOP = "/catalogs/default/databases/shop";
export const STAGING = "/catalogs/default/databases/staging";

const VIEWPORT = { width: 1360, height: 860 };
export const PHONE = { width: 375, height: 800 };

let browser: Promise<Browser> | undefined;

function launch() {
  const candidates = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    PATH.split(delimiter).map((directory) => join(directory, name)),
  );
  const executablePath = CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath)
    throw new Error("The console's tests need Chromium. Put it on PATH, or set CHROMIUM to its path.");
  // Playwright itself turns off background networking, component updates and sync.
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** Call it at the top of a test file. */
export function useBrowser() {
  afterAll(async () => {
    await (await browser)?.close();
    browser = undefined;
  });
}

/** A fresh profile. The test fails on a script error, a policy violation, an alert or a request that leaves the machine. */
export async function newPage(timezoneId = "UTC") {
  browser ??= launch();
  const context = await (await browser).newContext({ viewport: VIEWPORT, timezoneId });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const faults: string[] = [];
  await page.exposeFunction("reportFault", (fault: string) => faults.push(fault));
  await page.addInitScript(
    `addEventListener("securitypolicyviolation", (event) => reportFault(event.violatedDirective + " " + event.blockedURI))`,
  );
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => {
    faults.push(`alert: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("console", (message) => {
    // The browser logs every reply of 400 or more, which pages expect and handle.
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith("http://127.0.0.1:")) faults.push(`request to ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export function visit(page: Page, path: string, server = uri) {
  return page.goto(`${server}/console${path}`);
}

/** Opens the address, and signs in with the form that it shows first. */
export async function signedIn(path: string, token = adminToken, timezoneId = "UTC", server = uri) {
  const page = await newPage(timezoneId);
  await visit(page, path, server);
  await page.getByLabel("Token").fill(token);
  await button(page, "Sign in").click();
  await page.getByRole("navigation", { name: "Main" }).waitFor();
  return page;
}

/** Right after a drop, a purge is told to try again if the sweep is still writing that drop's mark. */
export function purge(id: string) {
  return vi.waitFor(() => admin.call("purgeFromTrash", { path: { catalog: "default", id } }), 30_000);
}

export async function newUser(name: string) {
  await admin.call("createUser", { body: { name } });
  return (await admin.call("createToken", { path: { name }, body: {} })).token;
}

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const link = (page: Page, name: string) => page.getByRole("main").getByRole("link", { name, exact: true });
export const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true, level: 1 });
export const section = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const table = (page: Page, name: string) => page.getByRole("table", { name, exact: true });

export function row(page: Page, tableName: string, cell: string) {
  return table(page, tableName)
    .getByRole("row")
    .filter({ has: page.getByText(cell, { exact: true }) });
}

export function expectText(locator: Locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join(" ").replaceAll(/\s+/g, " "));
}

/** Opens an action's dialog and fills it in. Keys are labels; `true` ticks a box. */
export async function fillIn(opener: Locator, fields: Record<string, string | true> = {}) {
  await opener.click();
  const dialog = opener.page().getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) {
    const control = dialog.getByLabel(label, { exact: true });
    if (value === true) await control.check();
    else if (await control.evaluate((element) => element.tagName === "SELECT"))
      await control.selectOption({ label: value });
    else await control.fill(value);
  }
  return dialog;
}

export const submit = (dialog: Locator) => dialog.locator("[type=submit]").click();

/** Submits the dialog, which must then close without a complaint. */
export async function complete(dialog: Locator) {
  await submit(dialog);
  await expectText(dialog).toBe("");
}

/** Submits a rule that binds a reader, and declines the protected copies that are then offered. */
export async function completeRule(dialog: Locator) {
  await submit(dialog);
  await button(dialog.page(), "Not now").click();
  await expectText(dialog).toBe("");
}

export async function addRule(opener: Locator, fields?: Record<string, string | true>) {
  await completeRule(await fillIn(opener, fields));
}

export async function act(opener: Locator, fields?: Record<string, string | true>) {
  await complete(await fillIn(opener, fields));
}

/** Resolves once no part of the page is loading. */
export async function settled(page: Page) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
}

/** Opens each of the page's tabs in turn, and gives its label. A page without tabs is one, labelled "". */
export async function* eachTab(page: Page) {
  await settled(page);
  const tabs = page.getByRole("navigation", { name: "Sections" }).getByRole("link");
  const labels = await tabs.allInnerTexts();
  if (labels.length === 0) yield "";
  for (const [at, label] of labels.entries()) {
    await tabs.nth(at).click();
    await tabs.nth(at).and(page.locator("[aria-current]")).waitFor();
    await settled(page);
    yield label;
  }
}

/** @param part Is kept in view. */
export async function screenshot(page: Page, name: string, part?: Locator) {
  if (!LAKEWARD_TEST_SCREENSHOTS) return;
  await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "detached" });
  const viewport = page.viewportSize() ?? VIEWPORT;
  await page.setViewportSize(VIEWPORT);
  await part?.scrollIntoViewIfNeeded();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(LAKEWARD_TEST_SCREENSHOTS, `${name}-${colorScheme}.png`) });
  }
  await page.setViewportSize(PHONE);
  await part?.scrollIntoViewIfNeeded();
  await page.screenshot({ path: join(LAKEWARD_TEST_SCREENSHOTS, `${name}-narrow.png`) });
  await page.setViewportSize(viewport);
}
