import { type Check, optional, required } from "../check.ts";
import { oneOf, UNSET } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { CONFLICT, missing, NOT_FOUND, newTable } from "../samples.ts";
import { newWriter } from "../writer.ts";

async function addBranch(table: Probe, branch: string, fromTag: string | null = null): Promise<void> {
  await table.call("createBranch", { body: { branch, fromTag } });
}

export const branchChecks: Check[] = [
  required(
    "branches.lifecycle",
    "A branch is created, listed and dropped.",
    "Orphan-file clean-up deletes the data of a branch that is not listed.",
    async (probe) => {
      const table = await newTable(probe);
      await addBranch(table, "audit");
      await table.call("listBranches", {}, { branches: ["audit"] });
      await table.call("dropBranch", { path: { branch: "audit" } });
      await table.call("listBranches", {}, { branches: oneOf([], UNSET) });
    },
  ),
  required(
    "branches.name",
    "A branch's table keeps the branch in its name, and has the table's path.",
    "Java takes the branch from the reply. With a bare name it writes to main.",
    async (probe) => {
      const table = await newTable(probe);
      const { path } = await table.call("getTable", {});
      await addBranch(table, "audit");
      const name = "orders$branch_audit";
      await table.at({ table: name }).call("getTable", {}, { name, path });
    },
  ),
  required(
    "branches.commit",
    "A commit to a branch leaves main alone.",
    "A writer names its branch only in the path, and sends the table's id.",
    async (probe) => {
      const main = await newWriter(probe);
      await addBranch(main.table, "audit");
      const branch = main.onBranch("audit");
      await branch.expectHead(await branch.commit());
      await main.table.refuse("getLatestSnapshot", {}, missing("SNAPSHOT"));
    },
  ),
  optional(
    "branches.empty",
    "A branch that is not made from a tag starts empty.",
    "Java's writers restore their state from the branch's files, which hold no snapshot. One of Paimon's own tests expects the opposite.",
    async (probe) => {
      const main = await newWriter(probe);
      await main.commit();
      await addBranch(main.table, "audit");
      await main.onBranch("audit").table.refuse("getLatestSnapshot", {}, missing("SNAPSHOT"));
    },
  ),
  optional(
    "branches.main",
    "The branch main is the table itself.",
    "Clients leave main out of the names that they build, but pass on one that a user typed.",
    async (probe) => {
      const writer = await newWriter(probe);
      await writer.onBranch("main").expectHead(await writer.commit());
    },
  ),
  required(
    "branches.from-tag",
    "A branch from a tag starts at the tag's snapshot.",
    "Readers of the branch ask the catalog for its latest snapshot.",
    async (probe) => {
      const main = await newWriter(probe);
      const tagged = await main.commit();
      await main.tag("v1");
      await main.commit();
      await addBranch(main.table, "audit", "v1");
      await main.onBranch("audit").expectHead(tagged);
    },
  ),
  required(
    "branches.forward",
    "Fast-forward makes the branch's latest snapshot that of main.",
    "The fast_forward procedure.",
    async (probe) => {
      const main = await newWriter(probe);
      const tagged = await main.commit();
      await main.tag("v1");
      await addBranch(main.table, "audit", "v1");
      const head = await main.onBranch("audit", tagged).commit();
      await main.table.call("forwardBranch", { path: { branch: "audit" }, body: {} });
      await main.expectHead(head);
    },
  ),
  required(
    "branches.errors",
    "A taken name is 409, a missing tag 404 TAG, and a missing branch 404.",
    "Java translates only these.",
    async (probe) => {
      const table = await newTable(probe);
      await addBranch(table, "audit");
      await table.refuse("createBranch", { body: { branch: "audit", fromTag: null } }, CONFLICT);
      await table.refuse("createBranch", { body: { branch: "other", fromTag: "v9" } }, missing("TAG"));
      await table.refuse("dropBranch", { path: { branch: "absent" } }, NOT_FOUND);
      await table.refuse("forwardBranch", { path: { branch: "absent" }, body: {} }, NOT_FOUND);
    },
  ),
  optional(
    "branches.rename",
    "A branch is renamed.",
    "Java 1.4 and pypaimon 2.0 call it. Later Java does not.",
    async (probe) => {
      const table = await newTable(probe);
      await addBranch(table, "audit");
      await table.call("renameBranch", { path: { branch: "audit" }, body: { toBranch: "review" } });
      await table.call("listBranches", {}, { branches: ["review"] });
    },
  ),
];
