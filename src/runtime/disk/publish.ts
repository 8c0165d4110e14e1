import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { codeOf } from "../error-code.ts";
import { TooLate } from "./file-threads.ts";
import { type FileCalls, refused, tolerate } from "./operation.ts";

export async function makeDirectories(disk: FileCalls, path: string): Promise<void> {
  const outermost = await disk.call("makeDirectories", path);
  // If another call has just made the directory, it may not have synced it yet.
  const top = dirname(outermost ?? path);
  for (let made = path; made !== top && made !== "/"; made = dirname(made)) {
    await disk.finish("syncDirectory", dirname(made));
  }
}

/** A temporary file that stays behind is harmless, so failing to remove it fails nothing. */
async function discard(disk: FileCalls, temporary: string): Promise<void> {
  await disk.finish("unlink", temporary).catch(() => undefined);
}

/** Writes a durable temporary file beside the path, and gives its path. */
async function stage(disk: FileCalls, path: string, content: Uint8Array): Promise<string> {
  // Paimon takes anything that begins with `tag-` or `consumer-` as real, and a name built on the target's may not fit.
  const temporary = `${dirname(path)}/.${randomUUID()}.tmp`;
  try {
    await disk.call("stage", temporary, content).catch(async (error: unknown) => {
      tolerate("ENOENT")(error);
      await makeDirectories(disk, dirname(path));
      await disk.call("stage", temporary, content);
    });
    return temporary;
  } catch (error) {
    // Otherwise each write that gave up waiting for a hung directory would leave a call waiting there for good.
    if (!(error instanceof TooLate)) await discard(disk, temporary);
    throw error;
  }
}

export async function create(disk: FileCalls, path: string, content: Uint8Array): Promise<boolean> {
  const temporary = await stage(disk, path, content);
  let created: boolean;
  try {
    created = await disk.change("link", temporary, path).then(
      () => true,
      (error: unknown) => (codeOf(error) === "EEXIST" ? false : refused(error)),
    );
  } finally {
    await discard(disk, temporary);
  }
  // Also when the file was there: whoever linked it may have died before syncing, and the caller is about to rely on it.
  await disk.finish("syncDirectory", dirname(path));
  return created;
}

export async function write(disk: FileCalls, path: string, content: Uint8Array): Promise<void> {
  const temporary = await stage(disk, path, content);
  try {
    await disk.change("rename", temporary, path).catch(refused);
  } catch (error) {
    await discard(disk, temporary);
    throw error;
  }
  await disk.finish("syncDirectory", dirname(path));
}
