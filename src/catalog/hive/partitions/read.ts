import { and, eq, getTableColumns, gt, type SQL, sql } from "drizzle-orm";
import { bytesOf, fillPage, readBatch, type Sized, type Unordered } from "../../../db/large-pages.ts";
import { partitionAttributes } from "../../../db/schema/hive.ts";
import { partitions } from "../../../db/schema/tables.ts";
import type { Identifier, PartitionSpec } from "../../../generated/types.ts";
import { LIMITS } from "../../../paimon/limits.ts";
import type { NamedPartition } from "../../../paimon/partition.ts";
import { sieve } from "../../../paimon/predicate/sieve.ts";
import { inSlices, type Work } from "../../../paimon/slices.ts";
import type { CatalogContext } from "../../core/context.ts";
import { named, type PartitionRow, readSpecs } from "../../partitions/rows.ts";
import { openPartitions, type PartitionsRef, rowNamer } from "../../partitions/source.ts";
import { UNKNOWN_STATISTIC } from "../../state/head.ts";
import { schemaOf, type TableState } from "../../state/table.ts";
import type { Window } from "../browse.ts";
import { mainOf } from "../lookup.ts";

/** A negative statistic is unknown. */
export interface PartitionRecord extends PartitionRow {
  /** JSON object. */
  readonly attributes: string;
}

/** One request filters at most this many partitions. */
const MAX_TESTED = 10_000;

/** To Hive, a partition exists only once it is registered. */
export function registeredOf(name: Identifier): PartitionsRef {
  return { ...mainOf(name), registeredOnly: true };
}

export function openPartitioned(context: CatalogContext, name: Identifier): Promise<TableState> {
  return openPartitions(context, registeredOf(name), "inspect");
}

function selectRecords({ services }: CatalogContext, where: SQL | undefined): Unordered<PartitionRecord & Sized> {
  const kept = partitionAttributes;
  const isKept = and(eq(kept.branchId, partitions.branchId), eq(kept.name, partitions.name));
  const attributes = sql<string>`coalesce((select ${kept.attributes} from ${kept} where ${isKept}), '{}')`;
  const bytes = bytesOf(partitions.spec, partitions.options, attributes);
  return services.db
    .select({ ...getTableColumns(partitions), attributes: sql<string>`${attributes}`, bytes })
    .from(partitions)
    .where(where);
}

const UNKNOWN = { recordCount: UNKNOWN_STATISTIC, fileSizeInBytes: UNKNOWN_STATISTIC, fileCount: UNKNOWN_STATISTIC };

function asKnown<Row>({ branch }: TableState, rows: Row[]): Row[] {
  return branch.statistics === "known" ? rows : rows.map((row) => ({ ...row, ...UNKNOWN }));
}

/** Those that exist, in the order asked for. */
export async function findPartitions(
  context: CatalogContext,
  state: TableState,
  specs: readonly PartitionSpec[],
): Promise<PartitionRecord[]> {
  const nameOf = rowNamer(schemaOf(state.branch));
  const names = [...new Set(specs.map((spec) => nameOf(spec).name))];
  const query = selectRecords(context, named(state.branch.id, names));
  const records = asKnown(state, await readBatch(context.services.db, query, "partitions"));
  const byName = new Map(records.map((record) => [record.name, record]));
  return names.flatMap((name) => byName.get(name) ?? []);
}

/** A numbered page, ascending by name. It holds no options or attributes, so it need not end early. */
export async function listPartitionFigures(
  { services }: CatalogContext,
  state: TableState,
  { size, skip = 0 }: Window,
): Promise<Omit<PartitionRow, "options">[]> {
  const { options: _, ...columns } = getTableColumns(partitions);
  const rows = await services.db
    .select(columns)
    .from(partitions)
    .where(eq(partitions.branchId, state.branch.id))
    .orderBy(partitions.name)
    .limit(size)
    .offset(skip);
  return asKnown(state, rows);
}

interface Scanned {
  readonly items: PartitionRecord[];
  readonly next: string | undefined;
}

async function pageOfRecords(
  context: CatalogContext,
  state: TableState,
  where: SQL | undefined,
  size: number,
): Promise<Scanned> {
  const { rows, isFull } = await fillPage(selectRecords(context, where), partitions.name, size);
  return { items: asKnown(state, rows), next: isFull ? rows.at(-1)?.name : undefined };
}

/** Ascending by name. With `matches`, a page may be short or empty and still have a `next`. */
export async function scanPartitions(
  context: CatalogContext,
  state: TableState,
  window: Window,
  matches?: (spec: PartitionSpec) => Work<boolean>,
): Promise<Scanned> {
  const after = (name = ""): SQL | undefined =>
    and(eq(partitions.branchId, state.branch.id), gt(partitions.name, name));
  if (!matches) return pageOfRecords(context, state, after(window.after), window.size);
  const batch = LIMITS.pageSize;
  const found: NamedPartition[] = [];
  // One more than fits tells whether the page has a successor.
  const sift = sieve(({ spec }: NamedPartition) => matches(spec), window.size + 1);
  let next = window.after;
  for (let tested = 0; tested < MAX_TESTED && found.length < window.size; tested += batch) {
    const rows = await readSpecs(context.services.db, after(next), partitions.name, batch);
    const { kept, stoppedAt } = await inSlices(context.services, sift(rows));
    found.push(...kept);
    next = (stoppedAt ?? rows[batch - 1])?.name;
    if (stoppedAt || next === undefined) break;
  }
  const names = found.slice(0, window.size).map(({ name }) => name);
  const page = await pageOfRecords(context, state, named(state.branch.id, names), names.length + 1);
  return { items: page.items, next: page.next ?? (found.length > window.size ? names.at(-1) : next) };
}
