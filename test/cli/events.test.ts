import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { auditText } from "../../src/client/audit-text.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { isSigned, newReceiver, push } from "../events/support.ts";
import { apiOf } from "../support/api.ts";
import { launch, run, serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";

const server = useServer();
const SECRET = `whsec_${btoa("a-signing-secret-for-the-tests")}`;
const DAILY = {
  fields: [
    { id: 0, name: "id", type: "INT" },
    { id: 1, name: "day", type: "DATE" },
  ],
  partitionKeys: ["day"],
};

const options = (env = {}) => ({
  cwd: server.directory,
  env: { LAKEWARD_URI: server.url, LAKEWARD_TOKEN: ADMIN_TOKEN, ...env },
});
const lakeward = (words, env = {}) => run(words.split(" "), options(env));
const snapshotsIn = ({ stdout }) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line).data.snapshotId);

it("shows the latest events in words, and gives a script each event once through its cursor file", async () => {
  const table = await newTable(server, DAILY, await newDatabase(server.admin, "sales"), "orders");
  for (const files of [1, 12]) await table.commit([added({ day: "20514" }, files)]);
  const latest = await lakeward("events sales.orders --limit 1");
  expect(latest.stdout).toMatch(
    /^TIME .*\n\S+Z +sales\.orders +table\.committed +admin +Committed snapshot 2, APPEND, \+120 records in day=2026-03-02\n$/,
  );

  const script = "events sales --type table.committed,tag.* --cursor-file place --since 1h --json";
  expect(snapshotsIn(await lakeward(`${script} --limit 1`))).toEqual([1]);
  await table.commit();

  // What could not be written is given again.
  const unread = await launch(script.split(" "), options());
  unread.child.stdout.destroy();
  await unread.ended;
  // Once there is a cursor, no time cuts events off.
  expect(snapshotsIn(await lakeward(script.replace("1h", "0s")))).toEqual([2, 3]);
  const kept = readFileSync(join(server.directory, "place"), "utf8").trim();
  expect((await server.admin.call("listEvents", { query: { cursor: kept } })).events).toEqual([]);

  writeFileSync(join(server.directory, "place"), "");
  expect(await lakeward(script)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("is empty") });
});

it("follows a local server through a kill and a restart, and misses and repeats nothing", async () => {
  const local = { cwd: scratchDirectory(), env: { LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN } };
  const first = await serve([], local);
  const table = await newTable({ storeOf: diskStore }, {}, apiOf(first.url, ADMIN_TOKEN));
  await table.commit();
  const { output } = await launch("events --type table.committed --follow --json".split(" "), local);
  const until = (condition) => vi.waitUntil(condition, { timeout: 60_000 });
  await until(() => output.stdout);

  await first.stop("SIGKILL");
  await until(() => output.stderr.includes("Waiting for the server"));
  await serve(["--port", new URL(first.url).port], local);
  await table.commit();
  await until(() => snapshotsIn(output).includes(2));
  expect(snapshotsIn(output)).toEqual([1, 2]);
});

it("adds a webhook whose secret is printed once, and changes only what is named", async () => {
  const receiver = await newReceiver();
  const add = `webhooks add reports ${receiver.url} --type partition.done --table sales.* --catalog default`;
  const { stdout: secret } = await lakeward(`${add} --receiver-token env:HOOK_TOKEN`, { HOOK_TOKEN: "s3cret" });
  expect((await lakeward("webhooks test reports")).stdout).toMatch(/^The receiver answered 204/);
  expect(isSigned(receiver.requests[0], secret)).toBe(true);

  writeFileSync(join(server.directory, "secret.txt"), `${SECRET}\n`);
  const [again, pasted, changed] = await Promise.all([
    lakeward(add),
    lakeward(`webhooks set reports --secret ${SECRET}`),
    lakeward("webhooks set reports --database ops --secret file:secret.txt"),
  ]);
  expect([again.code, pasted.code]).toEqual([5, 2]);
  expect(pasted.stderr).not.toContain(SECRET);
  expect(changed.stdout).toBe("Saved webhook reports. It gets partition.done of database ops in catalog default.\n");

  receiver.answer = () => 500;
  expect(await lakeward("webhooks test reports")).toMatchObject({ code: 1, stdout: "The receiver answered 500.\n" });
  expect(isSigned(receiver.requests[1], SECRET)).toBe(true);
  expect(receiver.requests[1].headers.authorization).toBe("Bearer s3cret");
  expect((await lakeward("webhooks remove reports --yes")).code).toBe(0);
});

it("shows a failing delivery, and skips, resends and replays", async () => {
  const table = await newTable(server);
  const receiver = await newReceiver((event) => (event.data.snapshotId === 1 ? 422 : 204));
  await table.call("saveWebhook", { path: { name: "picky" }, body: { url: receiver.url } });
  await table.commit();
  await table.commit();
  await push(server);
  const [list, failing] = await Promise.all([
    lakeward("webhooks"),
    lakeward("webhooks deliveries picky --state failing"),
  ]);
  expect(list.stdout).toMatch(/picky +failing +2 +0 +http\S+ +all events in every catalog/);
  expect(failing.stdout).toMatch(
    /^NUMBER.*\n1 .* table\.committed +failing +1 +The receiver answered 422\. Next at \S+\n$/,
  );

  receiver.answer = () => 204;
  async function sentAfter(words) {
    receiver.requests.length = 0;
    expect((await lakeward(words)).code).toBe(0);
    await push(server);
    return receiver.requests
      .filter(({ event }) => event.data.objectId === table.id)
      .map(({ event }) => event.data.snapshotId);
  }
  expect(await sentAfter("webhooks skip picky 1 --yes")).toEqual([2]);
  expect(await sentAfter("webhooks resend picky 1")).toEqual([1]);
  expect(await sentAfter("webhooks replay picky --since 1h --yes")).toEqual([undefined, 1, 2]);

  const { entries } = await server.admin.call("listAuditEntries", { query: { resource: "picky" } });
  const aboutFirst = `Delivery 1, of the event ${receiver.taken.find(({ data }) => data.objectId === table.id && data.snapshotId === 1).id}`;
  expect(entries.map(auditText)).toEqual([
    `To ${new URL(receiver.url).origin}, with a new secret`,
    aboutFirst,
    aboutFirst,
    expect.stringMatching(/^Since 20\S+Z$/),
  ]);
});
