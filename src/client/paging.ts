type Page<Key extends string> = Record<Key, unknown[]> & { nextPageToken?: string | null };

/**
 * Yields the items of every page, fetching each page when it is needed. An empty page with a token is not the end.
 * @param key The reply's field that holds the items.
 * @example paginate("tables", (pageToken) => client.call("listTables", { path, query: { pageToken } }))
 */
export async function* paginate<Key extends string, Reply extends Page<Key>>(
  key: Key,
  fetchPage: (pageToken: string | undefined) => Promise<Reply>,
): AsyncGenerator<Reply[Key][number]> {
  const seen = new Set<string>();
  let pageToken: string | undefined;
  for (;;) {
    const page = await fetchPage(pageToken);
    const items: Iterable<Reply[Key][number]> = page[key];
    yield* items;
    if (!page.nextPageToken) return;
    pageToken = page.nextPageToken;
    if (seen.has(pageToken)) throw new Error(`The list of ${key} would never end: the server repeated a page token.`);
    seen.add(pageToken);
  }
}
