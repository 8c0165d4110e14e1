import { and, desc, eq, getTableColumns, lt, type SQL, sql } from "drizzle-orm";
import { bytesOf, fillPage, readBatch } from "../../db/large-pages.ts";
import { matchesPattern, type Page, type PageRequest, pageSize, patternTest, toPage } from "../../db/paging.ts";
import { memoizePer, type Replica } from "../../db/replica.ts";
import { partitions } from "../../db/schema/tables.ts";
import { parseStored } from "../../paimon/json.ts";
import type { NamedPartition } from "../../paimon/partition.ts";
import { compareText } from "../../paimon/types/java-text.ts";
import { partitionsOfCopy } from "../copies/partitions.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableState } from "../state/table.ts";
import { gatherRows } from "./fallback.ts";
import { renderRow, selectRendered } from "./render.ts";
import { named, type PartitionRow, readSpecs } from "./rows.ts";
import { wholeTableRow } from "./unpartitioned.ts";

// Partitions descend by name, so that the latest dates come first.

export interface ListRequest extends PageRequest {
  readonly partitionNamePattern?: string | null | undefined;
}

/** Some of a table's partitions, as a condition on stored rows and as a test of those that are not stored. */
interface Selection {
  where(branchId: string): SQL | undefined;
  has(name: string): boolean;
}

export interface RenderedPage {
  /** The partitions, with commas between them. */
  readonly json: string;
  readonly nextPageToken: string | null;
}

function inPage({ partitionNamePattern, pageToken }: ListRequest): Selection {
  const matches = patternTest(partitionNamePattern);
  return {
    where: (branchId) =>
      and(
        eq(partitions.branchId, branchId),
        matchesPattern(partitions.name, partitionNamePattern),
        pageToken ? lt(partitions.name, pageToken) : undefined,
      ),
    has: (name) =>
      name === ""
        ? !partitionNamePattern && !pageToken
        : matches(name) && (!pageToken || compareText(name, pageToken) < 0),
  };
}

function withNames(names: readonly string[]): Selection {
  const wanted = new Set(names);
  return { where: (branchId) => named(branchId, names), has: (name) => wanted.has(name) };
}

/** The rows of an unpartitioned table or a protected copy, which has none in the database. */
async function unstoredRows(
  context: CatalogContext,
  source: TableState,
  { has }: Selection,
  size: number,
): Promise<PartitionRow[] | undefined> {
  const whole = has("") ? wholeTableRow(source) : undefined;
  if (whole) return [whole];
  if (!source.copy) return undefined;
  const rows: PartitionRow[] = [];
  for (const row of await partitionsOfCopy(context, source)) if (has(row.name) && rows.push(row) === size) break;
  return rows;
}

/** The one branch whose stored rows are the answer as they stand, if there is such a branch. */
function plainBranch([source, ...others]: readonly TableState[]): string | undefined {
  const isPlain = source && others.length === 0 && !source.copy && source.branch.statistics === "known";
  return isPlain && !wholeTableRow(source) ? source.branch.id : undefined;
}

const SIZED_ROW = { ...getTableColumns(partitions), bytes: bytesOf(partitions.spec, partitions.options) };

async function pageOfRows(
  context: CatalogContext,
  sources: readonly TableState[],
  selection: Selection,
  size: number,
): Promise<RenderedPage> {
  const ends = new Set<string | undefined>();
  const gathered = await gatherRows(sources, async (source) => {
    const unstored = await unstoredRows(context, source, selection, size);
    if (unstored) return unstored;
    const query = context.services.db.select(SIZED_ROW).from(partitions).where(selection.where(source.branch.id));
    const { rows, isFull } = await fillPage(query, desc(partitions.name), size);
    if (isFull) ends.add(rows.at(-1)?.name);
    return rows;
  });
  // Beyond the end of one source's page, that source's rows would be missed.
  const last = gathered.findIndex(({ name }, at) => ends.has(name) || at === size - 1);
  const rows = last < 0 ? gathered : gathered.slice(0, last + 1);
  return { json: rows.map(renderRow).join(), nextPageToken: gathered[last]?.name || null };
}

/** Sorts after every name. */
const START = "\u{10FFFF}".repeat(513);

const pageBefore = memoizePer(({ db }: Replica) => {
  const where = and(
    eq(partitions.branchId, sql.placeholder("branchId")),
    lt(partitions.name, sql.placeholder("before")),
  );
  return selectRendered(db, where, sql.placeholder("size")).prepare("partitions");
});

export async function readPage(
  context: CatalogContext,
  sources: readonly TableState[],
  request: ListRequest,
): Promise<RenderedPage> {
  const { services } = context;
  const [selection, size, branchId] = [inPage(request), pageSize(request), plainBranch(sources)];
  if (branchId) {
    const [page] = request.partitionNamePattern
      ? await selectRendered(services.db, selection.where(branchId), size)
      : await pageBefore(services).execute({ branchId, before: request.pageToken || START, size });
    if (page?.count === 0) return { json: "", nextPageToken: null };
    if (page?.json) return { json: page.json, nextPageToken: page.count === size ? page.last : null };
  }
  return pageOfRows(context, sources, selection, size);
}

/** Undefined unless Postgres can render them all. */
async function renderedByName(
  { services }: CatalogContext,
  sources: readonly TableState[],
  names: readonly string[],
): Promise<string | undefined> {
  if (names.length === 0) return "";
  const branchId = plainBranch(sources);
  const [page] = branchId ? await selectRendered(services.db, named(branchId, names), names.length) : [];
  return page?.count === 0 ? "" : (page?.json ?? undefined);
}

/** Those of the names that exist. The page has a token only if its bytes ended it early. */
export async function readNamedPage(
  context: CatalogContext,
  sources: readonly TableState[],
  names: readonly string[],
): Promise<RenderedPage> {
  const json = await renderedByName(context, sources, names);
  if (json !== undefined) return { json, nextPageToken: null };
  return pageOfRows(context, sources, withNames(names), names.length + 1);
}

/** Those of the names that exist, all at once. */
export async function readNamed(
  context: CatalogContext,
  sources: readonly TableState[],
  names: readonly string[],
): Promise<string> {
  const json = await renderedByName(context, sources, names);
  if (json !== undefined) return json;
  const { db } = context.services;
  const selection = withNames(names);
  const rows = await gatherRows(sources, async (source) => {
    const query = db.select(SIZED_ROW).from(partitions).where(selection.where(source.branch.id));
    const unstored = await unstoredRows(context, source, selection, names.length);
    return unstored ?? readBatch(db, query.orderBy(desc(partitions.name)), "partitions");
  });
  return rows.map(renderRow).join();
}

/** A page of names and specs alone, for a filter to test. */
export async function readCandidates(
  context: CatalogContext,
  sources: readonly TableState[],
  request: ListRequest,
): Promise<Page<NamedPartition>> {
  const [selection, size] = [inPage(request), pageSize(request)];
  const lists = await Promise.all(
    sources.map(async (source): Promise<NamedPartition[]> => {
      const unstored = await unstoredRows(context, source, selection, size);
      if (unstored) return unstored.map(({ name, spec }) => ({ name, spec: parseStored(spec) }));
      return readSpecs(context.services.db, selection.where(source.branch.id), desc(partitions.name), size);
    }),
  );
  const all = lists.flat();
  const merged =
    lists.length === 1
      ? all
      : [...new Map(all.map((one) => [one.name, one])).values()].sort((a, b) => compareText(b.name, a.name));
  const { items, nextPageToken } = toPage(merged.slice(0, size), request, ({ name }) => name);
  return { items, nextPageToken: nextPageToken || null };
}
