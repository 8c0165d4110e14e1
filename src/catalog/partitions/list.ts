import { and, eq, lt, sql } from "drizzle-orm";
import { matchesPattern, type Page, type PageRequest, pageSize, patternTest, toPage } from "../../db/paging.ts";
import { partitions } from "../../db/schema/tables.ts";
import { partitionSearch } from "../../expression/partition-names.ts";
import type { ListPartitionsByFilterRequest, Partition, PartitionSpec } from "../../generated/types.ts";
import { parseStored, RawJson, type Renderable } from "../../paimon/json.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { partitionFilter } from "../../paimon/predicate/index.ts";
import { compareText } from "../../paimon/types/java-text.ts";
import { partitionsOfCopy } from "../copies/partitions.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableRef } from "../state/ref.ts";
import { toInt64 } from "../state/statistics/deltas.ts";
import type { TableState } from "../state/table.ts";
import { gatherRows, openSources } from "./fallback.ts";
import { findRows, type PartitionRow } from "./rows.ts";
import { rowNamer } from "./source.ts";
import { wholeTableRow } from "./unpartitioned.ts";

type PartitionPage = Page<Renderable<Partition>>;

interface ListRequest extends PageRequest {
  readonly partitionNamePattern?: string | null | undefined;
}

/** One request tests at most this many partitions, and fewer if its filter is long. */
const MAX_TESTED = 10_000;
const MAX_FILTER_CHARACTERS_TESTED = 100_000_000;

function describe({ items, nextPageToken }: Page<PartitionRow>): PartitionPage {
  const partition = (row: PartitionRow): Renderable<Partition> => ({
    spec: new RawJson<PartitionSpec>(row.spec),
    recordCount: toInt64(row.recordCount),
    fileSizeInBytes: toInt64(row.fileSizeInBytes),
    fileCount: toInt64(row.fileCount),
    lastFileCreationTime: toInt64(row.lastFileCreationTime),
    totalBuckets: row.totalBuckets,
    done: row.done,
    createdAt: row.createdAt,
    createdBy: row.createdBy,
    updatedAt: row.updatedAt,
    updatedBy: row.updatedBy,
    ...(row.options !== null && { options: new RawJson<Record<string, string>>(row.options) }),
  });
  return { items: items.map(partition), nextPageToken };
}

function inPage(rows: readonly PartitionRow[], { partitionNamePattern, pageToken }: ListRequest): PartitionRow[] {
  const matches = patternTest(partitionNamePattern);
  return rows.filter(({ name }) => matches(name) && (!pageToken || compareText(name, pageToken) < 0));
}

/** Partitions descend by name, so that the latest dates come first. */
async function readPage(
  context: CatalogContext,
  sources: readonly TableState[],
  request: ListRequest,
): Promise<Page<PartitionRow>> {
  const rows = await gatherRows(sources, async (state) => {
    const whole = request.partitionNamePattern || request.pageToken ? undefined : wholeTableRow(state);
    if (whole) return [whole];
    if (state.copy) return inPage(await partitionsOfCopy(context, state), request);
    return (
      context.services.db
        .select()
        .from(partitions)
        .where(
          and(
            eq(partitions.branchId, state.branch.id),
            matchesPattern(partitions.name, request.partitionNamePattern),
            request.pageToken ? lt(partitions.name, request.pageToken) : undefined,
          ),
        )
        // With a limit that it cannot see, the planner walks the index, where it might else sort all the branch's rows.
        .orderBy(sql`${partitions.name} desc limit (select ${pageSize(request)}::int)`)
    );
  });
  const { items, nextPageToken } = toPage(rows.slice(0, pageSize(request)), request, ({ name }) => name);
  return { items, nextPageToken: nextPageToken || null };
}

export async function listPartitions(
  context: CatalogContext,
  ref: TableRef,
  request: ListRequest,
): Promise<PartitionPage> {
  const { sources } = await openSources(context, ref);
  return describe(await readPage(context, sources, request));
}

/** Those that exist, in one page: Java reads no second one. */
export async function listPartitionsByNames(
  context: CatalogContext,
  ref: TableRef,
  specs: readonly PartitionSpec[],
): Promise<PartitionPage> {
  const { schema, sources } = await openSources(context, ref);
  const nameOf = rowNamer(schema);
  const names = specs.map((spec) => nameOf(spec).name);
  const items = await gatherRows(sources, async (state) => {
    const whole = names.includes("") ? wholeTableRow(state) : undefined;
    if (whole) return [whole];
    if (!state.copy) return findRows(context.services.db, state.branch.id, names);
    const wanted = new Set(names);
    return (await partitionsOfCopy(context, state)).filter(({ name }) => wanted.has(name));
  });
  return describe({ items, nextPageToken: null });
}

/** Tests partitions in order, until the page is full or `allowance` of them have been tested. */
async function scan(
  context: CatalogContext,
  sources: readonly TableState[],
  request: ListRequest,
  matches: (spec: PartitionSpec) => boolean,
  allowance: number,
): Promise<PartitionPage> {
  const { partitionNamePattern } = request;
  const items: PartitionRow[] = [];
  let pageToken = request.pageToken ?? null;
  let left = allowance;
  do {
    const maxResults = Math.min(left, LIMITS.pageSize);
    const candidates = await readPage(context, sources, { partitionNamePattern, pageToken, maxResults });
    for (const row of candidates.items) {
      if (matches(parseStored(row.spec))) items.push(row);
      if (items.length === pageSize(request)) return describe({ items, nextPageToken: row.name || null });
    }
    pageToken = candidates.nextPageToken;
    left -= maxResults;
  } while (pageToken !== null && left > 0);
  return describe({ items, nextPageToken: pageToken });
}

/** A page may be short or empty and still have a successor, which clients of this operation expect. */
export async function listPartitionsByFilter(
  context: CatalogContext,
  ref: TableRef,
  request: ListPartitionsByFilterRequest,
): Promise<PartitionPage> {
  const { filter } = request;
  if (!filter) return listPartitions(context, ref, request);
  const { schema, sources } = await openSources(context, ref);
  const allowance = Math.min(MAX_TESTED, Math.ceil(MAX_FILTER_CHARACTERS_TESTED / filter.length));
  return scan(context, sources, request, partitionFilter(filter, schema), allowance);
}

/** The same for words that a person has typed. */
export async function findPartitions(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest & { readonly q?: string | undefined },
): Promise<PartitionPage> {
  if (!request.q) return listPartitions(context, ref, request);
  const { schema, sources } = await openSources(context, ref);
  return scan(context, sources, request, partitionSearch(request.q, schema), MAX_TESTED);
}
