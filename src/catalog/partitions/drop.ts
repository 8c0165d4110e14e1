import type { DropPartitionsRequest, DropPartitionsResponse } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, type TableState } from "../state/table.ts";
import { namedPartition, publishPartitions } from "./events.ts";
import { badPartition } from "./registration.ts";
import { deleteRows, type PartitionRow, releaseLocations, rowsByName } from "./rows.ts";
import { changePartitions, isFormatTable, mapPartitions, rowNamer } from "./source.ts";

/** Scans of a Paimon table go by its manifests, so without its row a partition would be unlisted and still be read. */
function checkEmpty({ branch }: TableState, row: PartitionRow): void {
  if (branch.statistics === "known" && row.fileCount <= 0n && row.recordCount <= 0n && row.fileSizeInBytes <= 0n)
    return;
  const state = branch.statistics === "known" ? "holds" : "may hold";
  throw badPartition(row.name, `${state} data, which only a commit can remove. Drop it from an engine.`);
}

/** Unregisters partitions. Their files are the client's to delete. */
export async function dropPartitions(
  context: CatalogContext,
  ref: TableRef,
  { partitionSpecs, ignoreIfNotExists }: DropPartitionsRequest,
): Promise<DropPartitionsResponse> {
  const reply: DropPartitionsResponse = { dropped: [], missing: [] };
  await changePartitions(
    context,
    ref,
    async (_state, schema) => {
      const nameOf = rowNamer(schema);
      return new Map(await mapPartitions(context, partitionSpecs, (spec) => [nameOf(spec).name, spec] as const));
    },
    (held, wanted) => async (tx) => {
      const stored = await rowsByName(tx, held.branch.id, [...wanted.keys()]);
      for (const [name, spec] of wanted) {
        const row = stored.get(name);
        if (!row && ignoreIfNotExists === false) throw notFound("PARTITION", name);
        if (row && !isFormatTable(held)) checkEmpty(held, row);
        (row ? reply.dropped : reply.missing).push(spec);
      }
      const names = [...stored.keys()];
      if (names.length === 0) return;
      await deleteRows(tx, held.branch.id, names);
      await releaseLocations(tx, held.table.id, names);
      const entry = auditEntry(context, branchResource(held, ref.branch), { dropped: names.length, first: names[0] });
      await audit(tx, entry);
      await publishPartitions(
        tx,
        entry,
        held,
        "partition.dropped",
        await mapPartitions(context, stored.values(), namedPartition),
      );
    },
  );
  return reply;
}
