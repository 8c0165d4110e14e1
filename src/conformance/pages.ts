import { Rule } from "./pattern.ts";
import type { Probe } from "./probe.ts";

/** No check makes a list that needs more. */
const MOST_PAGES = 20;

type Page<Key extends string> = Record<Key, unknown[]> & { nextPageToken?: string | null };

const LIST = new Rule("a list", Array.isArray);

/** Every page of a list. A token is opaque, and null, absent or empty on the last page. */
export async function pagesOf<Key extends string, Reply extends Page<Key>>(
  probe: Probe,
  key: Key,
  fetchPage: (pageToken: string | undefined) => Promise<Reply>,
): Promise<Reply[Key][]> {
  const pages: Reply[Key][] = [];
  const tokens: string[] = [];
  const fresh = new Rule(
    "new, and the last within a few pages",
    (token) => !tokens.some((earlier) => earlier === token) && tokens.length < MOST_PAGES,
  );
  for (;;) {
    const page = await fetchPage(tokens.at(-1));
    probe.expect("the reply", page, { [key]: LIST });
    pages.push(page[key]);
    if (!page.nextPageToken) return pages;
    probe.expect("the reply", page, { nextPageToken: fresh });
    tokens.push(page.nextPageToken);
  }
}

/** Expects the pages to hold these items between them, as Java reads a list: only up to the first empty page. */
export async function expectList<Key extends string>(
  probe: Probe,
  key: Key,
  fetchPage: (pageToken: string | undefined) => Promise<Page<Key>>,
  pattern: unknown,
): Promise<void> {
  const pages: unknown[][] = await pagesOf(probe, key, fetchPage);
  const end = pages.findIndex((page) => page.length === 0);
  probe.expect(
    `the list of ${key} up to its first empty page`,
    pages.slice(0, end < 0 ? undefined : end).flat(),
    pattern,
  );
}
