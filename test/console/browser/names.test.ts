import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { snapshot } from "../../support/tables.ts";
import {
  admin,
  button,
  complete,
  eachTab,
  expectText,
  fillIn,
  heading,
  link,
  purge,
  row,
  screenshot,
  signedIn,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

const CATALOG = "/catalogs/default";
const odd = (word: string) => `${word}  \u200b`;
const segment = (word: string) => encodeURIComponent(odd(word));

test("look-alike databases are told apart, and one is not dropped by the other's name", async () => {
  for (const name of ["shop ", "s\u202epoh"]) {
    const path = { prefix: "default", database: name };
    await admin.call("createDatabase", { path, body: { name } });
    const { id } = await admin.call("getDatabase", { path });
    onTestFinished(() => purge(id));
  }
  const page = await signedIn(CATALOG);
  await link(page, "shop").waitFor();
  await link(page, "s\\u202epoh").waitFor();
  await screenshot(page, "look-alikes", link(page, "shop␣"));
  await link(page, "shop␣").click();
  await heading(page, "shop␣").waitFor();
  await expectText(page.getByRole("navigation", { name: "Main" }).locator("[aria-current]")).toBe("shop␣");

  const confirm = "Type “shop␣” to confirm";
  const dialog = await fillIn(button(page, "Drop database"), { [confirm]: "shop" });
  await expectText(dialog).toContain("Drop the database shop␣? ");
  await expectText(dialog).toContain("trash");
  expect(await dialog.locator("[type=submit]").isDisabled()).toBe(true);
  await dialog.getByLabel(confirm).fill("shop ");
  await complete(dialog);
  await link(page, "s\\u202epoh").click();
  await complete(await fillIn(button(page, "Drop database"), { "Type “s\\u202epoh” to confirm": "s\\u202epoh" }));
  await link(page, "shop").waitFor();
  await link(page, "Trash").click();
  await row(page, "Trash", "shop␣").waitFor();
});

/** Snippets are left out, since they are there to be copied. */
function hiddenCharacters(page: Page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("body *:not(pre, pre *)")]
      .flatMap(({ childNodes }) => [...childNodes])
      .filter((node) => node instanceof Text && /\u200b|chief {2}/.test(node.data))
      .map((node) => node.parentElement?.textContent?.slice(0, 120)),
  );
}

test("no page shows a name with a character hidden in it", async () => {
  const [database, table, key] = ["vault", "coins", "mint"].map(odd);
  // The server refuses the other oddities in these.
  const [user, role] = ["chief  minter", "chief  minters"];
  const path = { prefix: "default", catalog: "default", database, table };
  const fields = [key, odd("weight")].map((name, id) => ({ id, name, type: "STRING" }));
  await admin.call("createDatabase", { path, body: { name: database } });
  await admin.call("createTable", {
    path,
    body: { identifier: { database, object: table }, schema: { fields, partitionKeys: [key] } },
  });
  await admin.call("createView", {
    path,
    body: { identifier: { database, object: odd("gold") }, schema: { fields, query: "SELECT 1" } },
  });
  const figures = { recordCount: 10, fileSizeInBytes: 10, fileCount: 1, lastFileCreationTime: 1, totalBuckets: 1 };
  const statistics = [{ spec: { [key]: odd("Oslo") }, ...figures }];
  const { id: tableId } = await admin.call("getTable", { path });
  await admin.call("commitTable", { path, body: { tableId, snapshot: snapshot(1), statistics } });
  await admin.call("createTag", { path, body: { tagName: odd("audited") } });
  await admin.call("createBranch", { path, body: { branch: odd("draft") } });
  await admin.call("resetConsumer", { path, body: { consumerId: odd("ledger"), nextSnapshotId: 1 } });
  await admin.call("createUser", { body: { name: user } });
  await admin.call("createRole", { body: { name: role } });
  await admin.call("addRoleMember", { path: { name: role, user } });
  const resource = { type: "TABLE", database, table };
  await admin.call("grantPermission", { path, body: { resource, access: "SELECT", principal: `role:${role}` } });
  await admin.call("setOwner", { path, body: { resource, owner: `user:${user}` } });

  const vault = `${CATALOG}/databases/${segment("vault")}`;
  const page = await signedIn("/audit");
  for (const address of [
    ...[vault, `${vault}/tables/${segment("coins")}`, `${vault}/views/${segment("gold")}`, `${CATALOG}/search?q=vault`],
    ...["/users", `/users/${user}`, "/roles", `/roles/${role}`, "/audit"],
  ]) {
    await visit(page, address);
    for await (const tab of eachTab(page)) expect.soft(await hiddenCharacters(page), `${address} ${tab}`).toEqual([]);
    await expectText(page.getByRole("main")).toContain("␣␣");
  }
});
