/** WebHDFS's operations, on absolute paths. */
import type { HttpReply } from "../http.ts";
import { MAX_READ_BYTES } from "../store.ts";
import type { Call } from "./call.ts";
import { Failure, jsonOf } from "./failures.ts";

export interface FileStatus {
  /** The name, in a listing. */
  readonly pathSuffix: string;
  readonly type: "FILE" | "DIRECTORY" | "SYMLINK";
  readonly length: number;
  readonly owner: string;
  /** In octal. With an ACL, the group's digit is the mask. */
  readonly permission: string;
}

export interface Page {
  readonly entries: FileStatus[];
  readonly more: boolean;
}

interface Answers {
  boolean: boolean;
  AclStatus: { entries: string[] };
  FileStatus: FileStatus;
  DirectoryListing: { partialListing: { FileStatuses: { FileStatus: FileStatus[] } }; remainingEntries: number };
}

function answer<Name extends keyof Answers>(reply: HttpReply, name: Name): Answers[Name] {
  const value = jsonOf<Answers>(reply)?.[name];
  if (value === undefined) throw new Failure("the answer is not WebHDFS's; check the endpoints");
  return value;
}

function orMissing(error: unknown): undefined {
  if (!(error instanceof Failure && error.code)) throw error;
}

export async function status(call: Call, path: string): Promise<FileStatus | undefined> {
  const reply = await call.send(() => ({ op: "GETFILESTATUS", path })).catch(orMissing);
  return reply && answer(reply, "FileStatus");
}

/** Undefined for a directory too. Of a file that is over the limit, it gives the bytes that it has at least. */
export async function download(call: Call, path: string, limit: number): Promise<Uint8Array | number | undefined> {
  const reply = await call.send(() => ({ op: "OPEN", path, limit })).catch(orMissing);
  return reply?.body ?? reply?.oversize;
}

export async function downloadRange(
  call: Call,
  path: string,
  offset: number,
  length: number,
): Promise<Uint8Array | undefined> {
  const parameters = { offset: String(offset), length: String(length) };
  const reply = await call.send(() => ({ op: "OPEN", path, parameters })).catch(orMissing);
  if (reply && !reply.body) throw new Failure(`it is larger than ${MAX_READ_BYTES} bytes`);
  return reply?.body;
}

/** In the order of the names. Empty unless the path is a directory. */
export async function listPage(call: Call, path: string, startAfter?: string): Promise<Page> {
  const reply = await call.send(() => ({ op: "LISTSTATUS_BATCH", path, parameters: { startAfter } })).catch(orMissing);
  if (!reply) return { entries: [], more: false };
  const { partialListing, remainingEntries } = answer(reply, "DirectoryListing");
  // A file is listed as its own entry, without a name.
  const entries = partialListing.FileStatuses.FileStatus.filter(({ pathSuffix }) => pathSuffix !== "");
  return { entries, more: remainingEntries > 0 };
}

export async function makeDirectory(call: Call, path: string, mode: number): Promise<void> {
  const parameters = { permission: mode.toString(8) };
  answer(await call.send(() => ({ op: "MKDIRS", path, parameters })), "boolean");
}

/** Such as `default:group:lake:rwx`. Those that the mode stands for are left out. */
export async function aclEntries(call: Call, path: string): Promise<string[]> {
  return answer(await call.send(() => ({ op: "GETACLSTATUS", path })), "AclStatus").entries;
}

export async function addAclEntries(call: Call, path: string, entries: readonly string[]): Promise<void> {
  await call.send(() => ({ op: "MODIFYACLENTRIES", path, parameters: { aclspec: entries.join(",") } }));
}

/** HttpFS trims white space off a parameter. A slash keeps it from the name, and is dropped afterwards. */
function renameTo(destination: string): { destination: string } {
  return { destination: `${destination}/` };
}

/** False if the source is missing or a file is at the destination. A directory there would take the source in. */
export async function rename(call: Call, path: string, destination: string): Promise<boolean> {
  const parameters = renameTo(destination);
  return answer(await call.send(() => ({ op: "RENAME", path, parameters, changes: true })), "boolean");
}

/** HttpFS ignores the option to replace, and does as `rename` does. False if the source is missing, too. */
export async function renameOver(call: Call, path: string, destination: string): Promise<boolean> {
  const parameters = { ...renameTo(destination), renameoptions: "OVERWRITE" };
  const reply = await call
    .send(() => ({ op: "RENAME", path, parameters, changes: true }))
    .catch((error: unknown) => {
      if (!(error instanceof Failure && error.code === "ENOENT")) throw error;
    });
  if (!reply) return false;
  call.cluster.renameReplaces = reply.body?.length === 0;
  return call.cluster.renameReplaces || answer(reply, "boolean");
}

export async function remove(call: Call, path: string, recursive = false): Promise<void> {
  const parameters = { recursive: String(recursive) };
  const reply = await call.send(() => ({ op: "DELETE", path, parameters, changes: true })).catch(orMissing);
  if (reply) answer(reply, "boolean");
}
