import { isNotNull } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { auditOf, backUp, filesUnder, restored, vanish } from "../support/copies.ts";
import { startServer } from "../support/server.ts";
import { FIELDS, newTable } from "../support/tables.ts";
import { endLeases } from "../support/time.ts";

const takeOver = ({ admin }) => admin.call("takeOverWarehouse", { body: { force: true } });
const toSnapshot = (snapshotId) => ({ body: { instant: { type: "snapshot", snapshotId } } });
const FORWARD = ["forwardBranch", { path: { branch: "b" }, body: {} }];

/** Main has snapshots 1 to 3, and its branch 1 and 2. */
async function production() {
  const server = await startServer();
  onTestFinished(server.close);
  const table = await newTable(server);
  await table.commitReadable();
  await table.call("createTag", { body: { tagName: "v" } });
  await table.call("createBranch", { body: { branch: "b", fromTag: "v" } });
  await (await table.onBranch("b")).commitReadable();
  await table.commitReadable();
  await table.commitReadable();
  return { server, table };
}

/** Makes the call on a replica that dies once its intent is recorded, just before its first write to any store. */
async function interrupt(server, table, call) {
  const now = () => {
    if (new Error().stack.includes("runStep")) throw new Error("The replica has died.");
    return Date.now();
  };
  expect((await table.via(await server.replica({ now })).fail(...call)).status).toBe(500);
  expect(await server.services.db.$count(tables, isNotNull(tables.intent))).toBe(1);
}

async function recover(replica) {
  await endLeases(replica);
  await sweep(replica.services);
}

it.each([
  ["fast-forward", FORWARD, () => undefined],
  ["rollback", ["rollbackTable", toSnapshot(2)], () => undefined],
  ["replace", ["replaceTable", { body: { schema: { fields: FIELDS } } }], () => undefined],
  [
    "drop of a branch",
    ["dropBranch", { path: { branch: "b" } }],
    (table) => table.call("createBranch", { body: { branch: "b" } }),
  ],
  [
    "deletion of a tag",
    ["deleteTag", { path: { tag: "v" } }],
    (table) => table.call("createTag", { body: { tagName: "v" } }),
  ],
  [
    "replace, followed by another change,",
    ["replaceTable", { body: { schema: { fields: FIELDS } } }],
    (table) => table.call("createTag", { body: { tagName: "w" } }),
  ],
])("a backup taken during a %s does not replay it over what came after", async (_, call, afterwards) => {
  const { server, table } = await production();
  await interrupt(server, table, call);
  const file = await backUp(server);
  await recover(server);
  await afterwards(table);
  for (let done = 0; done < 4; done++) await table.commitReadable();
  const [before, { snapshot: head }] = [await filesUnder(server, table.root), await table.latest()];

  for (const owner of [false, true]) {
    const copy = await restored(server, file);
    if (owner) await takeOver(copy);
    await recover(copy);
    expect((await table.via(copy).call("getLatestSnapshot")).snapshot.snapshot).toEqual(head);
    expect(await filesUnder(server, table.root)).toEqual(before);
  }
});

it("a change that the original never finished waits for the take-over, and is then finished", async () => {
  const { server, table } = await production();
  await interrupt(server, table, FORWARD);
  const before = await filesUnder(server, table.root);
  const copy = await restored(server, await backUp(server));
  await recover(copy);
  const refusal = await table.via(copy).fail("getLatestSnapshot");
  expect(refusal).toMatchObject({ status: 503, message: expect.stringContaining("take-over") });
  expect(await filesUnder(server, table.root)).toEqual(before);

  await takeOver(copy);
  expect((await table.via(copy).call("getLatestSnapshot")).snapshot.snapshot.id).toBe(2);
});

it.each([
  ["bring it back after a rollback", (table) => table.call("rollbackTable", toSnapshot(3))],
  ["set LATEST back", (table) => table.commit()],
])("a backup taken during a commit does not %s", async (_, afterwards) => {
  const { server, table } = await production();
  await interrupt(server, table, ["commitTable", { body: await table.nextCommit() }]);
  const file = await backUp(server);
  await recover(server);
  await afterwards(table);
  const before = await filesUnder(server, table.root);
  for (const owner of [false, true]) {
    const copy = await restored(server, file);
    if (owner) await takeOver(copy);
    await recover(copy);
    expect((await table.via(copy).call("getLatestSnapshot")).snapshot.snapshot).toEqual(
      (await table.latest()).snapshot,
    );
    expect(await filesUnder(server, table.root)).toEqual(before);
  }
});

it("an interrupted commit is not given up because the table's change mark is away", async () => {
  const { server, table } = await production();
  const body = await table.nextCommit();
  await interrupt(server, table, ["commitTable", { body }]);
  await table.files.delete(".lakeward-change");
  await recover(server);
  expect((await table.latest()).snapshot).toEqual(body.snapshot);
});

it("an interrupted fast-forward waits for files that are away", async () => {
  const { server, table } = await production();
  const { snapshot: head } = await (await table.onBranch("b")).latest();
  await interrupt(server, table, FORWARD);
  for (const away of [table.root, `${table.root}/branch`]) {
    const copyBack = await vanish(server, away);
    await recover(server);
    expect((await table.fail("getLatestSnapshot")).status).toBe(503);
    await copyBack();
  }
  expect((await table.latest()).snapshot).toEqual(head);
});

it("an interrupted change whose files are lost is given up when the loss is accepted", async () => {
  const { server, table } = await production();
  await interrupt(server, table, FORWARD);
  await vanish(server, table.root);
  await endLeases(server);
  const { findings } = await table.call("runDoctor", { body: { acceptLoss: true } });
  expect(findings.filter(({ repaired }) => !repaired)).toEqual([]);
  expect((await auditOf(table, "acceptLoss"))[0].detail).toEqual({ abandoned: "change" });
  expect((await table.commit()).snapshot.id).toBe(1);
});
