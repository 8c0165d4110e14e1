import { type PageRequest, pageSize } from "../../db/paging.ts";
import { partitionSearch } from "../../expression/partition-names.ts";
import type { ListPartitionsByFilterRequest, Partition, PartitionSpec } from "../../generated/types.ts";
import { RawJson } from "../../paimon/json.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { NamedPartition } from "../../paimon/partition.ts";
import { partitionFilter } from "../../paimon/predicate/index.ts";
import { sieve } from "../../paimon/predicate/sieve.ts";
import { inSlices, type Work } from "../../paimon/slices.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableRef } from "../state/ref.ts";
import type { TableState } from "../state/table.ts";
import { openSources } from "./fallback.ts";
import { type ListRequest, type RenderedPage, readCandidates, readNamed, readNamedPage, readPage } from "./read.ts";
import { rowNamer } from "./source.ts";

interface PartitionPage {
  readonly partitions: RawJson<Partition[]>;
  readonly nextPageToken: string | null;
}

/** One request tests at most this many partitions, and fewer if its filter is long. */
const MAX_TESTED = 10_000;
const MAX_FILTER_CHARACTERS_TESTED = 100_000_000;

function describe({ json, nextPageToken }: RenderedPage): PartitionPage {
  return { partitions: new RawJson(`[${json}]`), nextPageToken };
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
  return describe({ json: await readNamed(context, sources, names), nextPageToken: null });
}

/** Tests partitions in order, until the page is full or `allowance` of them have been tested. */
async function scan(
  context: CatalogContext,
  sources: readonly TableState[],
  request: ListRequest,
  matches: (spec: PartitionSpec) => Work<boolean>,
  allowance: number,
): Promise<PartitionPage> {
  const { partitionNamePattern } = request;
  const names: string[] = [];
  async function found(nextPageToken: string | null): Promise<PartitionPage> {
    const page = await readNamedPage(context, sources, names);
    return describe({ json: page.json, nextPageToken: page.nextPageToken ?? nextPageToken });
  }
  let pageToken = request.pageToken ?? null;
  const sift = sieve(({ spec }: NamedPartition) => matches(spec), pageSize(request));
  let left = allowance;
  do {
    const maxResults = Math.min(left, LIMITS.pageSize);
    const candidates = await readCandidates(context, sources, { partitionNamePattern, pageToken, maxResults });
    const { kept, stoppedAt } = await inSlices(context.services, sift(candidates.items));
    names.push(...kept.map(({ name }) => name));
    if (stoppedAt) return found(stoppedAt.name || null);
    pageToken = candidates.nextPageToken;
    left -= maxResults;
  } while (pageToken !== null && left > 0);
  return found(pageToken);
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
  return scan(context, sources, request, await inSlices(context.services, partitionFilter(filter, schema)), allowance);
}

/** The same for words that a person has typed. */
export async function findPartitions(
  context: CatalogContext,
  ref: TableRef,
  request: PageRequest & { readonly q?: string | undefined },
): Promise<PartitionPage> {
  if (!request.q) return listPartitions(context, ref, request);
  const { schema, sources } = await openSources(context, ref);
  const { q } = request;
  const isFound = partitionSearch(q, schema);
  function* matches(spec: PartitionSpec): Work<boolean> {
    const length = Object.entries(spec).flat().join("").length;
    yield 3 + length / 8 + (q.length * length) / 500;
    return isFound(spec);
  }
  return scan(context, sources, request, matches, MAX_TESTED);
}
