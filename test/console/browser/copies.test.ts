import type { Locator } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { readConsoleFile } from "../../../src/runtime/console-files.ts";
import { grant, resourceAt } from "../../access/grants.ts";
import { ageCopies, copiedTable, row, settle, sourceTable, sweepCopies, useCopyServer } from "../../copies/setup.ts";
import { ADMIN_TOKEN } from "../../support/server.ts";
import { newRole, newUser, trustedToken } from "../../support/users.ts";
import {
  act,
  addRule,
  button,
  complete,
  expectText,
  fillIn,
  link,
  screenshot,
  section,
  signedIn,
  submit,
  table,
  useBrowser,
} from "./browser.ts";

// These tests have a server of their own, whose engine and sweep they control.

useBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const COPIES = "Protected copies";

const { server, engine } = useCopyServer();
let site: string;

beforeAll(async () => {
  site = (await server.replica({}, { console: { read: readConsoleFile } })).url;
});

const open = ({ path }, tab, token = ADMIN_TOKEN) =>
  signedIn(`/catalogs/default/databases/${path.database}/tables/${path.table}${tab}`, token, "UTC", site);
const settingsOf = async (source) => (await source.call("getProtectedCopies")).settings;
const refusalsOf = async ({ name }) =>
  (await server.admin.call("listAuditEntries", { query: { actor: name, outcome: "refused" } })).entries;

function expectSwept(locator: Locator) {
  return expect.poll(async () => {
    await sweepCopies(server);
    return (await locator.allInnerTexts()).join(" ").replaceAll(/\s+/g, " ");
  });
}

test("an owner is offered copies with a rule, sees them built, changes them and turns them off", async () => {
  const source = await sourceTable(server);
  await source.append([row(1), row(101)]);
  const [owner, reader] = [await newUser(server), await source.reader()];
  const { principal } = await newRole(server, [reader], "analysts");
  await source.call("setOwner", { body: { resource: resourceAt(source, "TABLE"), owner: owner.principal } });
  const page = await open(source, "/access", owner.token);
  await expectText(section(page, COPIES)).toContain("No rule binds a reader yet");

  await addRule(button(page, "Add filter"), { Principal: principal, Operator: "<", Value: "100" });
  expect(await settingsOf(source)).toBeUndefined();
  await expectText(section(page, COPIES)).toMatch(/stores 1 copy, at most about 100 B.*1 reader filter id < 100$/);
  await screenshot(page, "copies-off", section(page, COPIES));

  const fields = { Principal: principal, Column: "name", "Sees instead": "A fixed text", Text: MARKUP };
  await submit(await fillIn(button(page, "Add mask"), fields));
  const offer = page.getByRole("dialog", { name: "Turn on protected copies?" });
  await expectText(offer).toMatch(
    /The rule is stored.*stores 1 copy.*filter id < 100 mask name → CONCAT\('<img.*memory/,
  );
  await screenshot(page, "copies-offer");
  await offer.getByLabel("Maximum age").fill("5");
  await complete(offer);
  expect(await settingsOf(source)).toEqual({ maxAgeSeconds: 300, engine: "memory" });
  await expectText(table(page, COPIES)).toContain("building");
  await expectSwept(table(page, COPIES)).toMatch(/current .* up to date .*B 1 row$/);

  await act(button(section(page, "Column grants"), "Grant"), { Principal: principal, id: true, name: true });
  await expectText(section(page, COPIES)).toContain("1 reader must wait until their copy is ready.");
  await expectSwept(table(page, COPIES)).toMatch(/current .*hidden dt, ssn/);
  await expectText(section(page, COPIES)).not.toContain("must wait");

  const tooLong = await fillIn(button(section(page, COPIES), "Change"), { "Maximum age": "366", Unit: "days" });
  await submit(tooLong);
  await expectText(tooLong.getByRole("alert")).toContain("at most 365 days");
  await tooLong.getByLabel("Maximum age").fill("2");
  await complete(tooLong);
  await expectText(section(page, COPIES)).toContain("Maximum age 2 days");
  await link(page, "Maintenance").click();
  await expectText(table(page, "Jobs")).toMatch(/Refresh protected copy .* succeeded/);
  await screenshot(page, "copies-jobs");
  await link(page, "Access").click();

  const off = await fillIn(button(page, "Turn off"));
  await expectText(off).toContain("1 reader will be refused");
  await complete(off);
  await expect(reader.rows()).rejects.toMatchObject({ status: 403 });
  await act(button(page, "Turn on"));
  expect(await settingsOf(source)).toMatchObject({ maxAgeSeconds: 900 });
  expect(await refusalsOf(owner)).toEqual([]);
});

test("the section says why a copy is too old or cannot be made, and a form warns of the second", async () => {
  const { table: source, reader } = await copiedTable(server);
  const other = await source.reader();
  await source.mask(await newRole(server, [other]), "name", "NULL");
  await settle(server);
  engine.instead = () => Promise.reject(new Error(`No space left on ${MARKUP}`));
  await source.append([row(3)]);
  await settle(server);
  await ageCopies(server, 3_600_000);

  const page = await open(source, "/access");
  const add = await fillIn(button(page, "Add mask"), { Principal: other.principal, Column: "name" });
  await submit(add);
  await expectText(add.getByRole("alert")).toContain("No copy can be made for 1 reader");
  await button(add, "Done").click();
  await expectText(table(page, COPIES)).toMatch(
    new RegExp(`1 reader: ${reader.name}.*too old.*No space left on <img.*1 hour behind`),
  );
  await expectText(table(page, COPIES)).toMatch(/impossible The rules cannot be applied/);
  await screenshot(page, "copies-trouble", section(page, COPIES));
});

test("a narrowed reader gets the page of their copy, and nothing that would be refused", async () => {
  const { table: source, reader } = await copiedTable(server);
  await source.append([row(3)]);
  await settle(server);
  await grant(source, "TABLE", "UPDATE", reader);
  const page = await open(source, "", reader.token);
  const main = page.getByRole("main");
  await expectText(main).toMatch(/you are given a protected copy.*Rows 3 .*Iceberg Status readable/);
  await expectText(table(page, "Columns")).not.toContain("ssn");
  await screenshot(page, "copy-overview");
  const tabs = [
    ["Preview", table(page, "Rows"), /1 \*\*\* a/],
    ["Snapshots", table(page, "Snapshots"), /latest/],
    ["Schema history", section(page, "Schema 0"), /name/],
    ["Partitions", table(page, "Partitions"), /dt=b .* 1 1/],
    ["Access", section(page, "Owner and your access"), /SELECT, UPDATE/],
    ["Connect", section(page, "Connect an engine"), /YOUR_TOKEN/],
  ] as const;
  await expectText(page.getByRole("navigation", { name: "Sections" })).toBe(
    ["Overview", ...tabs.map(([name]) => name)].join(" "),
  );
  for (const [name, part, text] of tabs) {
    await link(page, name).click();
    await expectText(part).toMatch(text);
    expect(await main.innerText()).not.toMatch(/ssn|secret|Roll back|\bTag\b/);
    await screenshot(page, `copy-${name.toLowerCase().replace(" ", "-")}`);
  }
  expect([await refusalsOf(reader), await page.getByLabel("Branch").count()]).toEqual([[], 0]);
});

test("a reader with only a column grant waits calmly for their copy, which appears by itself", async () => {
  const { table: source } = await copiedTable(server);
  const reader = await newUser(server);
  await source.hide(reader, "name", "ssn");
  const page = await open(source, "", reader.token);
  await expectText(page.getByRole("main")).toMatch(/Your copy is not ready.*is being made.*Columns/);
  expect(await page.getByRole("alert").count()).toBe(0);
  expect(await page.getByRole("main").innerText()).not.toContain("denied");
  await screenshot(page, "copy-waiting");
  await link(page, "Preview").click();
  await page.getByText("Your copy is not ready").waitFor();
  await expectSwept(table(page, "Rows")).toMatch(/^id dt .*101 a/);
  expect(await refusalsOf(reader)).toEqual([]);
});

test("a trusted credential gets the table's own page, and is told that its preview is of a copy", async () => {
  const { table: source, reader } = await copiedTable(server);
  const page = await open(source, "", await trustedToken(server, reader));
  await expectText(page.getByRole("main")).toMatch(/Branches and tags.*Rows 4 .*Your copy gives/);
  await link(page, "Preview").click();
  await expectText(section(page, "Preview")).toMatch(/from a protected copy.*2 rows/);
  await source.mask(reader, "dt", "NULL");
  await button(page, "Read again").click();
  await expectText(section(page, "Preview")).toContain("Your copy is not ready");
  expect(await page.getByRole("alert").count()).toBe(0);
});
