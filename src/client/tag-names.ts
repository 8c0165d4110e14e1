import type { Client, Input } from "./client.ts";
import { paginate } from "./paging.ts";

/** By the snapshot's id, as text. Tags are listed by name, so any page may hold one of any snapshot. */
export async function tagNamesBySnapshot(
  call: Client["call"],
  path: Input<"listTaggedSnapshots">["path"],
): Promise<Map<string, string[]>> {
  const names = new Map<string, string[]>();
  const tags = paginate("tags", (pageToken) => call("listTaggedSnapshots", { path, query: { pageToken } }));
  for await (const { tagName, snapshotId } of tags) {
    const known = names.get(String(snapshotId));
    if (known) known.push(tagName);
    else names.set(String(snapshotId), [tagName]);
  }
  return names;
}
