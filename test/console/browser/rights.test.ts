import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { leaf } from "../../paimon/predicate/nodes.ts";
import { added, FIELDS, snapshot } from "../../support/tables.ts";
import {
  act,
  admin,
  button,
  complete,
  expectText,
  fillIn,
  heading,
  link,
  newUser,
  purge,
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

const database = "rights";
const path = { prefix: "default", catalog: "default", database, table: "events" };
const DATABASE = `/catalogs/default/databases/${database}`;
const EVENTS = `${DATABASE}/tables/events`;
const ON_TABLE = { type: "TABLE", database, table: "events" };
const ON_DATABASE = { type: "DATABASE", database };

function createTable(object) {
  const schema = { fields: FIELDS, partitionKeys: ["dt"], options: { "query-auth.enabled": "true" } };
  return admin.call("createTable", { path, body: { identifier: { database, object }, schema } });
}

beforeAll(async () => {
  await admin.call("createDatabase", { path, body: { name: database } });
  await createTable("events");
  let baseSnapshotUuid = null;
  for (const next of [snapshot(1), snapshot(2)]) {
    const body = { baseSnapshotUuid, snapshot: next, statistics: [added({ dt: "hidden-day" })] };
    await admin.call("commitTable", { path, body });
    baseSnapshotUuid = next.uuid;
  }
  await admin.call("createTag", { path, body: { tagName: "v1", snapshotId: 1 } });
  await admin.call("createBranch", { path, body: { branch: "dev" } });
  await admin.call("resetConsumer", { path, body: { consumerId: "job", nextSnapshotId: 1 } });
  const label = { entityType: "TABLE", entityName: `${database}.events`, key: "tier", value: "gold" };
  await admin.call("upsertLabel", { path, body: label });
  // Its snapshots have no manifests, which doctor would report in other files' tests, also from the trash.
  return async () => {
    const { id } = await admin.call("getDatabase", { path });
    await admin.call("dropDatabase", { path });
    await purge(id);
  };
});

const grant = (name, resource, access) =>
  admin.call("grantPermission", { path, body: { resource, access, principal: `user:${name}` } });

/** The buttons that the viewer finds on each screen about the table, once its last part has loaded. */
async function offers(page: Page) {
  const screens = [
    ["/catalogs/default", link(page, database)],
    [`${DATABASE}/details`, section(page, "Options")],
    [EVENTS, row(page, "Labels", "tier")],
    [`${EVENTS}/snapshots`, table(page, "Snapshots")],
    [`${EVENTS}/branches`, row(page, "Tags", "v1"), row(page, "Branches", "dev")],
    [`${EVENTS}/consumers`, row(page, "Consumers", "job")],
  ] as const;
  const found = new Set<string>();
  for (const [address, ...parts] of screens) {
    await visit(page, address);
    for (const part of parts) await part.waitFor();
    for (const name of await page.getByRole("main").getByRole("button").allInnerTexts()) found.add(name.trim());
  }
  found.delete("Copy");
  return [...found].sort();
}

const WRITING = ["Delete", "Move", "New tag", "Roll back", "Tag"];
const OWNING = ["Add label", "Branch", "Drop", "Fast-forward", "New branch", "Remove"];

test("a reader is offered no action, a writer those that UPDATE allows, and an owner all on the table", async () => {
  const page = await signedIn("/", await newUser("rising"));
  await grant("rising", ON_TABLE, "SELECT");
  expect(await offers(page)).toEqual([]);
  const { entries } = await admin.call("listAuditEntries", { query: { actor: "rising", outcome: "refused" } });
  expect(entries).toEqual([]);

  await grant("rising", ON_TABLE, "UPDATE");
  expect(await offers(page)).toEqual(WRITING);
  await admin.call("setOwner", { path, body: { resource: ON_TABLE, owner: "user:rising" } });
  expect(await offers(page)).toEqual([...WRITING, ...OWNING].sort());
});

test("an action whose right has gone since the page was loaded says why it is refused", async () => {
  const token = await newUser("demoted");
  await grant("demoted", ON_TABLE, "DROP");
  const page = await signedIn(EVENTS, token);
  const drop = await fillIn(button(page, "Drop"), { "Type “events” to confirm": "events" });
  await grant("demoted", ON_TABLE, "SELECT");
  await admin.call("revokePermission", {
    path,
    body: { resource: ON_TABLE, access: "DROP", principal: "user:demoted" },
  });
  await submit(drop);
  await expectText(drop.getByRole("alert")).toContain("DROP");
});

test("an owner is promised a restore only if they can make it, and then makes it", async () => {
  const token = await newUser("keeper");
  await createTable("kept");
  await admin.call("setOwner", { path, body: { resource: { ...ON_TABLE, table: "kept" }, owner: "user:keeper" } });
  const page = await signedIn(`${DATABASE}/tables/kept`, token);
  await expectText(await fillIn(button(page, "Drop"))).toContain("which you lack");

  await grant("keeper", ON_DATABASE, "CREATETABLE");
  await page.reload();
  const drop = await fillIn(button(page, "Drop"), { "Type “kept” to confirm": "kept" });
  await expectText(drop).toContain("you can restore it");
  await complete(drop);
  await visit(page, "/catalogs/default/trash");
  await expectText(table(page, "Trash").getByRole("button")).toBe("Restore");
  await act(button(row(page, "Trash", "kept"), "Restore"));
  await page.getByText("Nothing that you may restore").waitFor();
  await visit(page, DATABASE);
  await link(page, "kept").waitFor();
});

test("a narrowed reader sees the definition, and is told once why there is no more", async () => {
  const token = await newUser("narrowed");
  await grant("narrowed", ON_TABLE, "SELECT");
  const rowFilter = { predicate: JSON.stringify(leaf("dt", "EQUAL", "2030")) };
  await admin.call("createPolicy", { path, body: { principal: "user:narrowed", rowFilter } });
  const page = await signedIn(EVENTS, token);
  for (const tab of ["/snapshots", "/branches", "/partitions", "/consumers", ""]) {
    await visit(page, EVENTS + tab);
    await row(page, "Columns", "dt").waitFor();
    expect(await page.getByText("you see only the table's definition").count()).toBe(1);
    expect(await page.getByRole("main").innerText()).not.toMatch(/Health|attention|hidden-day|gold/);
  }
  await expectText(page.getByRole("navigation", { name: "Sections" })).toBe("Overview Schema history Access Connect");
  await screenshot(page, "narrowed");
  await link(page, "Schema history").click();
  await section(page, "Schema 0").waitFor();
  const { entries } = await admin.call("listAuditEntries", { query: { actor: "narrowed", outcome: "refused" } });
  expect([entries, await page.getByRole("alert").count()]).toEqual([[], 0]);
});

test("an auditor reads who got what, and their link means the same instants in another zone", async () => {
  const token = await newUser("auditor");
  await admin.call("createRole", { body: { name: "auditors", privileges: ["AUDIT"] } });
  await admin.call("addRoleMember", { path: { name: "auditors", user: "auditor" } });
  await grant("auditor", ON_TABLE, "SELECT");
  const page = await signedIn("/", token, "Asia/Kolkata");
  const navigation = page.getByRole("navigation", { name: "Main" });
  await expectText(navigation).toContain("Users Roles Audit log");
  await navigation.getByRole("link", { name: "Audit log" }).click();
  await heading(page, "Audit log").waitFor();
  await page.getByLabel("Actor").fill(" user:admin ");
  await page.getByLabel("From (Asia/").fill("2020-01-01T05:30");
  await button(page, "Apply").click();
  await expect.poll(() => new URL(page.url()).searchParams.get("since")).toBe("2020-01-01T00:00:00Z");
  await expectText(table(page, "Audit log")).toMatch(/UTC\+05:30.*user:auditor got SELECT.*user:auditor joined/);
  await screenshot(page, "auditor");

  const colleague = await signedIn(`/audit${new URL(page.url()).search}`, token, "America/Lima");
  expect(await colleague.getByLabel("From (America/Lima)").inputValue()).toBe("2019-12-31T19:00");
  await expectText(table(colleague, "Audit log")).toContain("UTC-05:00");
});
