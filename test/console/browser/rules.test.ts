import { expect, onTestFinished, test } from "vitest";
import { parseFilter } from "../../../src/expression/sql.ts";
import {
  act,
  addRule,
  admin,
  button,
  clientOf,
  complete,
  completeRule,
  expectText,
  fillIn,
  newUser,
  purge,
  row,
  STAGING,
  screenshot,
  section,
  signedIn,
  submit,
  table,
  useBrowser,
  visit,
} from "./browser.ts";

useBrowser();

const RULES = "Row filters and masks";

/** A table, and a user of the same name who may select from it. */
async function scene(name: string) {
  const token = await newUser(name);
  const path = { prefix: "default", database: "staging", table: name };
  const fields = ["city", "card", "amount"].map((column, id) => ({ id, name: column, type: "STRING" }));
  await admin.call("createTable", {
    path,
    body: {
      identifier: { database: "staging", object: name },
      schema: { fields, options: { "query-auth.enabled": "true" } },
    },
  });
  onTestFinished(async () => {
    const { id } = await admin.call("getTable", { path });
    await admin.call("dropTable", { path });
    await purge(id);
  });
  const principal = `user:${name}`;
  const grant = (type, terms = {}) =>
    admin.call("grantPermission", {
      path,
      body: { resource: { type, database: "staging", table: name }, access: "SELECT", principal, ...terms },
    });
  await grant("TABLE", { expireTime: "2999-01-01T00:00:00Z" });
  const auth = (select = undefined) => clientOf(token).call("authTableQuery", { path, body: { select } });
  return { token, path, principal, grant, auth, address: `${STAGING}/tables/${name}/access` };
}

test("a filter is typed with quotes, shown as it will be stored, and edited without losing a part", async () => {
  const { path, principal, auth, address } = await scene("filtered");
  const page = await signedIn(address);
  const add = await fillIn(button(page, "Add filter"), {
    Principal: principal,
    Operator: "<>",
    Value: "'Oslo', 'Lima'",
  });
  await submit(add);
  await expectText(add.getByRole("alert")).toContain("“not in”");
  await add.getByLabel("Operator").selectOption("NOT_IN");
  await expectText(add.locator("output code")).toBe("city NOT IN ('Oslo', 'Lima')");
  await screenshot(page, "filter-preview");
  await completeRule(add);
  expect((await auth()).filter?.join()).toContain('["Oslo","Lima"]');

  const edit = await fillIn(button(row(page, RULES, "filter"), "Edit"));
  expect(await edit.getByLabel("Value").inputValue()).toBe("'Oslo', 'Lima'");
  const nested = "city = 'Oslo' AND (card IS NULL OR amount LIKE '1%')";
  await admin.call("replacePolicy", {
    path: { ...path, catalog: "default" },
    body: { principal, rowFilter: { predicate: parseFilter(nested) } },
  });
  await submit(edit);
  await expectText(edit.getByRole("alert")).toContain("Someone has changed");
  await button(edit, "Cancel").click();

  const text = await fillIn(button(row(page, RULES, "filter"), "Edit"));
  expect(await text.getByLabel("Rule", { exact: true }).inputValue()).toBe(nested);
  await text.getByLabel("Rule", { exact: true }).fill(nested.replace("Oslo", "Lima"));
  await screenshot(page, "filter-text");
  await completeRule(text);
  await expectText(table(page, RULES)).toContain(nested.replace("Oslo", "Lima"));

  await addRule(button(page, "Add mask"), {
    Principal: principal,
    Column: "card",
    "Sees instead": "A fixed text",
    Text: "'x'",
  });
  expect((await auth()).columnMasking?.card).toContain('["x"]');
  await addRule(button(row(page, RULES, "mask"), "Edit"), { Text: "y" });
  expect((await auth()).columnMasking?.card).toContain('["y"]');
});

test("the grant form opens on the present column grant, and widens only what is confirmed", async () => {
  const { token, principal, grant, auth, address } = await scene("limited");
  await grant("COLUMN", { columns: { excludedColumnNames: ["card"] } });
  const page = await signedIn(address);
  const ticksFirst = await fillIn(button(section(page, "Column grants"), "Grant"), {
    "May read": "All but the ticked columns",
    amount: true,
    Principal: ` ${principal} `,
  });
  await expectText(ticksFirst.getByRole("alert")).toContain("reveals card.");
  expect(await ticksFirst.getByLabel("amount", { exact: true }).isChecked()).toBe(true);
  await button(ticksFirst, "Cancel").click();

  await addRule(button(section(page, "Column grants"), "Grant"), { Principal: `${principal} `, amount: true });
  await expectText(table(page, "Column grants")).toContain("all but card, amount");

  const edit = await fillIn(button(table(page, "Column grants"), "Edit"));
  await edit.getByLabel("card", { exact: true }).uncheck();
  await expectText(edit.getByRole("alert")).toContain("reveals card.");
  await screenshot(page, "column-grant");
  await submit(edit);
  await expect(auth(["card"])).rejects.toMatchObject({ status: 403 });
  await edit.getByLabel("I mean to widen this access").check();
  await completeRule(edit);
  expect(await auth(["card"])).toEqual({});

  const stale = await fillIn(button(table(page, "Column grants"), "Edit"), { city: true });
  await grant("COLUMN", { columns: { excludedColumnNames: ["card", "amount"] } });
  await submit(stale);
  await expectText(stale.getByRole("alert")).toMatch(/reveals card\..*changed this grant meanwhile/);
  await button(stale, "Cancel").click();

  const revoke = await fillIn(button(table(page, "Column grants"), "Revoke"));
  await expectText(revoke).toContain("reveals card, amount to");
  await button(revoke, "Cancel").click();
  const again = await fillIn(button(section(page, "Grants"), "Grant"), { Principal: principal, SELECT: true });
  await expectText(again.getByRole("alert")).toContain("makes it permanent");

  const theirs = await signedIn(address, token);
  await expectText(theirs.getByRole("main")).toContain("limits what you may read here");
  await expectText(section(theirs, "Owner and your access")).toContain("Owner user:admin");
  await screenshot(theirs, "narrowed");
});

test("ownership and GRANT go to a narrowed user only once the rules that they open are confirmed", async () => {
  const { token, path, principal, address } = await scene("opened");
  const keys = () => clientOf(token).call("getTableToken", { path });
  const transform = '{"name":"CONCAT","inputs":[{"name":"city"},"x"]}';
  await admin.call("createPolicy", { path, body: { principal, columnMask: { onColumn: "card", transform } } });
  await newUser("opener");
  const page = await signedIn(address);
  await act(button(page, "Change owner"), { "New owner": "user:opener" });

  const edit = await fillIn(button(row(page, RULES, "mask"), "Edit"), { Rule: "card" });
  await submit(edit);
  await expectText(edit.getByRole("alert")).toContain("hides nothing");
  await button(edit, "Cancel").click();

  async function refused(opener, fields) {
    const dialog = await fillIn(opener, fields);
    await submit(dialog);
    await expectText(dialog).toMatch(/read past.*table:staging.opened.*mask of user:opened.*Nothing has been changed/);
    await expect(keys()).rejects.toMatchObject({ status: 403 });
    return dialog;
  }
  await visit(page, "/users/opener");
  await refused(button(page, "Drop"), { Successor: principal, "Type “opener” to confirm": "opener" });
  await visit(page, address);
  const grant = await refused(button(section(page, "Grants"), "Grant"), { Principal: principal, ALL: true });
  await button(grant, "Cancel").click();
  const give = await refused(button(page, "Change owner"), { "New owner": principal });
  await screenshot(page, "opened-rules");
  await give.getByLabel("I mean to open these rules").check();
  await complete(give);
  await keys();

  const add = await fillIn(button(page, "Add mask"), { Principal: principal, Column: "amount" });
  await submit(add);
  await expectText(add.getByRole("alert")).toContain("does not bind user:opened");
  await button(add, "Done").click();
  const check = await fillIn(button(page, "Check a user"), { User: principal });
  await submit(check);
  await expectText(check).toContain("read past the rules");
  await visit(page, "/users/opened");
  await expectText(table(page, "Narrowed by")).toContain("holds GRANT");
});
