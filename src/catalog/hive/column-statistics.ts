import { and, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import { bytesOf, readBatch } from "../../db/large-pages.ts";
import { isAnyOf } from "../../db/lists.ts";
import { columnStatistics } from "../../db/schema/hive.ts";
import { notFound } from "../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { quote } from "../../paimon/json-object.ts";
import { changeTable, type Transaction } from "../changes/change.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { demand, resourceOf } from "../core/objects/guard.ts";
import { rowsByName } from "../partitions/rows.ts";
import { readableInClear } from "../policies/query-auth.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";

// Engines compute these. They are kept and given back, and never checked against the data.

export interface ColumnReport<Content> {
  /** The name of a partition's row, or null for the whole table. */
  readonly partition: string | null;
  readonly column: string;
  readonly content: Content;
}

/** Without `partitions` it selects the table's own statistics, and without `columns` every column. */
export interface Selection {
  readonly partitions?: readonly string[] | undefined;
  readonly columns?: readonly string[] | undefined;
}

interface Stored<Content> {
  /** The column's fingerprint when the statistics were reported. If it differs now, they are hidden. */
  readonly mark: string | undefined;
  readonly content: Content;
}

/** By column name. A fingerprint changes with the column's type, and when a Paimon table reuses the name. */
function columnFingerprints(state: TableState): Map<string, string> {
  const { fields } = schemaOf(state.branch);
  return new Map(fields.map(({ id, name, type }) => [name, stringifyJson(isPaimonTable(state) ? [id, type] : type)]));
}

function selected({ branch }: TableState, { partitions, columns }: Selection): SQL | undefined {
  return and(
    eq(columnStatistics.branchId, branch.id),
    partitions ? isAnyOf(columnStatistics.partition, partitions) : isNull(columnStatistics.partition),
    columns && isAnyOf(columnStatistics.onColumn, columns.map(stringifyJson)),
  );
}

/** Statistics hold a column's lowest and highest values, so they are shown only to those who may read those. */
export async function readColumnStatistics<Content>(
  context: CatalogContext,
  state: TableState,
  selection: Selection,
): Promise<ColumnReport<Content>[]> {
  const shown = await readableInClear(context, state);
  const fingerprints = columnFingerprints(state);
  const { db } = context.services;
  const query = db
    .select({ ...getTableColumns(columnStatistics), bytes: bytesOf(columnStatistics.content) })
    .from(columnStatistics)
    .where(selected(state, selection))
    .orderBy(columnStatistics.partition, columnStatistics.onColumn);
  return (await readBatch(db, query, "column statistics"))
    .map(({ partition, onColumn, content }) => ({
      partition,
      column: parseStored<string>(onColumn),
      ...parseStored<Stored<Content>>(content),
    }))
    .filter(({ column, mark }) => shown.has(column) && mark === fingerprints.get(column));
}

function change(
  context: CatalogContext,
  state: TableState,
  detail: object,
  plan: (held: TableState) => Transaction,
): Promise<void> {
  demand(context, state, "UPDATE", "ALTER");
  return changeTable(context, state, { offline: true }, async (held) => async (tx) => {
    await plan(held)(tx);
    await audit(tx, auditEntry(context, resourceOf(held), detail));
  });
}

export function storeColumnStatistics(
  context: CatalogContext,
  state: TableState,
  statistics: readonly ColumnReport<object>[],
): Promise<void> {
  const fingerprints = columnFingerprints(state);
  const rows = statistics.map(({ partition, column, content }) => [
    partition,
    stringifyJson(column),
    stringifyJson({ mark: fingerprints.get(column), content } satisfies Stored<object>),
  ]);
  const last = [...new Map(rows.map((row) => [JSON.stringify(row.slice(0, 2)), row])).values()];
  return change(context, state, { stored: last.length }, (held) => async (tx) => {
    const columns = new Set(schemaOf(held.branch).fields.map(({ name }) => name));
    const known = await rowsByName(tx, held.branch.id, [
      ...new Set(statistics.flatMap(({ partition }) => partition ?? [])),
    ]);
    for (const { partition, column } of statistics) {
      if (!columns.has(column)) throw notFound("COLUMN", column, `The table has no column ${quote(column)}.`);
      if (partition !== null && !known.has(partition)) throw notFound("PARTITION", partition);
    }
    const given = sql`json_array_elements(${JSON.stringify(last)}::text::json) as v`;
    const { branchId, partition, onColumn } = columnStatistics;
    const replaced = sql`(coalesce(${partition}, ''), ${onColumn}) in (select coalesce(v->>0, ''), v->>1 from ${given})`;
    await tx.delete(columnStatistics).where(and(eq(branchId, held.branch.id), replaced));
    await tx.insert(columnStatistics).select(sql`select ${held.branch.id}::uuid, v->>0, v->>1, v->>2 from ${given}`);
  });
}

export function deleteColumnStatistics(
  context: CatalogContext,
  state: TableState,
  selection: Selection,
): Promise<void> {
  const detail = { partitions: selection.partitions?.length, columns: selection.columns?.length };
  return change(context, state, detail, (held) => async (tx) => {
    await tx.delete(columnStatistics).where(selected(held, selection));
  });
}
