import { type Command, InvalidArgumentError } from "commander";
import { maxAgeText } from "../../client/iceberg-text.ts";
import { paginate } from "../../client/paging.ts";
import type { Tag } from "../../generated/types.ts";
import { wholeNumber } from "../flag-values.ts";
import { group, option, remote } from "../remote/command.ts";
import { duration } from "../remote/names.ts";
import { time } from "../remote/output.ts";
import { forwardCommand } from "./rewrites.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";

function retention(text: string): number {
  if (duration(text) > 0) return duration(text);
  throw new InvalidArgumentError("The tag would expire at once. Leave --retain out to keep it for ever.");
}

export function tagCommands(): Command {
  return group("tags", "list, create and delete a table's tags", [
    remote<BranchFlag>({
      usage: "list <table>",
      description: "list a table's tags",
      examples: ["tables tags sales.orders"],
      options: [ON_BRANCH],
      async run(session, name) {
        const path = tablePath(session, name);
        const tags: Tag[] = [];
        for await (const tag of paginate("tags", (pageToken) =>
          session.call("listTags", { path, query: { pageToken } }),
        )) {
          tags.push(await session.call("getTag", { path: { ...path, tag } }));
        }
        await session.out.table(tags, {
          TAG: (tag) => tag.tagName,
          SNAPSHOT: (tag) => tag.snapshot.id,
          COMMITTED: (tag) => time(tag.snapshot.timeMillis),
          RETAINED: (tag) => tag.tagTimeRetained,
        });
      },
    }),
    remote<BranchFlag & { snapshot?: number; retain?: number }>({
      usage: "create <table> <tag>",
      description: "name a snapshot, which keeps its data from expiring",
      examples: ["tables tags create sales.orders v1 --retain 90d"],
      options: [
        option("--snapshot <id>", "by default, the newest", wholeNumber(1, Number.MAX_SAFE_INTEGER)),
        option("--retain <duration>", "let writers delete the tag after this long, such as 90d", retention),
        ON_BRANCH,
      ],
      async run(session, name, tagName) {
        const { snapshot: snapshotId, retain } = session.flags;
        const body = { tagName, snapshotId, timeRetained: retain === undefined ? null : `${retain} ms` };
        await session.call("createTag", { path: tablePath(session, name), body });
        session.out.done(
          `Created tag ${tagName} of ${name}${retain ? `, kept for ${maxAgeText(retain / 1_000)}` : ""}.`,
        );
      },
    }),
    remote<BranchFlag>({
      usage: "delete <table> <tag>",
      description: "delete a tag",
      examples: ["tables tags delete sales.orders v1 --yes"],
      options: [ON_BRANCH],
      confirm: (name, tag) => `Delete tag ${tag} of ${name}? Data that only it keeps can then be cleaned up.`,
      async run(session, name, tag) {
        await session.call("deleteTag", { path: { ...tablePath(session, name), tag } });
        session.out.done(`Deleted tag ${tag} of ${name}.`);
      },
    }),
  ]);
}

export function branchCommands(): Command {
  return group("branches", "list, create, fast-forward and drop a table's branches", [
    remote({
      usage: "list <table>",
      description: "list a table's branches, other than main",
      examples: ["tables branches sales.orders"],
      async run(session, name) {
        const { branches } = await session.call("listBranches", { path: tablePath(session, name) });
        await session.out.table(branches, { BRANCH: String });
      },
    }),
    remote<BranchFlag & { fromTag?: string }>({
      usage: "create <table> <branch>",
      description: "create a branch, empty or from a tag",
      examples: ["tables branches create sales.orders backfill --from-tag v1"],
      options: [option("--from-tag <tag>", "begin with this tag's data")],
      async run(session, name, branch) {
        await session.call("createBranch", {
          path: tablePath(session, name),
          body: { branch, fromTag: session.flags.fromTag },
        });
        session.out.done(`Created branch ${branch} of ${name}.`);
      },
    }),
    forwardCommand(),
    remote({
      usage: "drop <table> <branch>",
      description: "drop a branch",
      examples: ["tables branches drop sales.orders backfill --yes"],
      confirm: (name, branch) => `Drop branch ${branch} of ${name} for good?`,
      async run(session, name, branch) {
        await session.call("dropBranch", { path: { ...tablePath(session, name), branch } });
        session.out.done(`Dropped branch ${branch} of ${name}.`);
      },
    }),
  ]);
}
