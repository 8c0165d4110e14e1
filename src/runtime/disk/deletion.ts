import { dirname, join } from "node:path";
import { forEachLimited } from "../../storage/concurrency.ts";
import { codeOf } from "../error-code.ts";
import { MISSING, type Operation, tolerate } from "./operation.ts";

/** A large delete must leave threads for commits. */
const PARALLEL_UNLINKS = 2;

export async function deleteFiles(disk: Operation, paths: readonly string[]): Promise<void> {
  await forEachLimited(paths, (path) => disk.change("unlink", path).catch(tolerate(...MISSING)), PARALLEL_UNLINKS);
  for (const directory of new Set(paths.map((path) => dirname(path)))) {
    await disk.finish("syncDirectory", directory).catch(tolerate(...MISSING));
  }
}

interface Allowance {
  entries: number;
  /** On a slow disk, stopping early is progress, whereas meeting the deadline is a failure. */
  readonly until: number;
  /** The path of a file that stays, and with it its directory. */
  readonly spared: string | undefined;
}

async function deleteDirectory(disk: Operation, path: string, allowance: Allowance): Promise<boolean> {
  // One more may be spared, and another shows that the directory holds more than is allowed.
  const entries = await disk.call("firstEntries", path, allowance.entries + 2).catch(tolerate("ENOENT"));
  for (const { name, kind } of entries ?? []) {
    if (allowance.entries <= 0 || performance.now() > allowance.until) return false;
    const child = join(path, name);
    if (child === allowance.spared) continue;
    if (kind !== "directory") await disk.change("unlink", child).catch(tolerate("ENOENT"));
    else if (!(await deleteDirectory(disk, child, allowance))) return false;
    allowance.entries--;
  }
  if (allowance.spared && dirname(allowance.spared) === path) return true;
  return disk.change("rmdir", path).then(
    () => true,
    (error: unknown) => tolerate("ENOENT", "ENOTEMPTY")(error) ?? codeOf(error) === "ENOENT",
  );
}

export async function deleteTree(disk: Operation, path: string, allowance: Allowance): Promise<boolean> {
  const kind = await disk.call("kindOfLink", path).catch(tolerate(...MISSING));
  if (!kind) return true;
  // The spared file lies behind the link, and must stay within reach.
  if (kind !== "directory" && allowance.spared) return true;
  if (kind !== "directory") await disk.change("unlink", path).catch(tolerate(...MISSING));
  else if (!(await deleteDirectory(disk, path, allowance))) return false;
  await disk.finish("syncDirectory", dirname(path)).catch(tolerate("ENOENT"));
  return true;
}
