import type { Replica } from "../../db/replica.ts";
import { utf8 } from "../../paimon/json.ts";
import { StorageError } from "../../storage/store.ts";
import { type BranchFiles, startOfLastRun } from "../tables/files.ts";
import { type Intent, type Step, writeHint } from "./intent.ts";
import { confirm, type Lease } from "./lease.ts";

export function stepsOf(intent: Intent, files: BranchFiles): readonly Step[] {
  if (intent.kind !== "commit") return intent.steps;
  const branch = files.onBranch(intent.branch);
  // Readers consume a snapshot file the moment it appears, so its creation is the commit point.
  return [
    { do: "create", path: branch.path("snapshot", intent.snapshotId), text: intent.text },
    writeHint(branch.hint("snapshot", "LATEST"), intent.snapshotId),
  ];
}

/** The file that was found in the way may be this very put, so failing to read it leaves the outcome open. */
async function holdsText(files: BranchFiles, path: string, text: string): Promise<boolean> {
  try {
    return (await files.readPath(path)) === text;
  } catch (error) {
    throw error instanceof StorageError ? new StorageError(error.message, "unknown", { cause: error.cause }) : error;
  }
}

/** False if the step was to create a file, and another one is in its place. */
export async function runStep(replica: Replica, files: BranchFiles, lease: Lease, step: Step): Promise<boolean> {
  const { store, root } = files;
  if (step.do === "markEarliest") {
    const branch = files.onBranch(step.branch);
    const earliest = Math.max(step.lowest, startOfLastRun(await branch.ids("snapshot")) ?? 0);
    return runStep(replica, files, lease, writeHint(branch.hint("snapshot", "EARLIEST"), earliest));
  }
  const copied = step.do === "copy" ? await store.read(`${root}/${step.from}`) : undefined;
  await confirm(replica, lease);

  switch (step.do) {
    case "create":
      if (await store.create(`${root}/${step.path}`, utf8.encode(step.text))) return true;
      return holdsText(files, step.path, step.text);
    case "write":
      await store.write(`${root}/${step.path}`, utf8.encode(step.text));
      return true;
    case "copy":
      if (copied) await store.write(`${root}/${step.to}`, copied);
      return true;
    case "delete":
      await store.delete(step.paths.map((path) => `${root}/${path}`));
      return true;
    case "deleteTree":
      while (!(await store.deleteTree(`${root}/${step.path}`))) await confirm(replica, lease);
      return true;
    case "makeRoot":
      await store.makeDirectory(root);
      return true;
  }
}
