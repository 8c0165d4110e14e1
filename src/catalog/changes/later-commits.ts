import { MAIN } from "../core/names.ts";
import type { BranchFiles } from "../state/files.ts";
import type { ChangeIntent, Step } from "./intent.ts";

// A restored database can hold the intent of a change that was later aborted. Neither an abort nor a commit writes the
// change mark, so the only sign that the intent is obsolete is a snapshot newer than any that it was planned with.

/** The paths whose branches must not have moved for the step to be right. */
function pathsRelyingOnHead(step: Step): readonly string[] {
  const within = (folders: RegExp, paths: readonly string[]): string[] => paths.filter((path) => folders.test(path));
  const snapshots = /(^|\/)snapshot\/[^/]+$/;
  if (step.do === "deleteTree") return [`${step.path}/`];
  if (step.do === "delete") return within(/(^|\/)(snapshot|schema)\/[^/]+$/, step.paths);
  if (step.do === "copy") return within(snapshots, [step.from, step.to]);
  return step.do === "create" || step.do === "write" ? within(snapshots, [step.path]) : [];
}

/** The newest snapshot of each branch whose history the steps rewrite or copy. */
export async function newestSnapshots(files: BranchFiles, steps: readonly Step[]): Promise<[string, number][]> {
  const names = steps.flatMap(pathsRelyingOnHead).map((path) => /^branch\/branch-([^/]+)\//.exec(path)?.[1] ?? MAIN);
  return Promise.all([...new Set(names)].map(async (name) => [name, await files.onBranch(name).newestId()]));
}

async function isWrittenBy(files: BranchFiles, steps: readonly Step[], path: string): Promise<boolean> {
  const text = await files.readPath(path);
  for (const step of steps) {
    if ((step.do === "create" || step.do === "write") && step.path === path) return step.text === text;
    // Its source may have been moved, or have expired, since it was copied.
    if (step.do === "copy" && step.to === path) return ((await files.readPath(step.from)) ?? text) === text;
  }
  return false;
}

export async function hasLaterCommits(files: BranchFiles, { steps, mark }: ChangeIntent): Promise<boolean> {
  for (const [name, planned] of mark?.newest ?? []) {
    const branch = files.onBranch(name);
    const id = await branch.newestId();
    if (id > planned && !(await isWrittenBy(files, steps, branch.path("snapshot", id)))) return true;
  }
  return false;
}
