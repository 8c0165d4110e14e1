import { expect, onTestFinished, test } from "vitest";
import { pruneDeliveries } from "../../../src/catalog/webhooks/expire.ts";
import { deliveries } from "../../../src/db/schema/webhooks.ts";
import { readConsoleFile } from "../../../src/runtime/console-files.ts";
import { isSigned, newReceiver, push } from "../../events/support.ts";
import { ADMIN_TOKEN, startServer } from "../../support/server.ts";
import { added, newTable, snapshot } from "../../support/tables.ts";
import {
  act,
  admin,
  button,
  expectText,
  fillIn,
  heading,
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
import { useDatabase } from "./scratch-database.ts";

useBrowser();

const FIELDS = [
  { id: 0, name: "id", type: "BIGINT" },
  { id: 1, name: "day", type: "DATE" },
];

const kiosk = useDatabase("kiosk");

async function newDailyTable(object: string) {
  const path = kiosk.tablePath(object);
  const schema = { fields: FIELDS, partitionKeys: ["day"] };
  await admin.call("createTable", { path, body: { identifier: { database: "kiosk", object }, schema } });
  const { id: tableId } = await admin.call("getTable", { path });
  let head: ReturnType<typeof snapshot> | undefined;
  async function commit() {
    const next = snapshot((head?.id ?? 0) + 1);
    const body = { tableId, baseSnapshotUuid: head?.uuid, snapshot: next, statistics: [added({ day: "20514" }, 12)] };
    await admin.call("commitTable", { path, body });
    head = next;
  }
  return { path, commit };
}

test("a reader sees the events of their table and no other, on its page and the catalog's", async () => {
  await newDailyTable("payroll");
  const { path, commit } = await newDailyTable("orders");
  await commit();
  const changes = [{ action: "renameColumn", fieldNames: ["id"], newName: "order_id" }];
  await admin.call("alterTable", { path, body: { changes } });
  await admin.call("markPartitionsDone", { path, body: { specs: [{ day: "20514" }] } });
  const token = await newUser("follower");
  onTestFinished(() => admin.call("dropUser", { path: { name: "follower" } }));
  const resource = { type: "TABLE", database: "kiosk", table: "orders" };
  await admin.call("grantPermission", { path, body: { resource, access: "SELECT", principal: "user:follower" } });

  const page = await signedIn(`${kiosk.address}/tables/orders`, token);
  await link(page, "Events").click();
  const events = table(page, "Events");
  await expectText(events).toMatch(
    /Marked day=2026-03-02 done.*renamed column id to order_id.*Committed snapshot 1, APPEND, \+120 records in day=2026-03-02.*Created the table/,
  );
  await screenshot(page, "events-table");
  await button(row(page, "Events", "partition.done"), "Details").click();
  await expectText(page.getByRole("dialog")).toContain('"name": "day=20514"');
  await screenshot(page, "events-details");

  await visit(page, "/catalogs/default/events");
  await expectText(events).toContain("kiosk.orders");
  await expectText(events).not.toContain("payroll");
  await screenshot(page, "events-catalog");
  await page.getByLabel("Database", { exact: true }).fill("kiosk");
  await page.getByLabel("Type").selectOption("table.altered");
  await button(page, "Apply").click();
  await expect.poll(() => events.getByRole("row").count()).toBe(2);
  await page.reload();
  await link(page, "kiosk.orders").click();
  await heading(page, "orders").waitFor();
  expect(await page.getByRole("link", { name: "Webhooks" }).count()).toBe(0);
});

test("an administrator adds a webhook, sees why it fails, and skips, resends, pauses and replays", async () => {
  const { commit } = await newDailyTable("returns");
  const receiver = await newReceiver((event) => (event.data.snapshotId === 1 ? 422 : 204));
  const taken = () => expect.poll(() => receiver.taken.flatMap((event) => event.data.snapshotId ?? []));
  const page = await signedIn("/webhooks");
  const form = await fillIn(button(page, "Add webhook"), {
    Name: "reports",
    Address: "jobs.example",
    Tables: "kiosk.returns",
  });
  await form.getByText("Types: all").click();
  await form.getByLabel("table.committed").check();
  await submit(form);
  await expectText(form.getByRole("alert")).toContain("must have the form");
  await form.getByLabel("Address").fill(receiver.url);
  await screenshot(page, "webhook-form");
  await submit(form);
  const secret = await form.locator("pre").innerText();
  await screenshot(page, "webhook-secret");
  await button(form, "Done").click();

  await commit();
  await commit();
  await expectText(row(page, "Webhooks", "reports")).toMatch(
    /failing The receiver answered 422\. 2 table\.committed of kiosk\.returns/,
  );
  await screenshot(page, "webhooks");
  await link(page, "reports").click();
  const first = row(page, "Deliveries", "1");
  await expectText(first).toMatch(/Committed snapshot 1.*failing.*answered 422.*Next attempt/);
  await expectText(page.getByRole("main")).not.toContain(secret);
  await screenshot(page, "webhook");
  await button(first, "Details").click();
  await expectText(table(page, "Attempts")).toContain("The receiver answered 422.");
  await screenshot(page, "webhook-delivery");
  await button(page, "Close").click();

  await act(button(first, "Skip"));
  await taken().toEqual([2]);
  await act(button(page, "Pause"));
  receiver.answer = () => 204;
  await act(button(first, "Resend"));
  await expectText(row(page, "Deliveries", "3")).toContain("pending");
  await act(button(page, "Resume"));
  await taken().toEqual([2, 1]);
  await act(button(page, "Replay"), { "From (UTC)": "2020-01-01T00:00" });
  await taken().toEqual([2, 1, 1, 2]);
  expect(receiver.requests.filter((request) => !isSigned(request, secret))).toEqual([]);

  await act(button(page, "Change"), { "Bearer token": "s3cret" });
  const replacing = await fillIn(button(page, "Replace secret"));
  await submit(replacing);
  const replaced = await replacing.locator("pre").innerText();
  await button(replacing, "Done").click();
  await act(button(page, "Test"));
  const tested = receiver.requests.at(-1);
  expect([isSigned(tested, secret), isSigned(tested, replaced)]).toEqual([false, true]);
  expect(tested.headers.authorization).toBe("Bearer s3cret");
  await expectText(section(page, "Settings")).toContain("table.committed of kiosk.returns in every catalog");

  await act(button(page, "Remove"));
  await page.getByText("There are no webhooks").waitFor();
});

test("events that have expired are plain to see, until a replay from the time that it offers", async () => {
  // A server in this process, whose deliveries can be aged.
  const server = await startServer();
  onTestFinished(server.close);
  const { url, services } = await server.replica({}, { console: { read: readConsoleFile } });
  const receiver = await newReceiver(() => 503);
  await server.admin.call("saveWebhook", { path: { name: "asleep" }, body: { url: receiver.url } });
  await newTable(server);
  await push(server);
  await services.db.update(deliveries).set({ queuedAt: 0 });
  await pruneDeliveries(services);

  const page = await signedIn("/webhooks", ADMIN_TOKEN, "Asia/Kolkata", url);
  await expectText(row(page, "Webhooks", "asleep")).toContain("2 expired");
  await link(page, "asleep").click();
  await expectText(page.getByRole("alert")).toContain("2 events expired undelivered, the oldest from");
  await screenshot(page, "webhook-expired");
  await act(button(page, "Replay"));
  await expectText(page.getByRole("main")).not.toContain("expired");
  receiver.answer = () => 204;
  await server.admin.call("resumeWebhook", { path: { name: "asleep" } });
  await push(server);
  expect(receiver.taken.map((event) => event.type).sort()).toEqual(["database.created", "table.created"]);
});
