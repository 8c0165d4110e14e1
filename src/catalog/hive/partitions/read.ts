import { and, eq, gt } from "drizzle-orm";
import { isAnyOf } from "../../../db/lists.ts";
import { partitionAttributes } from "../../../db/schema/hive.ts";
import { partitions } from "../../../db/schema/tables.ts";
import type { Identifier, PartitionSpec } from "../../../generated/types.ts";
import { parseStored } from "../../../paimon/json.ts";
import { LIMITS } from "../../../paimon/limits.ts";
import type { CatalogContext } from "../../core/context.ts";
import { type PartitionRow, rowsByName } from "../../partitions/rows.ts";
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

async function recordsOf(
  { services }: CatalogContext,
  { branch }: TableState,
  rows: PartitionRow[],
): Promise<PartitionRecord[]> {
  const names = rows.map(({ name }) => name);
  const kept = await services.db
    .select()
    .from(partitionAttributes)
    .where(and(eq(partitionAttributes.branchId, branch.id), isAnyOf(partitionAttributes.name, names)));
  const byName = new Map(kept.map(({ name, attributes }) => [name, attributes]));
  const unknown = { recordCount: UNKNOWN_STATISTIC, fileSizeInBytes: UNKNOWN_STATISTIC, fileCount: UNKNOWN_STATISTIC };
  return rows.map((row) => ({
    ...row,
    ...(branch.statistics !== "known" && unknown),
    attributes: byName.get(row.name) ?? "{}",
  }));
}

/** Those that exist, in the order asked for. */
export async function findPartitions(
  context: CatalogContext,
  state: TableState,
  specs: readonly PartitionSpec[],
): Promise<PartitionRecord[]> {
  const nameOf = rowNamer(schemaOf(state.branch));
  const names = [...new Set(specs.map((spec) => nameOf(spec).name))];
  const rows = await rowsByName(context.services.db, state.branch.id, names);
  return recordsOf(
    context,
    state,
    names.flatMap((name) => rows.get(name) ?? []),
  );
}

/** Ascending by name. With `matches`, a page may be short or empty and still have a `next`. */
export async function scanPartitions(
  context: CatalogContext,
  state: TableState,
  window: Window,
  matches?: (spec: PartitionSpec) => boolean,
): Promise<{ items: PartitionRecord[]; next: string | undefined }> {
  const batch = matches ? LIMITS.pageSize : window.size;
  const found: PartitionRow[] = [];
  let next = window.after;
  for (let tested = 0; tested < MAX_TESTED && found.length < window.size; tested += batch) {
    const rows = await context.services.db
      .select()
      .from(partitions)
      .where(and(eq(partitions.branchId, state.branch.id), gt(partitions.name, next ?? "")))
      .orderBy(partitions.name)
      .limit(batch)
      .offset(window.skip ?? 0);
    found.push(...rows.filter((row) => matches?.(parseStored(row.spec)) ?? true));
    next = rows[batch - 1]?.name;
    if (next === undefined) break;
  }
  const items = found.slice(0, window.size);
  return {
    items: await recordsOf(context, state, items),
    next: found.length > window.size ? items.at(-1)?.name : next,
  };
}
