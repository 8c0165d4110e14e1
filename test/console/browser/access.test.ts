import { expect, test } from "vitest";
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
  heading,
  link,
  newUser,
  row,
  SALES,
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

test("an administrator sets up a reader by form, and engines are told to filter and mask", async () => {
  const page = await signedIn("/roles");
  await act(button(page, "New role"), { Name: "analysts" });
  await page.getByRole("link", { name: "Users" }).click();
  await act(button(page, "New user"), { Name: "reports" });
  await act(button(page, "Add to role"), { Role: "analysts" });
  const issued = await fillIn(button(page, "New token"), { Description: "Dashboards", Expires: "In 30 days" });
  await submit(issued);
  const token = await issued.locator("pre").innerText();
  await screenshot(page, "token");
  await button(issued, "Done").click();
  await expectText(row(page, "Tokens", "Dashboards")).toContain("in 30 days");
  expect(await page.content()).not.toContain(token);
  await screenshot(page, "user");
  await link(page, "analysts").click();
  await row(page, "Members", "reports").waitFor();
  await screenshot(page, "role");
  for (const [name, entry] of [
    ["Roles", "analysts"],
    ["Users", "reports"],
  ]) {
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
    await row(page, name, entry).waitFor();
    await screenshot(page, name.toLowerCase());
  }

  const Principal = "role:analysts";
  await visit(page, `${STAGING}/tables/guarded/access`);
  const grant = await fillIn(button(section(page, "Grants"), "Grant"), { Principal, SELECT: true });
  await screenshot(page, "grant");
  await complete(grant);
  await act(button(page, "Turn on"));

  const filter = await fillIn(button(page, "Add filter"), {
    Principal,
    Column: "city",
    Operator: "in",
    Value: "Oslo, St. John's",
  });
  await button(filter, "Add condition").click();
  await filter.getByLabel("Operator").last().selectOption("GREATER_THAN");
  await filter.getByLabel("Value").last().fill("many");
  await submit(filter);
  await expectText(filter.getByRole("alert")).toContain("whole number");
  await screenshot(page, "filter");
  await filter.getByLabel("Value").last().fill("9007199254740993");
  await completeRule(filter);
  await addRule(button(page, "Add mask"), {
    Principal,
    Column: "card",
    "Sees instead": "Only its first characters",
    Characters: "2",
  });
  await addRule(button(section(page, "Column grants"), "Grant"), {
    Principal: "user:reports",
    id: true,
    city: true,
    card: true,
  });
  const policies = table(page, "Row filters and masks");
  await expectText(policies).toContain("city IN ('Oslo', 'St. John''s') AND id > 9007199254740993");
  await expectText(policies).toContain("card → SUBSTRING(card, 1, 2)");
  await screenshot(page, "access");

  const authorize = () =>
    clientOf(token).call("authTableQuery", {
      path: { prefix: "default", database: "staging", table: "guarded" },
      body: {},
    });
  const rules = await authorize();
  expect(rules.filter?.join()).toContain('"literals":[9007199254740993]');
  expect(rules.columnMasking?.card).toContain("SUBSTRING");

  const check = await fillIn(button(page, "Check a user"), { User: "reports" });
  await submit(check);
  await expectText(check).toMatch(/SELECT allowed.*UPDATE denied/);
  await screenshot(page, "explain");
  await button(check, "Done").click();

  for (const kind of ["filter", "mask"]) await act(button(row(page, "Row filters and masks", kind), "Remove"));
  expect(await authorize()).toEqual({});
  for (const name of ["Grants", "Column grants"]) await act(button(table(page, name), "Revoke"));
  await expect(authorize()).rejects.toMatchObject({ status: 403 });

  await page.getByRole("link", { name: "Audit log" }).click();
  await row(page, "Audit log", "revokePermission").first().waitFor();
  await screenshot(page, "audit");
  await page.getByLabel("Actor").fill("reports");
  await page.getByLabel("Outcome").selectOption("refused");
  await button(page, "Apply").click();
  await expectText(table(page, "Audit log").locator("tbody code")).toBe("authTableQuery");
  await button(page, "Details").click();
  await expectText(page.getByRole("dialog")).toContain("Actor reports");
  await screenshot(page, "audit-entry");

  await visit(page, "/users/reports");
  await act(button(row(page, "Tokens", "Dashboards"), "Revoke"));
  await expect(authorize()).rejects.toMatchObject({ status: 401 });
  await act(button(page, "Drop"), { "Type “reports” to confirm": "reports" });
  await expect(admin.call("getUser", { path: { name: "reports" } })).rejects.toMatchObject({ status: 404 });
});

test("a restricted user sees only what was granted, and is told why an action is refused", async () => {
  const token = await newUser("intern");
  const resource = { type: "TABLE", database: "sales", table: "customers" } as const;
  await admin.call("grantPermission", {
    path: { prefix: "default" },
    body: { resource, access: "SELECT", principal: "user:intern" },
  });

  const page = await signedIn("/", token);
  await act(button(page, "Open by name"), { Name: "default" });
  await expectText(table(page, "Databases").locator("tbody")).toBe("default sales");
  expect(await page.getByRole("link", { name: "Audit log" }).count()).toBe(0);
  await link(page, "sales").click();
  await expectText(table(page, "Tables").locator("tbody a")).toBe("customers");
  await link(page, "customers").click();
  await expectText(section(page, "Health")).toContain("Nothing needs attention");

  expect(await button(page, "Drop").count()).toBe(0);
  await link(page, "Access").click();
  await expectText(section(page, "Owner and your access")).toMatch(/takes GRANT.*Owner user:admin You hold SELECT$/);
  await expectText(page.getByRole("main")).toContain("only the file system guards them");
  for (const name of ["Grant", "Change owner", "Check a user", "Turn on"])
    expect(await button(page, name).count()).toBe(0);
  await screenshot(page, "own-access");
  for (const path of [`${SALES}/tables/orders`, "/audit"]) {
    await visit(page, path);
    await expectText(page.getByRole("alert")).toContain("You do not have access");
  }

  await page.getByRole("link", { name: "intern" }).click();
  await heading(page, "intern").waitFor();
  const key = await fillIn(button(page, "New access key"));
  await submit(key);
  await expectText(key.locator("pre")).toContain("dlf.access-key-secret=");
  expect((await admin.call("listAccessKeys", { path: { name: "intern" } })).accessKeys).toHaveLength(1);
});
