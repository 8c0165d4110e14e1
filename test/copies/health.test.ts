import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { measureBacklog } from "../../src/catalog/backlog.ts";
import { maintainHealth } from "../../src/catalog/health/sweep.ts";
import { scheduleJobs } from "../../src/catalog/maintenance/scheduler.ts";
import { health } from "../../src/db/schema/health.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { grant } from "../access/grants.ts";
import { findingsNow, kindsNow, kindsOf, listed, MINUTE, pass, settle as settleHealth } from "../health/support.ts";
import { newRole, newUser } from "../support/users.ts";
import { exhaustAttempts, ownServer } from "./scenes.ts";
import { ageCopies, copiedTable, row, settle, sourceTable, sweepCopies, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

const stored = async (table) => (await server.services.db.select().from(health).where(eq(health.tableId, table.id)))[0];

async function kindsAfterSweep(table) {
  await maintainHealth(server.services);
  return kindsOf(await listed(table));
}

async function elapse(milliseconds) {
  await ageCopies(server, milliseconds);
  await pass(server, milliseconds);
}

const failing = () => {
  throw new Error("Cannot cast secret-101");
};

it("reports a copy when time alone has made it too old, and no longer once it is refreshed", async () => {
  const { table, reader } = await copiedTable(server, 300);
  await table.append([row(3)]);
  await settleHealth(server);
  await elapse(4 * MINUTE);
  expect(await kindsAfterSweep(table)).toEqual([]);

  await elapse(2 * MINUTE);
  expect(await kindsAfterSweep(table)).toEqual(["copyTooOld"]);
  expect((await listed(table)).status).toBe("critical");
  expect((await reader.table.fail("getLatestSnapshot")).status).toBe(503);
  await settle(server);
  expect(await kindsAfterSweep(table)).toEqual([]);
});

it("has a table checked no more for having a current copy, a refresh, or a new epoch", async () => {
  const { table } = await copiedTable(server);
  await table.append([row(3)]);
  await settleHealth(server);
  await settle(server);
  await newRole(server, [await newUser(server)]);
  await settle(server);
  expect(await stored(table)).toMatchObject({ changed: false, status: "healthy" });

  await elapse(16 * MINUTE);
  await maintainHealth(server.services);
  // All that is left is the check that follows any read.
  const { dueAt, thoroughAt } = await stored(table);
  expect(dueAt).toBe(thoroughAt);
});

it("reports a refresh that keeps failing, without its cause, until one succeeds", async () => {
  const { table, reader } = await copiedTable(server);
  await table.append([row(3)]);
  await settleHealth(server);
  engine.instead = failing;
  await exhaustAttempts(server);
  expect(await kindsAfterSweep(table)).toEqual(["copyFailing"]);
  expect((await table.copies())[0].cause).toContain("secret-101");

  const lister = await newUser(server);
  await grant(table, "DATABASE", "LIST", lister);
  const shown = JSON.stringify(await listed(table.as(lister.token)));
  expect(shown).toContain("copyFailing");
  for (const hidden of ["secret", reader.name, "ssn", "< 100"]) expect(shown).not.toContain(hidden);

  engine.instead = undefined;
  await ageCopies(server, 2 * MINUTE);
  await settle(server);
  expect(await kindsAfterSweep(table)).toEqual([]);
});

it("reports a first copy that is not ready within the maximum age", async () => {
  const table = await sourceTable(server);
  await table.filter(await table.reader(), "id < 100");
  await table.turnOn(1);
  await expect.poll(() => kindsNow(table), { timeout: 30_000 }).toEqual(["copyTooOld"]);
  await settle(server);
  expect(await kindsAfterSweep(table)).toEqual([]);
});

it("reports readers whose rules allow no copy, until a change of membership mends that", async () => {
  const { table, reader } = await copiedTable(server);
  const role = await newRole(server);
  await table.mask(role, "name", "'other'");
  await settle(server);
  await settleHealth(server);
  const member = { path: { name: role.name, user: reader.name } };
  await table.call("addRoleMember", member);
  await settle(server);
  expect(await kindsAfterSweep(table)).toEqual(["readersWithoutCopy"]);
  expect(JSON.stringify(await listed(table))).not.toContain(role.name);

  await table.call("removeRoleMember", member);
  await settle(server);
  expect(await kindsAfterSweep(table)).toEqual([]);
});

it("reports the readers beyond the limit", async () => {
  const table = await sourceTable(server);
  for (let id = 0; id < 16; id++) await table.filter(await table.reader(), `id = ${id}`);
  await table.turnOn();
  expect(await kindsNow(table)).toEqual([]);
  await table.filter(await table.reader(), "id = 16");
  expect(await findingsNow(table)).toMatchObject([
    { kind: "readersWithoutCopy", detail: "The table has 16 copies, which is the limit." },
  ]);
  await table.call("deleteProtectedCopies");
  expect(await kindsNow(table)).toEqual([]);
});

it("reports what blocks a table's copies", async () => {
  const { table } = await copiedTable(server);
  await table.alter({ action: "setOption", key: "scan.snapshot-id", value: "1" });
  expect(await findingsNow(table)).toMatchObject([
    { kind: "copiesBlocked", severity: "critical", detail: expect.stringContaining("scan.snapshot-id") },
  ]);
  await table.alter({ action: "removeOption", key: "scan.snapshot-id" });
  await settle(server);
  expect(await kindsNow(table)).toEqual([]);
});

describe("refreshes", () => {
  it("take no hold on their table", async () => {
    const { table } = await copiedTable(server);
    await table.append([row(3)]);
    const version = () =>
      server.services.db.select({ version: tables.version }).from(tables).where(eq(tables.id, table.id));
    const before = await version();
    await settle(server);
    expect((await table.copies())[0]).toMatchObject({ state: "current", recordCount: 3 });
    expect(await version()).toEqual(before);
  });

  it("that have failed or are running hold up no policy, and are in no figure of maintenance", async () => {
    const { server, engine } = await ownServer();
    const { table } = await copiedTable(server);
    for (let id = 3; id < 15; id++) await table.append([row(id)]);
    engine.instead = failing;
    await exhaustAttempts(server);
    engine.busy = true;
    await ageCopies(server, 2 * MINUTE);
    await sweepCopies(server);
    const query = { database: table.path.database, table: table.path.table };
    const jobs = async () =>
      (await table.call("listJobs", { query })).jobs.map(({ task, state }) => `${task} ${state}`);
    expect(await jobs()).toEqual(["refreshCopy running", "refreshCopy failed", "refreshCopy succeeded"]);
    expect((await measureBacklog(server.services)).jobs).toEqual({});

    await table.call("setMaintenancePolicy", { query, body: { tasks: ["compact"] } });
    expect(await kindsNow(table)).toEqual(["copyFailing", "smallFiles"]);
    await scheduleJobs(server.services);
    await sweepCopies(server);
    expect((await jobs()).slice(0, 2)).toEqual(["compact running", "refreshCopy running"]);
    expect((await measureBacklog(server.services)).jobs).toEqual({ running: 1 });
  });
});
