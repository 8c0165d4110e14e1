import { notFound } from "../../paimon/errors.ts";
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

export async function readTag(files: BranchFiles, name: string): Promise<Tag | undefined> {
  const text = isValidName("tag", name) && !isPinName(name) ? await files.read("tag", name) : undefined;
  return text === undefined ? undefined : parseTag(text, `The file of tag ${name}`);
}

export async function requireTag(files: BranchFiles, name: string): Promise<Tag> {
  const tag = await readTag(files, name);
  if (!tag) throw notFound("TAG", name);
  return tag;
}

export async function allTags(files: BranchFiles): Promise<Map<string, Tag>> {
  const tags = new Map<string, Tag>();
  for await (const [name, text] of files.readEach("tag", await tagNames(files)))
    tags.set(name, parseTag(text, `The file of tag ${name}`));
  return tags;
}
