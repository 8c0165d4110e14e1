import { eq, sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LEASE_MS } from "../../src/catalog/webhooks/drain.ts";
import { webhooks } from "../../src/db/schema/webhooks.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { isSigned, newReceiver } from "../events/support.ts";
import { apiOf } from "../support/api.ts";
import { postgresUrl, testDatabase } from "../support/database.ts";
import { serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, SECRET_KEY } from "../support/server.ts";
import { newTable, openTable } from "../support/tables.ts";

const ON_DISK = { storeOf: () => diskStore() };
const NAMES = ["a", "b", "c", "d"];

/** Has Node itself put the process id into each request that a server sends. */
const NAME_THE_SENDER = `--import=data:text/javascript,${encodeURIComponent(`
  import { subscribe } from "node:diagnostics_channel";
  subscribe("undici:request:create", ({ request }) => request.addHeader("x-process", String(process.pid)));`)}`;

const isOpen = (request) => request.isOpen();
const eventually = (check) => vi.waitFor(check, 90_000);
const never = () => new Promise<number>(() => {});
const until = (condition) => vi.waitUntil(condition, { timeout: 90_000 });
const commitsOf = (events, name) => events.filter(({ data }) => data.name === name).map(({ data }) => data.snapshotId);

describe.runIf(postgresUrl)("webhooks on two server processes", () => {
  test("every commit arrives in its table's order, though the sender is killed and another receiver hangs", async () => {
    const database = await testDatabase();
    onTestFinished(database.close);
    const cwd = scratchDirectory();
    const secrets = { LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN, LAKEWARD_SECRET_KEY: SECRET_KEY };
    const start = () =>
      serve([], { cwd, env: { ...secrets, NODE_OPTIONS: NAME_THE_SENDER, LAKEWARD_DATABASE_URL: database.url } });
    const first = await start();
    const admin = apiOf(first.url, ADMIN_TOKEN).at({ database: "default" });
    for (const name of NAMES) await newTable(ON_DISK, {}, admin, name);
    const [hanging, flaky] = [await newReceiver(never), await newReceiver()];
    await admin.call("saveWebhook", { path: { name: "hanging" }, body: { url: hanging.url } });
    const filter = { types: ["table.committed"] };
    const { secret } = await admin.call("saveWebhook", { path: { name: "flaky" }, body: { url: flaky.url, filter } });

    const acknowledged = Object.fromEntries(NAMES.map((name) => [name, []]));
    async function commitThrough(...replicas) {
      for (const replica of replicas) {
        const commits = NAMES.map(async (name) => {
          const table = await openTable(ON_DISK, admin.via(replica).at({ table: name }));
          acknowledged[name].push((await table.commit()).snapshot.id);
        });
        await Promise.all(commits);
      }
    }
    const firstTaken = () =>
      Object.fromEntries(NAMES.map((name) => [name, [...new Set(commitsOf(flaky.taken, name))]]));
    const allTaken = () => expect.poll(firstTaken, { timeout: 90_000 }).toEqual(acknowledged);

    // One replica serves both, and commits that follow a request to the hanging receiver arrive before that one ends.
    await commitThrough(first);
    await eventually(async () => {
      const hung = await until(() => hanging.requests.findLast(isOpen));
      await commitThrough(first);
      await allTaken();
      expect(isOpen(hung)).toBe(true);
    });

    const replicas = [first, await start()];
    const sometimesFail = () => (flaky.requests.length % 7 === 0 ? 500 : 204);
    flaky.answer = sometimesFail;
    await commitThrough(...replicas, ...replicas);
    await allTaken();

    flaky.answer = never;
    await commitThrough(...replicas);
    const cutOff = await until(() => flaky.requests.findLast(isOpen));
    const sender = replicas.find(({ child }) => String(child.pid) === cutOff.headers["x-process"]);
    const survivor = replicas.find((replica) => replica !== sender);
    await sender.stop("SIGKILL");
    flaky.answer = sometimesFail;
    await commitThrough(survivor, survivor);
    // This saves the wait for the end of the dead sender's lease.
    const busyUntil = sql`${webhooks.busyUntil} - ${LEASE_MS}`;
    await database.db.update(webhooks).set({ busyUntil }).where(eq(webhooks.name, "flaky"));
    await allTaken();

    for (const name of NAMES) {
      const sent = commitsOf(
        flaky.requests.map(({ event }) => event),
        name,
      );
      expect(sent).toEqual(sent.toSorted((a, b) => a - b));
    }
    expect(flaky.taken).toContainEqual(cutOff.event);
    expect(flaky.requests.filter((request) => !isSigned(request, secret))).toEqual([]);
    const waiting = await admin.via(survivor).call("getWebhook", { path: { name: "hanging" } });
    expect(waiting.pending).toBeGreaterThanOrEqual(Object.values(acknowledged).flat().length);
  });
});
