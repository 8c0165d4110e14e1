import { expect, it } from "vitest";
import { filesUnder } from "../support/copies.ts";
import { branchAt, commits, folderOf, forward, rollBack } from "../support/history.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();

/** Main and branch `b` each have snapshots 1 to 4, and share the first. Snapshots 2 and 3 of one are away. */
async function withGap(branch) {
  const main = await newTable(server);
  await commits(main, 4);
  await commits(await branchAt(main, main, "b", 1), 3);
  const folder = folderOf(branch, "snapshot");
  await main.files.write(`${folder}/EARLIEST`, "1");
  const away = [`${folder}/snapshot-2`, `${folder}/snapshot-3`];
  const texts = await Promise.all(away.map((path) => main.files.read(path)));
  await main.files.delete(...away);
  return { main, folder, bringBack: () => Promise.all(away.map((path, at) => main.files.write(path, texts[at]))) };
}

const onB = { path: { branch: "b" }, body: {} };

it.each([
  ["a fast-forward from", "b", "forwardBranch", onB],
  ["a fast-forward of", "main", "forwardBranch", onB],
  ["a preview of a fast-forward from", "b", "previewForward", { path: onB.path }],
  ["a rollback of", "main", "rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 1 } } }],
  ["a rename of", "b", "renameBranch", { ...onB, body: { toBranch: "c" } }],
])("refuses %s a branch until its middle snapshots are back", async (_, branch, operation, request) => {
  const { main, folder, bringBack } = await withGap(branch);
  const before = await filesUnder(server, main.root);
  expect(await main.fail(operation, request)).toMatchObject({
    status: 503,
    message: expect.stringContaining(`${folder}/snapshot-3 is absent`),
  });
  expect(await filesUnder(server, main.root)).toEqual(before);
  await bringBack();
  await main.call(operation, request);
});

it("accepts a gap that EARLIEST is above", async () => {
  const { main, folder } = await withGap("b");
  await main.files.write(`${folder}/EARLIEST`, "4");
  expect((await forward(main, "b")).toSnapshot).toBe(4);
});

it("accepts an expiry that has not written EARLIEST yet", async () => {
  const { main, folder } = await withGap("main");
  await main.files.delete(`${folder}/snapshot-1`);
  await main.commit();
  expect((await rollBack(main, 4)).toSnapshot).toBe(4);
});
