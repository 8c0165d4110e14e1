import { cp } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { scratchDirectory } from "../../support/scratch.ts";
import {
  admin,
  button,
  complete,
  expectText,
  fillIn,
  link,
  newUser,
  row,
  screenshot,
  signedIn,
  submit,
  useBrowser,
  visit,
} from "./browser.ts";
import { usePypaimon } from "./engine.ts";
import { useDatabase } from "./scratch-database.ts";

useBrowser();
const pypaimon = usePypaimon();
const { path, address, tablePath } = useDatabase("doubts");

const typed = (name: string) => ({ [`Type “${name}” to confirm`]: name });
const tables = async () => (await admin.call("listTables", { path })).tables;
const setTrashTime = (trashRetentionSeconds: number) =>
  admin.call("alterCatalog", { path: { catalog: "default" }, body: { trashRetentionSeconds } });

/** Holds back the page's requests of this method until the returned function is called. */
async function holdBack(page: Page, method: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/v1/**", async (route) => {
    if (route.request().method() === method) await released;
    await route.continue();
  });
  return release;
}

test("a drop that has been sent cannot seem to be cancelled, and one that has not is", async () => {
  await pypaimon.create("doubts.slow", [{ id: 1 }]);
  const page = await signedIn(`${address}/tables/slow`);
  await button(await fillIn(button(page, "Drop"), typed("slow")), "Cancel").click();
  expect(await tables()).toEqual(["slow"]);

  const release = await holdBack(page, "DELETE");
  const dialog = await fillIn(button(page, "Drop"), typed("slow"));
  await expectText(dialog).toContain("is then deleted, with its files. Until then you can restore it.");
  await submit(dialog);
  expect(await button(dialog, "Cancel").isDisabled()).toBe(true);
  for (let press = 0; press < 3; press++) await page.keyboard.press("Escape");
  await page.mouse.click(5, 5);
  await expectText(dialog).toContain("Too late to cancel");
  await screenshot(page, "drop-under-way");
  release();
  await expectText(page.locator(".toasts")).toBe("Moved slow to the trash.");
  expect(await tables()).toEqual([]);
});

test("a refusal is told even if the Back button has taken its dialog away", async () => {
  await pypaimon.create("doubts.shielded", [{ id: 1 }]);
  const resource = { type: "TABLE", database: "doubts", table: "shielded" } as const;
  const protect = (on: boolean) =>
    admin.call("setProtection", { path: { catalog: "default" }, body: { resource, protected: on } });
  await protect(true);
  onTestFinished(async () => void (await protect(false)));
  const page = await signedIn(address);
  await link(page, "shielded").click();
  const release = await holdBack(page, "DELETE");
  const dialog = await fillIn(button(page, "Drop"), typed("shielded"));
  await submit(dialog);
  await page.goBack();
  await dialog.waitFor({ state: "detached" });
  release();
  await expectText(page.locator(".toasts")).toMatch(/^Drop failed\. .*protected from drop/);
});

test("a double click or a second Enter makes one token, and leaves it on show", async () => {
  await admin.call("createUser", { body: { name: "hasty" } });
  const issued = async () => (await admin.call("listTokens", { path: { name: "hasty" } })).tokens.length;
  const page = await signedIn("/users/hasty");
  const hurries = [
    () => button(page, "Create").dblclick(),
    () => page.keyboard.press("Enter").then(() => page.keyboard.press("Enter")),
    () => page.evaluate(`for (const _ of [1, 2]) document.querySelector("dialog form").requestSubmit()`),
  ];
  for (const [before, hurry] of hurries.entries()) {
    const dialog = await fillIn(button(page, "New token"), { Description: `try ${before}` });
    await hurry();
    await expectText(dialog).toContain("Copy it now");
    // The second click, where the server has answered before it.
    await button(dialog, "Done").dispatchEvent("click", { detail: 2 });
    await button(dialog, "Done").click();
    expect(await issued()).toBe(before + 1);
  }

  const dialog = await fillIn(button(row(page, "Tokens", "try 0"), "Trust"));
  const { tokens } = await admin.call("listTokens", { path: { name: "hasty" } });
  const tokenId = tokens.find(({ description }) => description === "try 0")?.id ?? "";
  await admin.call("alterToken", { path: { name: "hasty", tokenId }, body: { trusted: true } });
  await page.clock.setFixedTime(Date.now() + 60_000);
  await page.evaluate(`dispatchEvent(new Event("visibilitychange"))`);
  await expectText(row(page, "Tokens", "try 0")).toContain("Stop trusting");
  expect(await dialog.count()).toBe(0);
});

test("a drop asks again if another table has taken the name", async () => {
  await pypaimon.create("doubts.reborn", [{ id: 1 }]);
  const page = await signedIn(`${address}/tables/reborn`);
  const dialog = await fillIn(button(page, "Drop"), typed("reborn"));
  await expectText(dialog).toContain("you can restore it");
  await admin.call("dropTable", { path: tablePath("reborn") });
  await pypaimon.create("doubts.reborn", [{ id: 2 }]);
  await submit(dialog);
  await expectText(dialog.getByRole("alert")).toContain("Another table has taken this name.");
  expect(await dialog.getByRole("textbox").inputValue()).toBe("");
  expect(await pypaimon.read("doubts.reborn")).toEqual([{ id: 2 }]);
});

test("with a trash time of 0 no drop promises a restore, also to someone who cannot see that setting", async () => {
  await pypaimon.create("doubts.fleeting", [{ id: 1 }]);
  const { path: location } = await admin.call("getTable", { path: tablePath("fleeting") });
  const outside = `${scratchDirectory()}/outside`;
  await cp(location.startsWith("file:") ? fileURLToPath(location) : location, outside, { recursive: true });
  const named = (object: string) => ({ database: "doubts", object });
  await admin.call("registerTable", { path, body: { identifier: named("outside"), path: outside } });
  const fields = [{ id: 0, name: "id", type: "INT" }];
  await admin.call("createView", { path, body: { identifier: named("v"), schema: { fields, query: "SELECT 1" } } });
  await admin.call("createFunction", {
    path,
    body: { name: "f", definitions: { spark: { type: "sql", definition: "1" } } },
  });
  const definition = { format: "ossie-yaml", content: "source: doubts.fleeting\n" };
  await admin.call("upsertSemanticView", { path: { ...path, semanticView: "s" }, body: { definition } });
  const token = await newUser("dropper");
  const resource = { type: "TABLE", database: "doubts", table: "fleeting" } as const;
  await admin.call("grantPermission", { path, body: { resource, access: "DROP", principal: "user:dropper" } });

  const dropper = await signedIn(`${address}/tables/fleeting`, token);
  const dialog = await fillIn(button(dropper, "Drop"), typed("fleeting"));
  await expectText(dialog).toContain("stays in the catalog's trash for");
  const { trashRetentionSeconds } = await admin.call("getCatalog", { path: { catalog: "default" } });
  onTestFinished(async () => void (await setTrashTime(trashRetentionSeconds)));
  await setTrashTime(0);
  await submit(dialog);
  await expectText(dialog).toMatch(/deleted for good, with its files.*cannot be undone.*trash time has changed/);
  await screenshot(dropper, "drop-for-good");
  await dialog.getByRole("textbox").fill("fleeting");
  await complete(dialog);
  await expectText(dropper.locator(".toasts")).toBe("Dropped fleeting for good.");

  const page = await signedIn(address);
  for (const [member, said] of [
    ["", "It is deleted for good, with the files of its managed tables,"],
    ["/tables/outside", "its files stay where they are, and can be registered again. Its entry"],
    ["/views/v", "It is deleted for good, since"],
    ["/semantic-views/s", "It is deleted for good, since"],
    ["/functions/f", "It is deleted for good, since"],
  ]) {
    await visit(page, address + member);
    const asked = await fillIn(button(page, member ? "Drop" : "Drop database"));
    await expectText(asked).toContain(said);
    expect(await asked.innerText()).not.toContain("restore");
  }
});
