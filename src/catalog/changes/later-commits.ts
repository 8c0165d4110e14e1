import { MAIN } from "../core/names.ts";
import type { BranchFiles } from "../state/files.ts";
import type { ChangeIntent, Step } from "./intent.ts";

// A change that was given up leaves no mark, and neither do commits. So a backup that holds its intent needs other
// evidence that life went on: a snapshot that is newer than any that the change was planned with.

/** The paths whose branches must not have moved for the step to be right. */
function pathsRelyingOnHead(step: Step): readonly string[] {
  const within = (folders: RegExp, paths: readonly string[]): string[] => paths.filter((path) => folders.test(path));
  const snapshots = /(^|\/)snapshot\/[^/]+$/;
  if (step.do === "deleteTree") return [`${step.path}/`];
  if (step.do === "delete") return within(/(^|\/)(snapshot|schema)\/[^/]+$/, step.paths);
  if (step.do === "copy") return within(snapshots, [step.from, step.to]);
  return step.do === "create" || step.do === "write" ? within(snapshots, [step.path]) : [];
}

async function newestId(files: BranchFiles): Promise<number> {
  return (await files.ids("snapshot")).at(-1) ?? 0;
}

/** The newest snapshot of each branch whose history the steps rewrite or copy. */
export async function newestSnapshots(files: BranchFiles, steps: readonly Step[]): Promise<[string, number][]> {
  const names = steps.flatMap(pathsRelyingOnHead).map((path) => /^branch\/branch-([^/]+)\//.exec(path)?.[1] ?? MAIN);
  return Promise.all([...new Set(names)].map(async (name) => [name, await newestId(files.onBranch(name))]));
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
    const id = await newestId(branch);
    if (id > planned && !(await isWrittenBy(files, steps, branch.path("snapshot", id)))) return true;
  }
  return false;
}
