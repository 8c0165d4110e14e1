import { and, eq, gt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { partitionAttributes } from "../../db/schema/hive.ts";
import { partitions } from "../../db/schema/tables.ts";
import type { Identifier, PartitionSpec, PartitionStatistics } from "../../generated/types.ts";
import { alreadyExists, CatalogError, notFound } from "../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { Options } from "../../paimon/schema/options.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { claimLocations } from "../core/locations.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { HIVE_ONLY } from "../core/objects/hive-only.ts";
import { touched } from "../core/objects/write.ts";
import { newRow, withReport } from "../partitions/create.ts";
import { badPartition, type Registration, readRegistration, type Wanted } from "../partitions/registration.ts";
import {
  deleteRows,
  findRows,
  type PartitionRow,
  releaseLocations,
  rowsByName,
  writeRows,
} from "../partitions/rows.ts";
import type { PartitionsRef } from "../partitions/source.ts";
import { changePartitions, isFormatTable, listsPartitions, openPartitions, rowNamer } from "../partitions/source.ts";
import { UNKNOWN_STATISTIC } from "../state/head.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import { tableStatistics } from "../statistics/compute.ts";
import type { Window } from "./browse.ts";
import { mainOf } from "./lookup.ts";

/** A negative statistic is unknown. */
export interface PartitionRecord extends PartitionRow {
  /** JSON object. */
  readonly attributes: string;
}

/** One request tests at most this many partitions. */
const MAX_TESTED = 10_000;

/** To Hive, a partition exists only once it is registered. */
function registeredOf(name: Identifier): PartitionsRef {
  return { ...mainOf(name), registeredOnly: true };
}

export function openPartitioned(context: CatalogContext, name: Identifier): Promise<TableState> {
  return openPartitions(context, registeredOf(name), "read");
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

/** Ascending by name. With a test, a page may be short or empty and still have a `next`. */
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

export interface Totals {
  readonly partitions: number;
  /** Negative if unknown, as is `bytes`. */
  readonly files: bigint;
  readonly bytes: bigint;
}

/** A Paimon table's statistics come from its commits. Any other's are the sum of its partitions', if all have them. */
export async function totalsOf({ services }: CatalogContext, state: TableState): Promise<Totals> {
  const sum = (column: SQLWrapper): SQL<bigint> =>
    sql`case when min(${column}) >= 0 then sum(${column}) else -1 end`.mapWith(BigInt);
  const [row] = await services.db
    .select({
      count: sql`count(*)`.mapWith(Number),
      files: sum(partitions.fileCount),
      bytes: sum(partitions.fileSizeInBytes),
    })
    .from(partitions)
    .where(eq(partitions.branchId, state.branch.id));
  const { count = 0, files = UNKNOWN_STATISTIC, bytes = UNKNOWN_STATISTIC } = row ?? {};
  if (!isPaimonTable(state)) return { partitions: count, files, bytes };
  const { fileCount, fileSizeInBytes } = tableStatistics(state.branch);
  return { partitions: count, files: BigInt(fileCount), bytes: BigInt(fileSizeInBytes) };
}

export interface PartitionDefinition {
  readonly statistics: PartitionStatistics;
  readonly location: string | undefined;
  readonly attributes: object;
}

export interface PartitionEdit {
  readonly drop?: readonly PartitionSpec[];
  readonly create?: readonly PartitionDefinition[];
  /** One without a location stays where it is. */
  readonly replace?: readonly PartitionDefinition[];
  /** Passes over what is missing in `drop`, and what exists in `create`. */
  readonly lenient?: boolean | undefined;
}

async function storeAttributes(
  tx: Database,
  branchId: string,
  rows: readonly (readonly [string, string])[],
): Promise<void> {
  await tx
    .insert(partitionAttributes)
    .select(
      sql`select ${branchId}::uuid, v->>0, v->>1 from json_array_elements(${JSON.stringify(rows)}::text::json) as v`,
    )
    .onConflictDoUpdate({
      target: [partitionAttributes.branchId, partitionAttributes.name],
      set: { attributes: sql`excluded.attributes` },
    });
}

interface CheckedEdit extends Pick<PartitionEdit, "lenient">, Pick<Registration, "claimKey"> {
  readonly puts: readonly (PartitionDefinition & Wanted & { readonly isNew: boolean })[];
  readonly drops: readonly string[];
}

async function readEdit(
  context: CatalogContext,
  state: TableState,
  schema: StoredSchema,
  edit: PartitionEdit,
): Promise<CheckedEdit> {
  if (!isFormatTable(state)) {
    const message = `The partitions of Paimon table ${resourceOf(state).name} follow from its commits. Change them from an engine.`;
    throw new CatalogError("unsupported", message);
  }
  const definitions = [...(edit.create ?? []), ...(edit.replace ?? [])];
  const { wanted, claimKey } = await readRegistration(context, state, schema, {
    partitionSpecs: definitions.map(({ statistics }) => statistics.spec),
    partitionOptions: definitions.map(({ location }) => ({ ...(location && { path: location }) })),
    partitionStatistics: definitions.map(({ statistics }) => statistics),
    replaceStatistics: true,
  });
  const elsewhere = wanted.find(({ options }) => options.path !== undefined);
  if (elsewhere && state.object.subtype !== HIVE_ONLY && !listsPartitions(state)) {
    throw badPartition(elsewhere.name, "cannot lie outside its table: Paimon reads only this table's own directory.");
  }
  const nameOf = rowNamer(schema);
  const puts = definitions.flatMap((definition, at) => {
    const partition = wanted[at];
    return partition ? [{ ...definition, ...partition, isNew: at < (edit.create?.length ?? 0) }] : [];
  });
  return { puts, drops: (edit.drop ?? []).map((spec) => nameOf(spec).name), claimKey, lenient: edit.lenient };
}

/** Hive knows none of a partition's options but its location, so replacing one leaves the others. */
function withKeptOptions(put: CheckedEdit["puts"][number], stored: PartitionRow | undefined): Wanted {
  if (put.isNew) return put;
  const { path, ...others } = parseStored<Options>(stored?.options ?? "{}");
  return { ...put, options: { ...others, ...(path && !put.location && { path }), ...put.options } };
}

/** All of it applies, or nothing. No file is touched. */
export async function editPartitions(
  context: CatalogContext,
  name: Identifier,
  edit: (schema: StoredSchema) => PartitionEdit,
): Promise<void> {
  await changePartitions(
    context,
    registeredOf(name),
    (state, schema) => readEdit(context, state, schema, edit(schema)),
    (held, { puts, drops, claimKey, lenient }) =>
      async (tx) => {
        const stored = await findRows(tx, held.branch.id, [...drops, ...puts.map((put) => put.name)]);
        const taken = new Set(stored.map((row) => row.name));
        const missing = drops.find((drop) => !taken.has(drop));
        if (missing !== undefined && !lenient) throw notFound("PARTITION", missing);
        const dropped = drops.filter((drop) => taken.delete(drop));
        const written = puts.filter((put) => {
          if (!put.isNew && !taken.has(put.name)) throw notFound("PARTITION", put.name);
          if (put.isNew && taken.has(put.name) && !lenient) throw alreadyExists("PARTITION", put.name);
          const writes = !put.isNew || !taken.has(put.name);
          taken.add(put.name);
          return writes;
        });
        if (dropped.length + written.length === 0) return;

        const last = [...new Map(written.map((put) => [put.name, put])).values()];
        const stamp = touched(context);
        const claims = last.flatMap(({ name, options: { path } }) =>
          path ? [{ key: claimKey(path), partition: name }] : [],
        );
        await deleteRows(tx, held.branch.id, dropped);
        const placed = last.filter(({ location }) => location).map((put) => put.name);
        await releaseLocations(tx, held.table.id, [...dropped, ...placed]);
        const before = new Map(stored.map((row) => [row.name, row]));
        await writeRows(
          tx,
          held.branch.id,
          last.map((put) =>
            withReport(newRow(held, withKeptOptions(put, before.get(put.name)), stamp), put.statistics, true),
          ),
        );
        await storeAttributes(
          tx,
          held.branch.id,
          last.map((put) => [put.name, stringifyJson(put.attributes)]),
        );
        await claimLocations(tx, held.table.id, claims, "chosen");
        const detail = { dropped: dropped.length, written: last.length, first: dropped[0] ?? last[0]?.name };
        await audit(tx, auditEntry(context, resourceOf(held), detail));
      },
  );
}
