import { and, eq, gte, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { invalid } from "../paimon/errors.ts";
import { LIMITS } from "../paimon/limits.ts";

export interface PageRequest {
  readonly maxResults?: number | null | undefined;
  /** The key of the last item already seen. It need not exist any more. */
  readonly pageToken?: string | null | undefined;
}

export interface Page<Item> {
  readonly items: Item[];
  readonly nextPageToken: string | null;
}

export function pageSize({ maxResults }: PageRequest): number {
  return Math.min(maxResults || LIMITS.pageSize, LIMITS.pageSize);
}

/**
 * For `orderBy`, in place of `limit`. With a limit that it cannot see, the planner walks the index, where with stale
 * statistics it might else sort every row.
 */
export function firstPageBy(order: SQLWrapper, request: PageRequest): SQL {
  return sql`${order} limit (select ${pageSize(request)}::int)`;
}

/** The same for all the rows. */
export function allBy(order: SQLWrapper): SQL {
  return sql`${order} limit (select null::int)`;
}

/** A full page always carries a token, even if it is the last: Paimon's own tests expect that. */
export function toPage<Item>(items: Item[], request: PageRequest, keyOf: (item: Item) => string): Page<Item> {
  const last = items.length === pageSize(request) ? items.at(-1) : undefined;
  return { items, nextPageToken: last === undefined ? null : keyOf(last) };
}

/** Pages names that were listed from storage, in ascending order. */
export function pageOfNames(names: readonly string[], request: PageRequest): Page<string> {
  const after = request.pageToken ?? "";
  const rest = names.filter((name) => name > after).sort();
  return toPage(rest.slice(0, pageSize(request)), request, (name) => name);
}

/** Pages ids that were listed from storage, highest first. */
export function pageOfIds(ids: readonly number[], request: PageRequest): Page<number> {
  const before = request.pageToken ? Number(request.pageToken) : Number.POSITIVE_INFINITY;
  if (Number.isNaN(before)) throw invalid("The page marker is not one that this list gave out.");
  const rest = ids.filter((id) => id < before).sort((a, b) => b - a);
  return toPage(rest.slice(0, pageSize(request)), request, String);
}

/** As a range, so that the index is used whatever the plan. The column must be `sortableText`. */
export function startsWith(column: SQLWrapper, prefix: string): SQL | undefined {
  return and(gte(column, prefix), lt(column, sql`${prefix}::text || repeat(chr(1114111), 256)`));
}

/** Paimon's name patterns: `%` at the end is the only wildcard, and a backslash makes the next character literal. */
function readPattern(pattern: string): { literal: string; isPrefix: boolean } {
  let literal = "";
  for (let at = 0; at < pattern.length; at++) {
    if (pattern[at] === "%") {
      if (at === pattern.length - 1) return { literal, isPrefix: true };
      throw invalid("Can only support sql like prefix query now: the wildcard must be the pattern's last character.");
    }
    if (pattern[at] === "\\" && at < pattern.length - 1) at++;
    literal += pattern[at];
  }
  return { literal, isPrefix: false };
}

export function matchesPattern(column: SQLWrapper, pattern: string | null | undefined): SQL | undefined {
  if (!pattern) return undefined;
  const { literal, isPrefix } = readPattern(pattern);
  return isPrefix ? startsWith(column, literal) : eq(column, literal);
}

/** The same as bounds, for a prepared statement: `from <= name < to`. */
export function rangeOfPattern(pattern: string | undefined): { from: string; to: string } {
  const { literal, isPrefix } = readPattern(pattern || "%");
  return { from: literal, to: literal + (isPrefix ? "\u{10FFFF}".repeat(256) : "\u0001") };
}

/** The same for names that are not in the database. */
export function patternTest(pattern: string | null | undefined): (name: string) => boolean {
  const { literal, isPrefix } = readPattern(pattern || "%");
  return (name) => (isPrefix ? name.startsWith(literal) : name === literal);
}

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
