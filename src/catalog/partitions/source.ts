import { CatalogError, invalid } from "../../paimon/errors.ts";
import { unreadManifests } from "../../paimon/manifest/formats.ts";
import { type GivenSpec, type NamedPartition, partitionNamer } from "../../paimon/partition.ts";
import { isTrue } from "../../paimon/schema/options.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { inSlices, mapping } from "../../paimon/slices.ts";
import { changeTable, type Transaction } from "../changes/change.ts";
import { withCurrentHead } from "../changes/head-check.ts";
import { type Need, openTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { HIVE_ONLY } from "../core/objects/hive-only.ts";
import type { TableRef } from "../state/ref.ts";
import { partitionKey } from "../state/statistics/deltas.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import { withStatistics } from "../statistics/compute.ts";

// A Paimon table's partition rows follow from its commits. A format table's are the truth itself: scans read only
// what is registered. Tables of the other kinds have no rows.

export interface PartitionsRef extends TableRef {
  /** Asks for a format table's registered partitions even if Paimon's readers go by its directories. */
  readonly registeredOnly?: boolean;
}

export function isFormatTable({ object }: TableState): boolean {
  return object.subtype === "format-table" || object.subtype === HIVE_ONLY;
}

/** Whether Paimon's readers of a format table go by its rows, and not by its directories. */
export function listsPartitions({ table, branch }: TableState): boolean {
  return !table.external && isTrue(schemaOf(branch).options, "metastore.partitioned-table");
}

/** An empty list would be false here. On this refusal Java lists the table's directory, and ignores marking as done. */
function checkCatalogManaged(ref: PartitionsRef, state: TableState): void {
  if (listsPartitions(state) || ref.registeredOnly) return;
  const resource = resourceOf(state);
  throw new CatalogError(
    "unsupported",
    `The partitions of format table ${resource.name} are its directories. The catalog keeps them only for a managed table with metastore.partitioned-table=true.`,
    resource,
  );
}

/** The rows that there are may be only some of the partitions. On "unsupported", Java reads the manifests itself. */
function unknownPartitions(state: TableState): CatalogError {
  const resource = resourceOf(state);
  const unread = unreadManifests(schemaOf(state.branch).options);
  const cause = unread
    ? `are ${unread}, which this server does not read. Flink and Spark list them from the files`
    : "cannot be read. `lakeward doctor --statistics` names the file";
  const message = `The partitions of table ${resource.name} are not known, because its manifests ${cause}.`;
  return new CatalogError(unread ? "unsupported" : "unavailable", message, resource);
}

/** The branch, with its partition rows brought up to date. */
export async function openPartitions(context: CatalogContext, ref: PartitionsRef, need: Need): Promise<TableState> {
  const state = await openTable(context, ref, need);
  if (isFormatTable(state)) checkCatalogManaged(ref, state);
  if (!isPaimonTable(state)) return state;
  const current = await withStatistics(context, await withCurrentHead(context, state));
  if (need === "inspect" && current.branch.statistics === "unreadable") throw unknownPartitions(current);
  return current;
}

/** Names partitions as their rows are keyed. */
export function rowNamer(schema: StoredSchema): (spec: GivenSpec) => NamedPartition {
  const nameOf = partitionNamer(schema);
  return (given) => {
    const { name, spec } = nameOf(given);
    return { name: partitionKey(name), spec };
  };
}

const PARTITION_COST = 8;

/** `items.map(convert)` for a request's partitions, of which there can be too many for one slice. */
export function mapPartitions<Item, Result>(
  { services }: CatalogContext,
  items: Iterable<Item>,
  convert: (item: Item, at: number) => Result,
): Promise<Result[]> {
  return inSlices(services, mapping(items, PARTITION_COST, convert));
}

function checkChangeable(ref: PartitionsRef, state: TableState, schema: StoredSchema): StoredSchema {
  const resource = resourceOf(state);
  if (isFormatTable(state)) checkCatalogManaged(ref, state);
  else if (!isPaimonTable(state)) {
    throw invalid(
      `Table ${resource.name} is of type ${state.object.subtype}, whose partitions the catalog does not keep.`,
      resource,
    );
  }
  if (schema.partitionKeys.length === 0) throw invalid(`Table ${resource.name} is not partitioned.`, resource);
  return schema;
}

/**
 * Changes partition rows in one transaction, while no commit or other change is under way on the table. Requests thus
 * take turns on the table's row, and never wait for each other's partition rows.
 * @param read Makes sense of the request. It may be slow, so it runs before the table is held.
 */
export async function changePartitions<Request>(
  context: CatalogContext,
  ref: PartitionsRef,
  read: (state: TableState, schema: StoredSchema) => Request | Promise<Request>,
  change: (held: TableState, request: Request) => Transaction,
): Promise<void> {
  const readFor = (state: TableState): Request | Promise<Request> =>
    read(state, checkChangeable(ref, state, schemaOf(state.branch)));
  const opened = await openPartitions(context, ref, "updateOrAlter");
  const request = await readFor(opened);
  await changeTable(context, opened, { offline: true }, async (held) =>
    change(held, held.branch.definition === opened.branch.definition ? request : await readFor(held)),
  );
}
