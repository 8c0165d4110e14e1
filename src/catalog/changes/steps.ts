import type { Replica } from "../../db/replica.ts";
import { MissingFiles } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";
import { readTableFile } from "../../storage/read-file.ts";
import { StorageError } from "../../storage/store.ts";
import { type BranchFiles, startOfLastRun } from "../state/files.ts";
import { markPath, requireTableDirectory } from "./change-mark.ts";
import { type ChangeMark, type Intent, isPut, type Put, type Step, writeHint } from "./intent.ts";
import { writeLatest } from "./latest-hint.ts";
import { type Lease, makeRenewalDue, needsRenewal, renewLease } from "./lease.ts";

function closingSteps(steps: readonly Step[], mark: ChangeMark): Step[] {
  const write: Step = { do: "write", path: markPath(mark), text: mark.id };
  // After a single step the directory is not checked again: the plan has only just seen it.
  return steps.length > 1 ? [{ do: "checkDirectory", mark }, write] : [write];
}

export function stepsOf(intent: Intent, files: BranchFiles): readonly Step[] {
  if (intent.kind !== "commit")
    return intent.mark ? [...intent.steps, ...closingSteps(intent.steps, intent.mark)] : intent.steps;
  const branch = files.onBranch(intent.branch);
  // Readers consume a snapshot file the moment it appears, so its creation is the commit point.
  return [
    { do: "create", path: branch.path("snapshot", intent.snapshotId), text: intent.text },
    { do: "writeLatest", path: branch.hint("snapshot", "LATEST"), text: String(intent.snapshotId) },
  ];
}

/**
 * The file that exists already may come from an earlier try of this step, so if it cannot be read the outcome is
 * unknown.
 */
async function holdsText(files: BranchFiles, path: string, text: string): Promise<boolean> {
  try {
    const found = await files.readPath(path);
    if (found === undefined) throw new MissingFiles(`The file ${files.root}/${path} was there, and has gone missing.`);
    return found === text;
  } catch (error) {
    throw error instanceof StorageError ? new StorageError(error.message, "unknown", { cause: error.cause }) : error;
  }
}

/** What the step writes. Undefined if it is skipped. */
export async function contentOf({ store, root }: BranchFiles, step: Put): Promise<Uint8Array | undefined> {
  if (step.do === "write") {
    const isDue = step.ifPresent === undefined || (await store.exists(`${root}/${step.ifPresent}`));
    return isDue ? utf8.encode(step.text) : undefined;
  }
  const copied = await readTableFile({ store, root }, step.from);
  if (copied || !step.required) return copied;
  if (step.required === "once" && (await store.exists(`${root}/${step.to}`))) return undefined;
  throw new MissingFiles(`The file ${root}/${step.from} is missing. Is its storage mounted, or still being copied?`);
}

/** Writes must begin as soon as this returns. */
export async function beforeWriting(
  replica: Replica,
  files: BranchFiles,
  lease: Lease,
  mark?: ChangeMark,
): Promise<void> {
  // Steps that went to an empty mount point must not be recorded as done: nobody would repeat them.
  if (mark && lease.stepsDone > 0 && needsRenewal(replica, lease)) await requireTableDirectory(files, mark);
  await renewLease(replica, lease);
}

/** False if the step was to create a file, and another one is in its place. */
export async function runStep(
  replica: Replica,
  files: BranchFiles,
  lease: Lease,
  step: Step,
  mark?: ChangeMark,
): Promise<boolean> {
  const { store, root } = files;
  if (step.do === "markEarliest") {
    const branch = files.onBranch(step.branch);
    const earliest = Math.max(step.lowest, startOfLastRun(await branch.ids("snapshot")) ?? 0);
    return runStep(replica, files, lease, writeHint(branch.hint("snapshot", "EARLIEST"), earliest), mark);
  }
  if (step.do === "checkDirectory") return requireTableDirectory(files, step.mark).then(() => true);
  if (step.do === "recordProgress") makeRenewalDue(lease);
  const content = isPut(step) ? await contentOf(files, step) : undefined;
  await beforeWriting(replica, files, lease, mark);

  switch (step.do) {
    case "create":
      if (await store.create(`${root}/${step.path}`, utf8.encode(step.text))) return true;
      return holdsText(files, step.path, step.text);
    case "write":
      if (content) await store.write(`${root}/${step.path}`, content);
      return true;
    case "writeLatest":
      await writeLatest(replica, lease, store, `${root}/${step.path}`, utf8.encode(step.text));
      return true;
    case "copy":
      if (content) await store.write(`${root}/${step.to}`, content);
      return true;
    case "delete":
      await store.delete(step.paths.map((path) => `${root}/${path}`));
      return true;
    case "deleteTree":
      while (!(await store.deleteTree(`${root}/${step.path}`))) await renewLease(replica, lease);
      return true;
    case "recordProgress":
      return true;
    case "makeRoot":
      await store.makeDirectory(root);
      return true;
  }
}
