import { sql } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { partitionAttributes } from "../../../db/schema/hive.ts";
import type { Identifier } from "../../../generated/types.ts";
import { alreadyExists, notFound } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import type { Options } from "../../../paimon/schema/options.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import { audit, auditEntry } from "../../core/audit.ts";
import type { CatalogContext } from "../../core/context.ts";
import { claimLocations } from "../../core/locations.ts";
import { resourceOf } from "../../core/objects/guard.ts";
import { touched } from "../../core/objects/write.ts";
import { newRow, withReport } from "../../partitions/create.ts";
import { namedPartition, publishPartitions } from "../../partitions/events.ts";
import type { Wanted } from "../../partitions/registration.ts";
import { deleteRows, findRows, type PartitionRow, releaseLocations, writeRows } from "../../partitions/rows.ts";
import { changePartitions } from "../../partitions/source.ts";
import { type CheckedEdit, checkEdit, type PartitionEdit } from "./check-edit.ts";
import { registeredOf } from "./read.ts";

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
    (state, schema) => checkEdit(context, state, schema, edit(schema)),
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
        const entry = auditEntry(context, resourceOf(held), detail);
        await audit(tx, entry);
        const gone = dropped.flatMap((name) => before.get(name) ?? []).map(namedPartition);
        await publishPartitions(tx, entry, held, "partition.dropped", gone);
        await publishPartitions(
          tx,
          entry,
          held,
          "partition.added",
          written.filter(({ isNew }) => isNew),
        );
      },
  );
}
