import { notFound } from "../../paimon/errors.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import { parseTag, type Tag } from "../../paimon/tag.ts";
import { isValidName } from "../core/names.ts";
import type { BranchFiles } from "./files.ts";

// Clients write and delete tag files themselves, so storage is the only record of them.
// Pins lie in the same folder, and nothing here shows them.

export const PIN_NAME = /^lakeward-pin-(\d{1,15})-[\da-f]{8,32}$/;

export function isPinName(name: string): boolean {
  return PIN_NAME.test(name);
}

export async function tagNames(files: BranchFiles): Promise<string[]> {
  return (await files.names("tag")).filter((name) => !isPinName(name));
}

interface TagFile extends Tag {
  readonly text: string;
}

export async function readTag(files: BranchFiles, name: string): Promise<TagFile | undefined> {
  const text = isValidName("tag", name) && !isPinName(name) ? await files.read("tag", name) : undefined;
  return text === undefined ? undefined : { ...parseTag(text, `The file of tag ${name}`), text };
}

export async function requireTag(files: BranchFiles, name: string): Promise<TagFile> {
  const tag = await readTag(files, name);
  if (!tag) throw notFound("TAG", name);
  return tag;
}

/** One at a time, since a table can have more tags than are worth holding in memory. */
export async function* eachTag(
  files: BranchFiles,
  names?: readonly string[],
): AsyncGenerator<[name: string, Snapshot]> {
  for await (const [name, text] of files.readEach("tag", names ?? (await tagNames(files))))
    yield [name, parseTag(text, `The file of tag ${name}`).snapshot];
}

/** The first tag, of all or of those named, whose snapshot has such an id. */
export async function findTag(
  files: BranchFiles,
  matches: (id: number | bigint) => boolean,
  names?: readonly string[],
): Promise<{ name: string; snapshot: Snapshot } | undefined> {
  for await (const [name, snapshot] of eachTag(files, names)) if (matches(snapshot.id)) return { name, snapshot };
  return undefined;
}
