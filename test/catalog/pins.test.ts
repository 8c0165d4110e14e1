import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { tables } from "../../src/db/schema/tables.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { branchAt, commits, expireBelow, folderOf, forward, lastAudited, rollBack } from "../support/history.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();

const pinFiles = async (table, branch) =>
  (await table.files.list(folderOf(branch, "tag"))).filter((file) => file.startsWith("tag-lakeward-pin-"));

/** The ids of the pinned snapshots, by branch. */
async function pins(table) {
  const found = {};
  for (const branch of ["main", ...(await table.call("listBranches")).branches]) {
    found[branch] = (await pinFiles(table, branch)).map((file) => Number(file.split("-")[3])).sort((a, b) => a - b);
  }
  return found;
}

async function mainWith(count) {
  const main = await newTable(server);
  return { main, bodies: await commits(main, count) };
}

const deleteTag = (table, tag) => table.call("deleteTag", { path: { tag } });
const drop = (table, branch) => table.call("dropBranch", { path: { branch } });
const refusedForward = (table, branch) => table.fail("forwardBranch", { path: { branch }, body: {} });

describe("the snapshot that a branch stands on", () => {
  it("stays pinned on both sides, without retention, when its tag is deleted", async () => {
    const { main, bodies } = await mainWith(2);
    await main.call("createTag", { body: { tagName: "v1", snapshotId: 1, timeRetained: "1 s" } });
    await main.call("createBranch", { body: { branch: "b", fromTag: "v1" } });
    await deleteTag(main, "v1");
    await deleteTag(await main.onBranch("b"), "v1");

    const [file] = await pinFiles(main, "main");
    for (const branch of ["main", "b"]) {
      expect(await main.files.read(`${folderOf(branch, "tag")}/${file}`)).toBe(stringifyJson(bodies[0].snapshot));
    }
  });

  it("has a pin that the tag routes neither show nor touch", async () => {
    const { main } = await mainWith(2);
    await branchAt(main, main, "b", 1);
    const tag = (await pinFiles(main, "main"))[0].slice("tag-".length);
    expect((await main.call("listTags")).tags).toEqual(["b"]);
    expect((await main.fail("getTag", { path: { tag } })).status).toBe(404);
    expect((await main.fail("createBranch", { body: { branch: "c", fromTag: tag } })).status).toBe(404);

    const refusal = { status: 400, message: expect.stringContaining("is that of a pin") };
    expect(await main.fail("deleteTag", { path: { tag } })).toMatchObject(refusal);
    expect(await main.fail("createTag", { body: { tagName: "lakeward-pin-2-0123abcd" } })).toMatchObject(refusal);
    expect(await pins(main)).toEqual({ main: [1], b: [1] });
  });

  it("is unpinned with the last branch that needs it, also after a rename", async () => {
    const { main } = await mainWith(3);
    for (const [branch, id] of [
      ["a", 1],
      ["b", 2],
      ["c", 2],
    ])
      await branchAt(main, main, branch, id);
    await main.call("renameBranch", { path: { branch: "c" }, body: { toBranch: "d" } });
    await drop(main, "a");
    expect((await lastAudited(server, main, "dropBranch")).detail.deletedPins).toHaveLength(1);
    await drop(main, "b");
    expect(await pins(main)).toEqual({ main: [2], d: [2] });
    await drop(main, "d");
    expect(await pins(main)).toEqual({ main: [] });
  });

  it("is not unpinned because that branch's files are missing", async () => {
    const { main } = await mainWith(2);
    await branchAt(main, main, "a", 1);
    await branchAt(main, main, "b", 2);
    const [pin] = await pinFiles(main, "a");
    await main.files.delete(`branch/branch-a/tag/${pin}`, "branch/branch-a/schema/schema-0");
    expect((await main.fail("dropBranch", { path: { branch: "b" } })).status).toBe(503);
    expect(await pinFiles(main, "main")).toContain(pin);
  });

  it("stays pinned for a branch of a branch when the one between them is dropped", async () => {
    const { main } = await mainWith(1);
    const b = await branchAt(main, main, "b", 1);
    await commits(b, 2);
    await branchAt(main, b, "late", 3);
    await branchAt(main, b, "early", 2);
    expect(await pins(main)).toEqual({ main: [1], b: [1, 2, 3], early: [1, 2], late: [1, 3] });
    await drop(main, "b");
    expect(await pins(main)).toEqual({ main: [1], early: [1, 2], late: [1, 2] });
  });
});

describe("a rollback below a pin", () => {
  it("pins its target for all who stood above it, and links those to each other", async () => {
    const { main } = await mainWith(5);
    for (const [branch, id] of [
      ["low", 1],
      ["b", 3],
      ["c", 4],
    ])
      await branchAt(main, main, branch, id);
    await rollBack(main, 2);
    expect(await pins(main)).toEqual({ main: [1, 2], low: [1], b: [2, 3], c: [2, 3, 4] });
    await drop(main, "low");
    expect(await pins(main)).toEqual({ main: [2], b: [2, 3], c: [2, 3] });
  });

  it("leaves none on a branch that it empties", async () => {
    const { main } = await mainWith(1);
    await branchAt(main, main, "b", 1);
    await rollBack(main, 0);
    expect(await pins(main)).toEqual({ main: [], b: [1] });
  });
});

describe("a fast-forward", () => {
  it("keeps the base pinned, and the head of the latest one only", async () => {
    const { main } = await mainWith(2);
    const b = await branchAt(main, main, "b", 1);
    await commits(b, 2);
    await forward(main, "b");
    expect(await pins(main)).toEqual({ main: [1, 3], b: [1, 3] });
    await commits(b, 2);
    for (let i = 0; i < 2; i++) await forward(main, "b");
    expect(await pins(main)).toEqual({ main: [1, 5], b: [1, 5] });
  });

  it("moves the pins of the replaced history down to where the branches parted", async () => {
    const { main } = await mainWith(3);
    await commits(await branchAt(main, main, "b", 1), 3);
    await branchAt(main, main, "c", 3);
    await forward(main, "b");
    expect(await pins(main)).toEqual({ main: [1, 4], b: [1, 4], c: [1, 3] });
  });

  it("drops those pins if the branches share nothing", async () => {
    const { main } = await mainWith(3);
    await branchAt(main, main, "c", 3);
    await main.call("createBranch", { body: { branch: "b" } });
    await commits(await main.onBranch("b"), 2);
    await forward(main, "b");
    expect(await pins(main)).toEqual({ main: [2], b: [2], c: [3] });
  });

  it("between two side branches keeps what the target shares with main pinned", async () => {
    const { main } = await mainWith(3);
    await commits(await branchAt(main, main, "b", 1), 1);
    await forward(await branchAt(main, main, "c", 3), "b");
    expect(await pins(main)).toEqual({ main: [1, 3], b: [1, 2], c: [1, 2] });
  });

  it("makes its source hold the pin of a later branch from a snapshot that both have", async () => {
    const { main } = await mainWith(1);
    await commits(await branchAt(main, main, "b", 1), 2);
    await forward(main, "b");
    await branchAt(main, main, "c", 2);
    expect(await pins(main)).toEqual({ main: [1, 2, 3], b: [1, 2, 3], c: [2] });
  });

  it("is refused while what it would leave behind endangers a third branch", async () => {
    const { main } = await mainWith(4);
    await commits(await branchAt(main, main, "b", 1), 5);
    await branchAt(main, main, "c", 3);
    await expireBelow(main, "b", 6);
    expect(await refusedForward(main, "b")).toMatchObject({
      status: 400,
      message: expect.stringMatching(/keep snapshot 4 .* files of branch c/),
    });

    await commits(main, 2);
    await expireBelow(main, "main", 6);
    expect((await refusedForward(main, "b")).message).toMatch(/keep tag c .* files of branch c/);
    await deleteTag(main, "c");
    await forward(main, "b");
    expect(await pins(main)).toEqual({ main: [1, 6], b: [1, 6], c: [1, 3] });
  });
});

describe("a branch that was made without pins", () => {
  const isDue = async ({ id }) => (await server.services.db.select().from(tables).where(eq(tables.id, id)))[0].pinsDue;

  /** As an engine makes one from a tag on snapshot 2, and as the server then finds it. */
  async function adopted() {
    const { main, bodies } = await mainWith(3);
    await main.call("createTag", { body: { tagName: "v2", snapshotId: 2 } });
    for (const path of ["schema/schema-0", "snapshot/snapshot-2", "tag/tag-v2"]) {
      await main.files.write(`branch/branch-b/${path}`, await main.files.read(path));
    }
    expect(await pins(main)).toEqual({ main: [], b: [] });
    expect(await isDue(main)).toBe(true);
    return { main, bodies, b: await main.onBranch("b") };
  }

  it("gets them before its tag is deleted, though both have expired that snapshot", async () => {
    const { main, b } = await adopted();
    await b.commit();
    for (const branch of ["main", "b"]) await expireBelow(main, branch, 3);
    await deleteTag(main, "v2");
    expect(await pins(main)).toEqual({ main: [2], b: [2] });
    expect(await isDue(main)).toBe(false);
    expect(await lastAudited(server, main, "pinBranches")).toMatchObject({ actor: "system:lakeward" });
  });

  it("gets them before a rollback, on the evidence of snapshot files alone", async () => {
    const { main } = await adopted();
    await main.files.delete("tag/tag-v2", "branch/branch-b/tag/tag-v2");
    await rollBack(main, 1);
    expect(await pins(main)).toEqual({ main: [1], b: [1, 2] });
  });

  it("gets them before a fast-forward", async () => {
    const { main, b } = await adopted();
    await b.commit();
    await forward(main, "b");
    expect(await pins(main)).toEqual({ main: [2, 3], b: [2, 3] });
  });

  it("gets none for a snapshot that only has the same id", async () => {
    const { main, bodies } = await adopted();
    await main.files.delete("tag/tag-v2");
    await main.files.write("snapshot/snapshot-2", stringifyJson({ ...bodies[1].snapshot, commitUser: "another" }));
    await rollBack(main, 3);
    expect(await pins(main)).toEqual({ main: [], b: [] });
  });
});
