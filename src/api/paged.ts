import type { Page } from "../db/paging.ts";

/** A page as a reply. Python needs `nextPageToken` to be there, as null, on the last one. */
export async function paged<Key extends string, Item>(
  key: Key,
  page: Promise<Page<Item>>,
): Promise<Record<Key, Item[]> & { nextPageToken: string | null }> {
  const { items, nextPageToken } = await page;
  return { ...({ [key]: items } as Record<Key, Item[]>), nextPageToken };
}

/** For the operations whose last page leaves the token out instead. */
export async function pagedSparsely<Key extends string, Item>(
  key: Key,
  page: Promise<Page<Item>>,
): Promise<Record<Key, Item[]> & { nextPageToken?: string }> {
  const reply = await paged(key, page);
  return { ...reply, nextPageToken: reply.nextPageToken ?? undefined };
}
