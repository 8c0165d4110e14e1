import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../../scripts/services/postgres.ts";
import { admin, adminToken, expectText, link, SALES, screenshot, signedIn, uri, useBrowser } from "./browser.ts";

useBrowser();

/** The server on a port of its own, which can refuse connections as a stopped one does. */
async function stoppable() {
  const port = await freePort();
  const sockets = new Set<Socket>();
  const relay = createServer((near) => {
    const far = connect(Number(new URL(uri).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => near.destroy()));
    near.pipe(far).pipe(near);
  });
  const start = () => once(relay.listen(port, "127.0.0.1"), "listening");
  function stop() {
    relay.close();
    for (const socket of sockets) socket.destroy();
  }
  await start();
  onTestFinished(stop);
  return { site: `http://127.0.0.1:${port}`, start, stop };
}

test("a page left open says that the server is down and as of when its figures are, and recovers by itself", async () => {
  const server = await stoppable();
  const page = await signedIn(`${SALES}/tables/customers`, adminToken, "UTC", server.site);
  await page.clock.install({ time: "2031-05-06T07:08:00Z" });
  await page.reload();
  await page.locator(".recharts-line-curve").waitFor();
  const banner = page.getByRole("status", { name: "Connection" });
  expect(await banner.count()).toBe(0);

  server.stop();
  await page.clock.fastForward("20:00");
  await expectText(banner).toMatch(/^The server is unreachable\. What you see is as of 2031-05-06 07:08:\d\d UTC/);
  await expectText(page.locator(".totals")).toContain("Snapshot 2");
  await screenshot(page, "server-down");
  await link(page, "Branches and tags").click();
  await expectText(page.getByRole("alert")).toContain("got no reply");
  await expectText(banner).toContain("unreachable");

  const path = { prefix: "default", database: "sales", table: "customers" };
  await admin.call("createTag", { path, body: { tagName: "meanwhile" } });
  onTestFinished(() => admin.call("deleteTag", { path: { ...path, tag: "meanwhile" } }));
  await server.start();
  await page.getByText("meanwhile", { exact: true }).waitFor();
  await expectText(banner).toBe("");
  await expectText(page.getByRole("alert")).toBe("");
});

test("figures that the server fails to give again are marked as old until it does", async () => {
  const page = await signedIn(`${SALES}/tables/customers`);
  await page.clock.install();
  await page.reload();
  await expectText(page.locator(".totals")).toContain("Snapshot 2");
  const json = { code: 500, message: "Storage did not answer." };
  await page.route("**/customers/snapshot", (route) => route.fulfill({ status: 500, json }));
  await page.clock.fastForward("01:00");
  await page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))");
  const banner = page.getByRole("status", { name: "Connection" });
  await expectText(banner).toMatch(
    /^This page could not be refreshed\. Storage did not answer\. What you see is as of/,
  );
  await page.unrouteAll();
  await page.clock.fastForward("00:05");
  await expectText(banner).toBe("");
});
