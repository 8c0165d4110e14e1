import { pageOfFiles } from "../../db/large-pages.ts";
import { type Page, type PageRequest, pageSize } from "../../db/paging.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { BranchFiles, Folder } from "../state/files.ts";
import { parseWhole } from "../state/missing-files.ts";

export interface FileList<Key, Item> {
  readonly folder: Folder;
  keysOf(request: PageRequest): Page<Key>;
  parse(text: string, key: Key): Item;
}

/** A page of a folder's files, without those that are damaged or too large. The doctor names them. */
export async function pageOfWholeFiles<Key extends number | string, Item>(
  files: BranchFiles,
  request: PageRequest,
  { folder, keysOf, parse }: FileList<Key, Item>,
): Promise<Page<Item>> {
  let { pageToken } = request;
  for (let passed = pageSize(request); ; passed += pageSize(request)) {
    const keys = keysOf({ ...request, pageToken });
    const page = await pageOfFiles(files.surveyEach(folder, keys.items), keys.nextPageToken, (text, key) =>
      parseWhole(text, (whole) => parse(whole, key)),
    );
    const items = page.items.filter((item) => item !== undefined);
    pageToken = page.nextPageToken;
    // Java stops listing at an empty page.
    if (items.length > 0 || pageToken === null || passed >= LIMITS.pageSize) return { items, nextPageToken: pageToken };
  }
}
