import { copyFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  act,
  admin,
  button,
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
} from "./browser.ts";
import { usePypaimon } from "./engine.ts";
import { useDatabase } from "./scratch-database.ts";

useBrowser();
const pypaimon = usePypaimon();
const { address, tablePath } = useDatabase("timeline");

const snapshot = (page: Page, id: number) => table(page, "Snapshots").locator(`tr:has(strong:text-is("${id}"))`);
const typed = (name: string) => ({ [`Type “${name}” to confirm`]: name });
const alter = (name: string, ...changes) => admin.call("alterTable", { path: tablePath(name), body: { changes } });
const drop = (...fieldNames: string[]) => ({ action: "dropColumn", fieldNames });
const add = (...fieldNames: string[]) => ({ action: "addColumn", fieldNames, dataType: "STRING" });
const rename = (newName: string, ...fieldNames: string[]) => ({ action: "renameColumn", fieldNames, newName });
const tag = (name: string, tagName: string, snapshotId: number) =>
  admin.call("createTag", { path: tablePath(name), body: { tagName, snapshotId } });
const head = async (name: string) =>
  (await admin.call("getLatestSnapshot", { path: tablePath(name) })).snapshot.snapshot.id;

test("a rollback says that a dropped column stays dropped, and restores it with its values if asked", async () => {
  const rows = [{ id: 1, city: "Oslo", card: "4000", address: { street: "Kaigata", zip: "0150" } }];
  await pypaimon.create("timeline.people", rows, { primary_keys: ["id"], options: { bucket: "1" } });
  await alter("people", drop("city"), drop("address", "zip"), rename("card_number", "card"), add("note"));
  await pypaimon.write("timeline.people", [{ id: 2, note: "later" }]);

  const page = await signedIn(`${address}/tables/people/snapshots`);
  const dialog = await fillIn(button(snapshot(page, 1), "Roll back"), typed("people"));
  await expectText(dialog).toContain(
    "the newer column note stays; city stays dropped; card stays renamed to card_number; address.zip stays dropped.",
  );
  await screenshot(page, "rollback-columns");
  await dialog.getByLabel("Also restore the columns of snapshot 1").check();
  await expectText(dialog).toContain("drops the column note; brings back city with its values");
  await complete(dialog);
  await expectText(page.locator(".toasts")).toBe("Rolled back to snapshot 1, and restored its columns.");
  expect(await pypaimon.read("timeline.people")).toEqual(rows);

  const next = { ...rows[0], id: 3, city: "Bergen" };
  await pypaimon.write("timeline.people", [next]);
  expect(await pypaimon.read("timeline.people")).toEqual([...rows, next]);
});

test("columns that a rollback left are restored afterwards, by someone who may alter the table", async () => {
  const rows = [{ id: 1, city: "Oslo" }];
  await pypaimon.create("timeline.cities", rows);
  await alter("cities", drop("city"));
  await alter("cities", add("city"));
  await pypaimon.write("timeline.cities", [{ id: 2, city: "Bergen" }]);
  const token = await newUser("rewinder");
  const resource = { type: "TABLE", database: "timeline", table: "cities" } as const;
  const body = { resource, access: "UPDATE", principal: "user:rewinder" } as const;
  await admin.call("grantPermission", { path: { prefix: "default" }, body });

  const writer = await signedIn(`${address}/tables/cities/snapshots`, token);
  const dialog = await fillIn(button(snapshot(writer, 1), "Roll back"), typed("cities"));
  await expectText(dialog).toContain("Restoring them takes ALTER");
  await complete(dialog);
  await expectText(writer.locator(".toasts")).toContain("kept the newer columns");
  expect(await pypaimon.read("timeline.cities")).toEqual([{ id: 1, city: null }]);

  const page = await signedIn(`${address}/tables/cities/snapshots`);
  await act(button(snapshot(page, 1), "Restore columns"), typed("cities"));
  expect(await pypaimon.read("timeline.cities")).toEqual(rows);
  expect(await button(page, "Restore columns").count()).toBe(0);
});

test("when the table moves under a rollback, it shows the new loss and asks again", async () => {
  const commit = (id: number) => pypaimon.write("timeline.busy", [{ id }]);
  await pypaimon.create("timeline.busy", [{ id: 1 }]);
  await commit(2);
  const page = await signedIn(`${address}/tables/busy/snapshots`);
  const dialog = await fillIn(button(snapshot(page, 1), "Roll back"), typed("busy"));
  const confirmation = dialog.getByRole("textbox");
  await expectText(dialog).toContain("discards 1 snapshot up to snapshot 2");

  await commit(3);
  await page.clock.setFixedTime(Date.now() + 60_000);
  await page.evaluate(`dispatchEvent(new Event("visibilitychange"))`);
  await snapshot(page, 3).waitFor();
  expect(await dialog.innerText()).toContain("up to snapshot 2");
  await submit(dialog);
  await expectText(dialog.getByRole("alert")).toContain("its latest snapshot is now 3, not 2. Nothing has been done.");
  await expectText(dialog).toContain("discards 2 snapshots up to snapshot 3");
  expect([await confirmation.inputValue(), await button(dialog, "Roll back").isDisabled()]).toEqual(["", true]);
  await screenshot(page, "rollback-moved");

  // This one lands after the console's last look, so only the server can notice it.
  await page.route("**/v1/default/**/rollback", (route) => tag("busy", "late", 3).then(() => route.continue()), {
    times: 1,
  });
  await confirmation.fill("busy");
  await submit(dialog);
  await expectText(dialog).toMatch(/It deletes 1 tag: late\..*tags or consumers have changed/);
  expect([await confirmation.inputValue(), await head("busy")]).toEqual(["", 3]);
  await confirmation.fill("busy");
  await complete(dialog);
  expect(await pypaimon.read("timeline.busy")).toEqual([{ id: 1 }]);
});

test("a fast-forward, and the deletion of a branch or tag, ask again when their subject moves", async () => {
  const path = tablePath("forked");
  await pypaimon.create("timeline.forked", [{ id: 1 }]);
  await tag("forked", "base", 1);
  await admin.call("createBranch", { path, body: { branch: "fix", fromTag: "base" } });
  await alter("forked", add("note"));
  const page = await signedIn(`${address}/tables/forked/branches`);

  const forward = await fillIn(button(row(page, "Branches", "fix"), "Fast-forward"), typed("forked"));
  await expectText(forward).toContain("Taking the branch's schema drops the column note.");
  await pypaimon.write("timeline.forked$branch_fix", [{ id: 2 }]);
  await submit(forward);
  await expectText(forward.getByRole("alert")).toContain("would now lead to snapshot 2, not 1");
  await forward.getByRole("textbox").fill("forked");
  await complete(forward);
  expect(await pypaimon.read("timeline.forked")).toEqual([{ id: 1 }, { id: 2 }]);

  const dropping = await fillIn(button(row(page, "Branches", "fix"), "Drop"), typed("fix"));
  await expectText(dropping).toContain("up to snapshot 2");
  await pypaimon.write("timeline.forked$branch_fix", [{ id: 3 }]);
  await submit(dropping);
  await expectText(dropping).toMatch(/up to snapshot 3.*snapshots have changed/);
  await button(dropping, "Cancel").click();

  const deleting = await fillIn(button(row(page, "Tags", "base"), "Delete"));
  await expectText(deleting).toContain("It keeps snapshot 1.");
  await admin.call("deleteTag", { path: { ...path, tag: "base" } });
  await tag("forked", "base", 2);
  await submit(deleting);
  await expectText(deleting).toMatch(/It keeps snapshot 2\..*has been moved/);
  expect((await admin.call("listTags", { path })).tags).toEqual(["base"]);
});

test("a tag is kept for the unit beside its number, and snapshots show their tags, however many", async () => {
  const path = tablePath("tagged");
  await pypaimon.create("timeline.tagged", [{ id: 1 }]);
  await pypaimon.write("timeline.tagged", [{ id: 2 }]);
  await tag("tagged", "hourly", 1);
  const { path: location } = await admin.call("getTable", { path });
  const tags = `${location.startsWith("file:") ? fileURLToPath(location) : location}/tag`;
  // More than a page of them, as an engine's automatic tagging leaves.
  for (let hour = 0; hour < 1_100; hour++) await copyFile(`${tags}/tag-hourly`, `${tags}/tag-hourly-${hour}`);

  const page = await signedIn(`${address}/tables/tagged/snapshots`);
  const kept = async (tag: string) => (await admin.call("getTag", { path: { ...path, tag } })).tagTimeRetained;
  const dialog = await fillIn(button(snapshot(page, 2), "Tag"), { Name: "week", "Keep for": "0" });
  await submit(dialog);
  expect(await dialog.locator("input:invalid").count()).toBe(1);
  await dialog.getByLabel("Keep for").fill("7");
  await dialog.getByLabel("Keep for").hover();
  await page.mouse.wheel(0, 120);
  await screenshot(page, "tag-dialog");
  await complete(dialog);
  await act(button(snapshot(page, 2), "Tag"), { Name: "shift", "Keep for": "8", Unit: "hours" });
  await act(button(snapshot(page, 2), "Tag"), { Name: "release" });
  expect(await Promise.all(["week", "shift", "release"].map(kept))).toEqual(["PT168H", "PT8H", undefined]);

  await expectText(snapshot(page, 2).locator(".tag-names")).toBe("release shift week");
  await expectText(snapshot(page, 1).locator(".tag-names")).toBe("hourly hourly-0 hourly-1 1,098 more");
  await screenshot(page, "snapshot-tags", section(page, "Snapshots"));
  await button(snapshot(page, 1), "1,098 more").click();
  await snapshot(page, 1).getByText("hourly-999", { exact: true }).waitFor();
});

test("schema history tells a rename from a drop and an add, in nested fields too", async () => {
  await pypaimon.create("timeline.evolved", [{ id: 1, card: "4000", address: { city: "Oslo", zip: "0150" } }]);
  await alter("evolved", rename("card_number", "card"), rename("town", "address", "city"));
  await alter("evolved", drop("card_number"), add("card"), drop("address", "zip"), add("address", "postcode"));
  const page = await signedIn(`${address}/tables/evolved`);
  await link(page, "Schema history").click();
  await expectText(section(page, "Schema 1").getByRole("listitem")).toBe(
    "column renamed card → card_number column renamed address.city → address.town",
  );
  await expectText(section(page, "Schema 2").getByRole("listitem")).toBe(
    "column dropped card_number STRING column dropped address.zip STRING column added address.postcode STRING column added card STRING",
  );
  await screenshot(page, "schema-renames");
});
