import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type CatalogError, invalid } from "../paimon/errors.ts";
import { stringifyJson, utf8 } from "../paimon/json.ts";
import { LIMITS } from "../paimon/limits.ts";
import type { Database } from "./database.ts";
import { type Page, type PageRequest, pageSize } from "./paging.ts";

// For lists whose items can be large. A page ends with the item that brings it to `LIMITS.pageBytes`, so it is never
// empty: Java stops listing at an empty page, and follows the token of a short one.

/** A row that has selected `bytes: bytesOf(...)`. */
export interface Sized {
  readonly bytes: number;
}

/** A `select` that has no order or limit yet. */
export interface Unordered<Row> extends SQLWrapper, PromiseLike<Row[]> {
  orderBy(order: SQL): SQLWrapper & PromiseLike<Row[]>;
}

/** The length of the texts together. Postgres knows it without reading or decompressing them. */
export function lengthOf(...texts: SQLWrapper[]): SQL<number> {
  const lengths = texts.map((text) => sql`coalesce(octet_length(${text}), 0)`);
  return sql`(${sql.join(lengths, sql` + `)})`;
}

/** What a row counts for in its page. */
export function asBytes(length: SQL): SQL.Aliased<number> {
  return sql`${length}`.mapWith(Number).as("page_bytes");
}

export function bytesOf(...texts: SQLWrapper[]): SQL.Aliased<number> {
  return asBytes(lengthOf(...texts));
}

/**
 * The first rows, up to `size` of them or a page's bytes. Postgres cuts the page, in the statement that reads it, so
 * the other rows' texts stay there.
 * @returns `isFull` if either limit was reached, so that more rows may follow.
 */
export async function fillPage<Row extends Sized>(
  query: Unordered<Row>,
  order: SQLWrapper,
  size: number,
  maxBytes: number = LIMITS.pageBytes,
): Promise<{ rows: Row[]; isFull: boolean }> {
  // With a limit that it cannot see, the planner walks the index.
  const candidates = query.orderBy(sql`${order} limit (select ${size}::int)`).getSQL();
  const rows = await query.orderBy(sql`${order} limit (
    select count(*) from (
      select sum(page_bytes) over (rows unbounded preceding) - page_bytes as preceding_bytes from (${candidates}) as candidates
    ) as sums where preceding_bytes < ${maxBytes}::int)`);
  const bytes = rows.reduce((sum, row) => sum + row.bytes, 0);
  return { rows, isFull: rows.length === size || bytes >= maxBytes };
}

/** As `toPage`: a full page carries a token, even if it is the last. */
export async function largePage<Row extends Sized>(
  query: Unordered<Row>,
  order: SQLWrapper,
  request: PageRequest,
  keyOf: (row: Row) => string,
): Promise<Page<Row>> {
  const { rows, isFull } = await fillPage(query, order, pageSize(request));
  const last = isFull ? rows.at(-1) : undefined;
  return { items: rows, nextPageToken: last ? keyOf(last) : null };
}

/** As `readPage`: the last page carries no token for merely having `maxResults` items. */
export async function readLargePage<Row extends Sized & { readonly key: string }, Item>(
  query: Unordered<Row>,
  order: SQLWrapper,
  request: PageRequest,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const { rows, isFull } = await fillPage(query, order, pageSize(request) + 1);
  const kept = rows.slice(0, pageSize(request));
  return { items: kept.map(toItem), nextPageToken: (isFull ? kept.at(-1)?.key : undefined) ?? null };
}

/**
 * The same for items that are files, which are read only until the page is full.
 * @param nextPageToken What follows the last of the files.
 */
export async function pageOfFiles<Key extends number | string, Item>(
  files: AsyncIterable<[Key, string]>,
  nextPageToken: string | null,
  toItem: (text: string, key: Key) => Item,
): Promise<Page<Item>> {
  const items: Item[] = [];
  let bytes = 0;
  for await (const [key, text] of files) {
    items.push(toItem(text, key));
    bytes += utf8.encode(text).length;
    if (bytes >= LIMITS.pageBytes) return { items, nextPageToken: String(key) };
  }
  return { items, nextPageToken };
}

function tooLarge(what: string): CatalogError {
  return invalid(`The ${what} come to more than the limit of ${LIMITS.batchBytes} bytes. Ask for fewer at a time.`);
}

/** For a reply that has no token, and so is whole or refused. One row is never refused. */
export async function readBatch<Row extends Sized>(
  db: Database,
  query: SQLWrapper & PromiseLike<Row[]>,
  what: string,
): Promise<Row[]> {
  const isOver = sql<boolean>`count(*) > 1 and sum(page_bytes) > ${LIMITS.batchBytes}::int`;
  const [batch] = await db.select({ isOver }).from(sql`${query} as batch`);
  if (batch?.isOver) throw tooLarge(what);
  return query;
}

/** The same for a reply that is gathered item by item. */
export function batchOf<Item>(what: string): { readonly items: Item[]; add(item: Item): void } {
  const items: Item[] = [];
  let bytes = 0;
  return {
    items,
    add(item) {
      bytes += utf8.encode(stringifyJson(item)).length;
      if (items.push(item) > 1 && bytes > LIMITS.batchBytes) throw tooLarge(what);
    },
  };
}
