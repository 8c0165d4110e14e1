import { type Page, type PageRequest, pageSize } from "../../db/paging.ts";

/** The management API's last page carries no token even when it is full, so `read` is asked for one row more. */
export async function readPage<Row extends { readonly key: string }, Item>(
  request: PageRequest,
  read: (after: string, limit: number) => PromiseLike<Row[]>,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const size = pageSize(request);
  const rows = await read(request.pageToken ?? "", size + 1);
  const last = rows.length > size ? rows[size - 1] : undefined;
  return { items: rows.slice(0, size).map(toItem), nextPageToken: last?.key ?? null };
}
