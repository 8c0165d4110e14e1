import { expect, test } from "vitest";
import {
  act,
  admin,
  button,
  clientOf,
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

const path = { prefix: "default", catalog: "default", database: "staging" };

async function newTable(name: string, owner?: string) {
  const fields = ["city", "card"].map((column, id) => ({ id, name: column, type: "STRING" }));
  const schema = { fields, partitionKeys: [], primaryKeys: [], options: { "query-auth.enabled": "true" } };
  await admin.call("createTable", { path, body: { identifier: { database: "staging", object: name }, schema } });
  const resource = { type: "TABLE", database: "staging", table: name } as const;
  if (owner) await admin.call("setOwner", { path, body: { resource, owner } });
  return resource;
}

test("an auditor sees what a user can reach and what narrows them, and is offered no change", async () => {
  const [token] = [await newUser("inspector"), await newUser("teller")];
  const resource = await newTable("payments");
  await newTable("notes", "user:teller");
  for (const [name, user] of [
    ["inspectors", "inspector"],
    ["tellers", "teller"],
  ] as const) {
    await admin.call("createRole", { body: { name } });
    await admin.call("addRoleMember", { path: { name, user } });
  }
  await admin.call("grantPermission", { path, body: { resource, access: "SELECT", principal: "role:tellers" } });
  await admin.call("createPolicy", {
    path: { ...path, table: "payments" },
    body: { principal: "role:tellers", columnMask: { onColumn: "card", transform: '{"name":"NULL"}' } },
  });

  const adminPage = await signedIn("/roles/inspectors");
  await act(button(section(adminPage, "Privileges"), "Change"), {
    "AUDIT: read the audit log, users, roles and who can reach what": true,
  });
  await visit(adminPage, "/catalogs/default/databases/staging/tables/payments/access");
  const check = await fillIn(button(adminPage, "Check a user"), { User: " user:teller " });
  await submit(check);
  await expectText(check).toMatch(/SELECT allowed, narrowed.*mask card → NULL of role:tellers.*trusted.*on disk/);
  await screenshot(adminPage, "reach-check");

  const page = await signedIn("/users", token);
  const buttons = page.getByRole("main").getByRole("button");
  await expectText(row(page, "Narrowed readers", "user:teller")).toMatch(
    /table:staging.payments.*0 trusted 1 untrusted/,
  );
  expect(await buttons.allInnerTexts()).toEqual([]);
  await screenshot(page, "reach-users");

  await link(page, "teller").click();
  await expectText(row(page, "Can reach", "table:staging.payments")).toContain("SELECT Never role:tellers");
  await expectText(table(page, "Narrowed by")).toContain("card → NULL");
  await expectText(table(page, "Owns")).toContain("table:staging.notes");
  await table(page, "Tokens").waitFor();
  expect(await buttons.allInnerTexts()).toEqual(["Check a table"]);
  await screenshot(page, "reach-user");
  const checked = await fillIn(button(page, "Check a table"), { Database: "staging", Table: "payments" });
  await submit(checked);
  await expectText(checked).toMatch(/SELECT allowed, narrowed.*UPDATE denied/);
  await button(checked, "Done").click();

  await link(page, "tellers").click();
  await row(page, "Members", "teller").waitFor();
  await expectText(table(page, "Narrowed by")).toContain("card → NULL");
  expect(await buttons.allInnerTexts()).toEqual([]);
  await screenshot(page, "reach-role");

  await visit(adminPage, "/roles/tellers");
  const removal = await fillIn(button(row(adminPage, "Members", "teller"), "Remove"));
  await expectText(removal).toMatch(/will see what these rules hide.*table:staging.payments mask card → NULL/);
  await complete(removal);
  expect((await admin.call("getUser", { path: { name: "teller" } })).roles).toEqual([]);
});

test("an administrator disables a user, and drops them with a successor for what they own", async () => {
  const [token] = [await newUser("retiree"), await newUser("heir")];
  await newTable("drafts", "user:retiree");
  const page = await signedIn("/users/retiree");

  await act(button(page, "Disable"));
  await expect(clientOf(token).call("getCaller")).rejects.toMatchObject({ status: 401 });
  await act(button(page, "Enable"));
  expect((await clientOf(token).call("getCaller")).name).toBe("retiree");

  const drop = await fillIn(button(page, "Drop"), { Successor: "user:heir", "Type “retiree” to confirm": "retiree" });
  await expectText(table(page, "What retiree owns")).toContain("table:staging.drafts");
  await screenshot(page, "reach-drop");
  await complete(drop);
  expect((await admin.call("getTable", { path: { ...path, table: "drafts" } })).owner).toBe("heir");

  await admin.call("createUser", { body: { name: "oidc:retiree" } });
  await visit(page, "/users/oidc:retiree");
  await expectText(await fillIn(button(page, "Drop"))).toMatch(/can still sign in.*disable them instead/);
});
